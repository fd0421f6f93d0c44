#pragma once

#include "app/options/options.h"
#include "app/scene/guides.h"
#include "app/workbench/session/notebook.h"
#include "app/workbench/session/opening.h"
#include "app/workbench/session/sandbox.h"
#include "app/workbench/session/side_b.h"
#include "app/workbench/session/surveying.h"
#include "app/workbench/session/tracing.h"
#include "app/workbench/session/trail.h"
#include "core/tools/audit/audit.h"
#include "core/tools/explain/what_if.h"

namespace sightline {

/// When a pair's check would have passed but none was due.
struct Chances {
    UnitIndex observer = kNoUnit;
    UnitIndex target = kNoUnit;
    std::vector<TickRange> missed = {};
};

/// What every panel shares: the match, the playhead and the selection. Panels know this and never each other.
class Session : public QObject {
    Q_OBJECT

public:
    explicit Session(int threads = 0);

    /// Loads in the background. Until it succeeds, and if it fails, the match on screen stays.
    void open(const Source& source, const QuestionOptions& question = {}, const Against& against = {});

    /// The same match with another map, other figures or other rules. The playhead and the selection stay.
    void reopen(const Source& source, bool unasked = false);

    /// While a server is still writing the file, a cut last line is no warning, and a failure to open it is only a
    /// wait.
    bool growing() const { return m_growing; }
    void setGrowing(bool growing) { m_growing = growing; }

    /// Whether the latest reading of the file went through a GrowingLog.
    bool wasReadOn() const { return m_readOn; }
    /// Likely mistakes in the way that the match was recorded.
    const Doubts& doubts() const { return execution().context().doubts().all(); }

    /// For other long jobs that should share the progress bar and its cancel button.
    Worker& loader() { return m_loader; }
    /// For jobs that write a file, which no later job may drop.
    Worker& saver() { return m_saver; }

    int threads() const { return m_threads; }

    bool idle() const
    {
        return !m_loader.busy() && !m_saver.busy() && !m_inspector.busy() && !m_seeker.busy() && !m_stager.busy();
    }
    /// Whether the slower findings, which nothing waits for, are in too.
    bool finished() const
    {
        return idle() && !m_auditor.busy() && !m_sweeper.busy() && !m_sideB.busy() && !m_surveying.busy()
            && !m_tracing.busy();
    }

    bool isOpen() const { return m_execution != nullptr; }
    const Source& source() const { return m_source; }
    const Execution& execution() const { return *m_execution; }
    const MatchContext& context() const { return m_execution->context(); }
    const Match& match() const { return m_execution->match(); }
    const std::shared_ptr<const Scenery>& scenery() const { return m_scenery; }

    /// The one that goes with the view model, or with its side B.
    const std::shared_ptr<const Scenery>& shownScenery(bool ofB) const { return m_shownSceneries[ofB ? 1 : 0]; }

    /// A map with no match. The sandbox is then always on, and its edits are the match.
    bool isScene() const { return m_asRead && m_asRead->unitCount() == 0; }

    /// The recording as it was read, or the scene as it stands.
    std::shared_ptr<const Match> matchToSave() const;
    const std::vector<Path>& mapFiles() const { return m_mapFiles; }

    Tick playhead() const { return m_playhead; }
    void seek(Tick tick);

    const Selection& selection() const { return m_selection; }

    /// An observer who is the target's ally is dropped.
    void select(Selection selection);

    /// A click on a unit makes it the target; a click `asObserver` makes it the observer.
    void pick(UnitIndex unit, bool asObserver);

    /// Seeks, selects, and has the views frame the pair. The observer may be kNoUnit.
    void show(const Question& question);
    /// The same for a shot of either side.
    void showShot(const ShotKey& key);
    /// To where the selected pair's verdict changes; with no observer, that of the target's enemies. It may be far to
    /// seek.
    void seekVerdict(int way);
    /// Has the views close in on it.
    void showObject(const Bounds& bounds);
    /// Goes back for a `way` of −1, and forward for 1.
    void retrace(int way);
    /// Selects the note, and goes to its start unless it already shows. A bookmark brings back its selection and
    /// camera.
    void showNote(const Note& note);
    void swapRoles();

