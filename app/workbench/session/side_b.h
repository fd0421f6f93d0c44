#pragma once

#include "app/workbench/session/worker.h"
#include "core/tools/compare/comparison.h"
#include "core/tools/overlays/survey.h"

#include <QUndoStack>

namespace sightline {

/// The second rule set of a comparison: what the user has chosen and edited, and what it does to the open match.
class SideB : public QObject {
    Q_OBJECT

public:
    SideB(QUndoStack& history, int threads);

    /// The choice stays when another match is opened, unless a new one is given.
    void setSideA(std::shared_ptr<const Execution> a, const Against& choice);

    const Against& choice() const { return m_choice; }
    /// Can be undone. A mistake is reported through rejected(), and changes nothing.
    void choose(const Against& choice, const std::string& draggedKey = {});
    /// While a slider is `dragging`, its steps are undone as one.
    void edit(const std::string& key, const std::string& value, bool dragging = false);
    /// Reads the rule file again.
    void reload();

    /// A's rules while nothing is compared.
    const Rules& rules() const { return m_rules; }
    /// Null while nothing is compared. It can trail the rules by a moment.
    const std::shared_ptr<const Execution>& execution() const { return m_execution; }
    /// Differences come with the execution, and their causes after it.
    const Comparison& comparison() const { return m_comparison; }
    /// Empty until the causes are found.
    const std::string& headline() const { return m_headline; }
    /// What the execution's rules change.
    const std::string& editWords() const { return m_editWords; }
    const std::shared_ptr<const Survey>& heatMap() const { return m_heatMap; }

    /// The edits that were neither saved nor undone when the workbench last ran, whether it quit or crashed.
    static Against keptEdits();
    static void keepEdits(const Against& choice);

    bool busy() const { return m_worker.busy(); }

Q_SIGNALS:
    void rulesChanged();
    void executed();
    void causesFound();
    void rejected(const QString& message);

private:
    class Step;

    std::optional<Rules> rulesFor(const Against& choice);
    void adopt(const Against& choice, const Rules& rules);
    void findCauses();

    std::shared_ptr<const Execution> m_a;
    Against m_choice;
    Rules m_rules;
    std::shared_ptr<const Execution> m_execution;
    Comparison m_comparison;
    std::string m_headline;
    std::string m_editWords;
    std::shared_ptr<const Survey> m_heatMap;
    QUndoStack& m_history;
    const int m_threads;
    Worker m_worker;
};

} // namespace sightline
