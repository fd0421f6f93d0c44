#include "app/workbench/compare/compare_commands.h"

#include "app/scene/theme.h"
#include "app/workbench/compare/corpus_dialog.h"
#include "app/workbench/widgets/save_dialog.h"
#include "core/data/rules/rule_file.h"
#include "core/foundation/output_file.h"
#include "core/tools/corpus/runner.h"
#include "core/tools/edits/edit_log.h"

#include <QFileDialog>
#include <QMenu>

namespace sightline {

CompareCommands::CompareCommands(Session& session, QWidget& window, QMenu& menu)
    : QObject(&menu)
    , m_session(session)
    , m_window(window)
{
    SideB& side = session.sideB();
    QMenu* choices = menu.addMenu("Compare &with");
    connect(choices, &QMenu::aboutToShow, this, [this, choices] { listChoices(*choices); });
    QAction* stop = menu.addAction("&Stop comparing", this, [&side] { side.choose({}); });
    menu.addSeparator();
    QAction* previous
        = menu.addAction("&Previous difference", Qt::SHIFT | Qt::Key_P, this, [this] { stepDifference(-1); });
    QAction* next = menu.addAction("&Next difference", Qt::SHIFT | Qt::Key_N, this, [this] { stepDifference(1); });
    Surveying& surveying = session.surveying();
    QAction* heat
        = menu.addAction("&Heat map of exposure", Qt::SHIFT | Qt::Key_X, this, [&session, &surveying](bool on) {
              surveying.setKind(on ? SurveyKind::Exposure : SurveyKind::None);
              const Bounds& map = session.scenery()->bounds();
              if (on)
                  Q_EMIT session.viewpointRequested(
                      {map.center() + directionOf(180, 80) * (1.25 * length(map.size())), map.center()});
          });
    heat->setIconText("Heat map");
    heat->setCheckable(true);
    connect(&surveying, &Surveying::changed, heat,
        [heat, &surveying] { heat->setChecked(surveying.kind() == SurveyKind::Exposure); });
    menu.addSeparator();
    QAction* undo = session.history().createUndoAction(this);
    QAction* redo = session.history().createRedoAction(this);
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_Z);
    menu.addActions({undo, redo});
    QAction* save = menu.addAction("Save B as a rule &file…", this, [this] {
        if (const auto path = askWhereToSave(
                m_window, "Save what B changes", m_session.source().file.parent_path(), "Rule file (*.toml)"))
            saveRules(*path);
    });
    QAction* saveMap = menu.addAction("Save B as a &map log…", this, [this] {
        if (const auto path = askWhereToSave(
                m_window, "Save what B changes", m_session.source().file.parent_path(), "Map log (*.map.jsonl)"))
            saveEdits(*path);
    });
    menu.addSeparator();
    QAction* folder = menu.addAction("Compare a f&older…", this, [this] {
        const QString chosen = QFileDialog::getExistingDirectory(
            &m_window, "Compare A and B on a folder", qs(m_session.source().file.parent_path().string()));
        if (!chosen.isEmpty())
            compareFolder(chosen.toStdString());
    });
    m_forDifferences = {choices->menuAction(), heat};
    m_forRules = {undo, redo, save};

    const auto refresh = [=, &session, &side] {
        choices->setEnabled(session.isOpen());
        for (QAction* action : {stop, save, folder, heat})
            action->setEnabled(side.choice().given());
        saveMap->setEnabled(side.choice().editsMatch() && side.execution());
        for (QAction* action : {previous, next})
            action->setEnabled(!side.comparison().differences.empty());
    };
    connect(&side, &SideB::rulesChanged, this, refresh);
    connect(&side, &SideB::executed, this, refresh);
    connect(&side, &SideB::executed, this, [this] { m_lastShown.reset(); });
    refresh();
}