    /// A new note that shows from the playhead.
    Note noteAtPlayhead(NoteKind kind) const;

    void requestFraming();
    /// The camera that the match was opened with, if one was asked for.
    std::optional<CameraMode> startingView() const { return m_startingView; }

    /// The team whose knowledge the views show, or kNoTeam for everything.
    TeamIndex knownTo() const { return m_knownTo; }
    void setKnownTo(TeamIndex team);

    const Overlays& overlays() const { return m_overlays; }
    void setOverlays(const Overlays& overlays);

    /// It can trail the playhead by a moment; it is null only when no match is open.
    const std::shared_ptr<const ViewModel>& viewModel() const { return m_viewModel; }

    /// Edits of rules and of notes, in the order that they were made.
    QUndoStack& history() { return m_history; }
    Notebook& notebook() { return m_notebook; }
    SideB& sideB() { return m_sideB; }
    Surveying& surveying() { return m_surveying; }
    Tracing& tracing() { return m_tracing; }

    /// Null until it is done.
    const Audit* audit() const { return m_audit.get(); }
    /// Of the selected pair.
    const Chances& chances() const { return m_chances; }

    Sandbox& sandbox() { return m_sandbox; }
    const Sandbox& sandbox() const { return m_sandbox; }

    /// Whether the views show a recording with the sandbox laid over it.
    bool isAltering() const { return m_sandbox.isOn() && !isScene() && !m_sideB.choice().given(); }
    bool isEditing() const { return isAltering() || isScene(); }

    /// Entering it selects the check on screen.
    void setSandboxOn(bool on);

    /// For any thread: the sandbox's edits as a map log. In a scene they are those of the map alone.
    std::function<std::string()> editLogMaker() const;

    /// Compares the whole match with and without them.
    void keepSandboxAsB();

Q_SIGNALS:
    void audited();
    void chancesChanged();

    /// `fresh` is false when it is the match that was already open.
    void opened(bool fresh);
    /// Another match was not opened, since the sandbox's edits would be lost. `goOn` opens it all the same.
    void editsAtStake(const std::function<void()>& goOn);
    void failed(const QString& message);
    void waiting(const QString& why);
    void warned(const QString& message);
    void playheadMoved();
    void selectionChanged();
    void viewModelChanged();
    void framingRequested();
    void objectRequested(const sightline::Bounds& bounds);
    void viewpointRequested(const sightline::Viewpoint& viewpoint);

private:
    void load(const Opening& opening);
    void adopt(const Opening& opening, const Opened& result);
    void inspect();
    void restage();
    void selectPlacedUnit(UnitIndex firstNew);
    void startAudit();
    void findChances();
    Place place() const { return {m_playhead, m_selection, m_notebook.viewpoint()}; }
    void goTo(const Place& place);

    const int m_threads;
    Source m_source;
    std::shared_ptr<const Execution> m_execution;
    std::shared_ptr<const Scenery> m_scenery;
    std::shared_ptr<const ViewModel> m_viewModel;
    std::optional<MatchContext> m_asRead;
    std::vector<Path> m_mapFiles;
    std::array<std::shared_ptr<const Scenery>, 2> m_shownSceneries;
    Alterations m_shownEdits; ///< Those of the map that the first of them shows.
    bool m_unasked = false;
    bool m_growing = false;
    bool m_readOn = false;
    bool m_opening = false; ///< The loader's job is a match to open, not some other long one.
    Tick m_playhead = 0;
    Selection m_selection;
    TeamIndex m_knownTo = kNoTeam;
    Overlays m_overlays;
    std::optional<CameraMode> m_startingView;
    bool m_framingWanted = false;
    bool m_justOpened = false; ///< With a comparison, whose narrower panes will need framing again.
    std::shared_ptr<const Audit> m_audit;
    Chances m_chances;
    QUndoStack m_history;
    Sandbox m_sandbox{m_history};
    Notebook m_notebook{m_history};
    SideB m_sideB{m_history, m_threads};
    Surveying m_surveying;
    Tracing m_tracing;
    Trail m_trail;
    Worker m_auditor;
    Worker m_sweeper;
    Worker m_seeker;
    Worker m_saver;
    Worker m_loader;
    Worker m_stager;
    Worker m_inspector;
};

} // namespace sightline
