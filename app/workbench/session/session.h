#pragma once

#include "app/options/options.h"
#include "app/scene/guides.h"
#include "app/scene/scenery.h"
#include "app/workbench/session/worker.h"

namespace sightline {

/// What every panel shares: the match, the playhead and the selection. Panels know this and never each other.
class Session : public QObject {
    Q_OBJECT

public:
    explicit Session(int threads = 0);

    /// Loads in the background. Until it succeeds, and if it fails, the match on screen stays.
    void open(const Source& source, const QuestionOptions& question = {});

    /// The same match with another map, other figures or other rules. The playhead and the selection stay.
    void reopen(const Source& source);

    /// For other long jobs that should share the progress bar and its cancel button.
    Worker& loader() { return m_loader; }
    bool idle() const { return !m_loader.busy() && !m_inspector.busy(); }

    bool isOpen() const { return m_execution != nullptr; }
    const Source& source() const { return m_source; }
    const Execution& execution() const { return *m_execution; }
    const Stage& stage() const { return m_execution->stage(); }
    const Match& match() const { return m_execution->match(); }
    const std::shared_ptr<const Scenery>& scenery() const { return m_scenery; }

    Tick playhead() const { return m_playhead; }
    void seek(Tick tick);

    const Selection& selection() const { return m_selection; }

    /// An observer who is the target's ally is dropped.
    void select(Selection selection);

    /// A click on a unit makes it the target; a click `asObserver` makes it the observer.
    void pick(UnitIndex unit, bool asObserver);

    /// Seeks, selects, and has the views frame the pair. The observer may be kNoUnit.
    void show(const Question& question);
    void requestFraming();

    /// The team whose knowledge the views show, or kNoTeam for everything.
    TeamIndex knownTo() const { return m_knownTo; }
    void setKnownTo(TeamIndex team);

    const Overlays& overlays() const { return m_overlays; }
    void setOverlays(const Overlays& overlays);

    /// It can trail the playhead by a moment; it is null only when no match is open.
    const std::shared_ptr<const Insight>& insight() const { return m_insight; }

Q_SIGNALS:
    /// `fresh` is false when it is the match that was already open.
    void opened(bool fresh);
    void failed(const QString& message);
    void playheadMoved();
    void selectionChanged();
    void insightChanged();
    void framingRequested();

private:
    void load(const Source& source, const std::optional<QuestionOptions>& question);
    void inspect();

    int m_threads;
    Source m_source;
    std::shared_ptr<const Execution> m_execution;
    std::shared_ptr<const Scenery> m_scenery;
    std::shared_ptr<const Insight> m_insight;
    Tick m_playhead = 0;
    Selection m_selection;
    TeamIndex m_knownTo = kNoTeam;
    Overlays m_overlays;
    bool m_framingWanted = false;
    Worker m_loader;
    Worker m_inspector;
};

} // namespace sightline