void CompareCommands::listChoices(QMenu& menu)
{
    menu.clear();
    SideB& side = m_session.sideB();
    for (const std::string& name : presetNames()) {
        QAction* action = menu.addAction(qs(name), this, [&side, name] { side.chooseRules(name); });
        action->setCheckable(true);
        action->setChecked(side.choice().rules == name);
    }
    menu.addSeparator();
    menu.addAction("A rule &file…", this, [this, &side] {
        const QString file
            = QFileDialog::getOpenFileName(&m_window, "Compare with a rule file", {}, "Rule files (*.toml)");
        if (!file.isEmpty())
            side.chooseRules(file.toStdString());
    });
    menu.addAction("Another &map…", this, [this, &side] {
        Against choice = side.choice();
        choice.maps
            = {QFileDialog::getOpenFileName(&m_window, "Compare with a map log, a heightmap or a level").toStdString()};
        if (!choice.maps.front().empty())
            side.choose(choice);
    });
    menu.addAction("Other f&igures…", this, [this, &side] {
        Against choice = side.choice();
        choice.stats
            = {QFileDialog::getOpenFileName(&m_window, "Compare with a table of figures", {}, "Tables (*.csv *.tsv)")
                    .toStdString()};
        if (!choice.stats.front().empty())
            side.choose(choice);
    });
}

/// Several differences can begin on one tick, and the check that shows one can lie before it, so steps go by index.
void CompareCommands::stepDifference(int way)
{
    const SideB& side = m_session.sideB();
    const std::vector<Difference>& all = side.comparison().differences;
    std::ptrdiff_t index
        = std::ranges::lower_bound(all, m_session.playhead(), {}, &Difference::from) - all.begin() - (way < 0 ? 1 : 0);
    if (m_lastShown && m_lastShown->second == m_session.playhead())
        index = static_cast<std::ptrdiff_t>(m_lastShown->first) + way;
    const auto questionAt
        = [&](std::ptrdiff_t at) { return questionOf(all[at], m_session.execution(), *side.execution()); };
    const Selection& selection = m_session.selection();
    if (!m_lastShown && index >= 0 && index < std::ssize(all)
        && questionAt(index) == Question{m_session.playhead(), selection.observer, selection.target})
        index += way; // That one is already on screen.
    if (index < 0 || index >= std::ssize(all))
        return;
    if (const auto shot = all[index].shot())
        m_session.showShot(*shot);
    else
        m_session.show(questionAt(index));
    m_lastShown = {index, m_session.playhead()};
}

void CompareCommands::saveRules(const Path& path)
{
    m_session.saver().enqueue(
        [this, path, rules = m_session.sideB().rules()](const Progress&) -> std::function<void()> {
            if (extensionOf(path) != ".toml")
                refuse("{}: the name must end in .toml", path.string());
            saveOverlay(rules, path);
            return [this, path] { m_session.sideB().chooseRules(path.string()); };
        });
}

void CompareCommands::saveEdits(const Path& path)
{
    m_session.saver().enqueue([this, path, a = m_session.context(), b = m_session.sideB().execution(),
                                  source = m_session.source()](const Progress&) -> std::function<void()> {
        checkOutput(path, ".jsonl", source);
        writeText(path, editLogOf(*a.match, b->match()));
        return [this, path] {
            Against choice{m_session.sideB().choice().rules, m_session.sideB().choice().settings, {path}};
            std::erase_if(choice.settings, isUnitSetting);
            m_session.sideB().choose(choice);
        };
    });
}

void CompareCommands::compareFolder(const Path& folder)
{
    Study study{m_session.source(), m_session.sideB().choice(), {}, {}};
    study.source.maps.clear();
    study.mostDifferences = 100;
    m_session.loader().cancel();
    m_session.loader().submit([this, study, folder](const Progress& progress) -> std::function<void()> {
        return [this, study,
                   report = StudyRunner(study, {}).run(matchesAmong({folder}), {m_session.threads(), progress})] {
            (new CorpusDialog(m_session, study, report, &m_window))->show();
        };
    });
}

} // namespace sightline
