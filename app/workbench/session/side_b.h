#pragma once

#include "app/workbench/session/worker.h"
#include "core/tools/compare/comparison.h"
#include "core/tools/overlays/survey.h"

#include <QUndoStack>

namespace sightline {

/// The second side of a comparison: what the user has chosen and edited, and what it does to the open match.
class SideB : public QObject {
    Q_OBJECT

public:
    SideB(QUndoStack& history, int threads);

    /// The choice stays when another match is opened, unless a new one is given.
    void setSideA(std::shared_ptr<const Execution> a, const Source& source, const Against& choice);

    const Against& choice() const { return m_choice; }
    /// Can be undone. A mistake is reported through rejected(), and changes nothing.
    void choose(const Against& choice, const std::string& draggedKey = {});
    /// While a slider is `dragging`, its steps are undone as one.
    void edit(const std::string& key, const std::string& value, bool dragging = false);
    /// Other rules, with the edits of the map and of units as they are.
    void chooseRules(const std::string& rules);

    /// Reads its files again.
    void reload();

    /// Those that its maps and figures were made from.
    const std::vector<Path>& mapFiles() const { return m_mapFiles; }

    /// Where the sandbox's edits are put when they become B.
    static Path editsFolder();

    /// Whether it holds edits that are in no file of the user's.
    static bool isUnsaved(const Against& choice);

    /// A's rules while nothing is compared.
    const Rules& rules() const { return m_rules; }
    /// Null while nothing is compared. It can trail the rules by a moment.
    const std::shared_ptr<const Execution>& execution() const { return m_execution; }
    /// Differences come with the execution, and their causes after it.
    const Comparison& comparison() const { return m_comparison; }
    /// Empty until the causes are found.
    const std::string& headline() const { return m_headline; }
    /// Why there is no execution, though something is chosen.
    const QString& failure() const { return m_failure; }
    /// What the execution's rules change.
    const std::string& editWords() const { return m_editWords; }
    const std::shared_ptr<const Survey>& heatMap() const { return m_heatMap; }

    /// The edits that were neither saved nor undone when the workbench last ran, whether it quit or crashed.
    static Against keptEdits();
    static Path matchOfKeptEdits();
    static void keepEdits(const Against& choice, const Path& match);

    bool busy() const { return m_worker.busy(); }

Q_SIGNALS:
    void rulesChanged();
    void executed();
    void causesFound();
    void roomNeeded(const std::vector<sightline::Unit>& units);
    void rejected(const QString& message);

private:
    class Step;

    std::optional<Rules> rulesFor(const Against& choice);
    void adopt(const Against& choice, const Rules& rules);
    void findCauses();
    void execute();

    std::shared_ptr<const Execution> m_a;
    Source m_source;
    Against m_choice;
    std::optional<MatchContext> m_edited; ///< A with the choice's maps and units, so that an edit of a rule is quick.
    std::vector<Path> m_mapFiles;
    Rules m_rules;
    std::shared_ptr<const Execution> m_execution;
    Comparison m_comparison;
    std::string m_headline;
    QString m_failure;
    std::string m_editWords;
    std::shared_ptr<const Survey> m_heatMap;
    QUndoStack& m_history;
    const int m_threads;
    Worker m_worker;
};

} // namespace sightline
