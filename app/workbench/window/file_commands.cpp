#include "app/workbench/window/file_commands.h"

#include "app/scene/theme.h"
#include "app/workbench/widgets/save_dialog.h"
#include "app/workbench/window/generate_dialog.h"
#include "app/workbench/window/map_scale_dialog.h"
#include "app/workbench/window/recent_files.h"
#include "app/workbench/window/validation_dialog.h"
#include "core/data/import/map_files.h"
#include "core/data/import/table/pose_table.h"
#include "core/data/rules/rule_file.h"
#include "core/tools/evidence/copy.h"

#include <QFileDialog>
#include <QMenu>

namespace sightline {
namespace {

QString menuText(const std::string& text)
{
    return qs(text).replace('&', "&&");
}

QString filterFor(const QString& kind, std::initializer_list<std::string_view> extensions)
{
    return kind + " (" + qs(fmt::to_string(fmt::join(extensions.begin(), extensions.end(), " "))).replace(".", "*.")
        + ");;All files (*)";
}

void placeMap(QWidget& window, const Path& map, Source& source)
{
    MapOptions options;
    if (!askMapScale(&window, map, source, options))
        return;
    std::erase(source.maps, map);
    source.maps.push_back(map);
    source.placements[map] = options;
}

} // namespace

FileCommands::FileCommands(Session& session, Follower& follower, QWidget& window, QMenu& fileMenu, QMenu& rulesMenu)
    : m_session(session)
    , m_window(window)
{
    m_open = fileMenu.addAction("&Open…", QKeySequence::Open, this, [this] {
        take(ask("Open a match or a map",
                 filterFor("Matches and maps",
                     {kRecordingExtensions, ".csv .tsv", kRasterExtensions, kRawExtensions, kMeshExtensions})),
            true);
    });
    QMenu* recent = fileMenu.addMenu("Open &recent");
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { listRecent(*recent); });
    m_generate = fileMenu.addAction("&Generate…", Qt::CTRL | Qt::Key_N, this, &FileCommands::generateMatch);
    QAction* reload = fileMenu.addAction("Re&load", Qt::Key_F5, this, [this] { m_session.reopen(m_session.source()); });
    QAction* follow = fileMenu.addAction("F&ollow as it grows", Qt::SHIFT | Qt::Key_F5, this,
        [this, &follower](bool on) { on ? follower.start(m_session.source()) : follower.stop(); });
    follow->setCheckable(true);
    connect(&follower, &Follower::changed, follow, [follow, &follower] { follow->setChecked(follower.active()); });
    m_check = fileMenu.addAction("&Check the recording…", Qt::CTRL | Qt::Key_I, this,
        [this] { makeValidationDialog(m_session, m_window)->show(); });
    fileMenu.addSeparator();
    m_addMap = fileMenu.addAction("Add &map…", Qt::CTRL | Qt::Key_M, this, &FileCommands::addMaps);
    QAction* figures = fileMenu.addAction(
        "Add &figures from CSV…", this, [this] { take(ask("Add figures", "Tables (*.csv *.tsv)")); });
    m_typical = fileMenu.addAction("Use &typical figures", Qt::CTRL | Qt::Key_T, this, &FileCommands::toggleTypical);
    m_typical->setCheckable(true);
    fileMenu.addSeparator();
    QAction* saveCopy = fileMenu.addAction("&Save as…", Qt::CTRL | Qt::Key_S, this, &FileCommands::saveAs);
    connect(&rulesMenu, &QMenu::aboutToShow, this, [this, &rulesMenu] { listRules(rulesMenu); });

    const auto refresh = [this,
                             needMatch = QList{reload, follow, m_check, m_addMap, figures, m_typical, saveCopy,
                                 rulesMenu.menuAction()}] {
        for (QAction* action : needMatch)
            action->setEnabled(m_session.isOpen());
        m_typical->setChecked(std::ranges::count(m_session.source().stats, kTypicalStats) > 0);
    };
    connect(&session, &Session::opened, this, refresh);
    connect(&session, &Session::opened, this, [this] { rememberSource(m_session.source()); });
    refresh();
}

std::vector<Path> FileCommands::ask(const QString& title, const QString& filter) const
{
    std::vector<Path> paths;
    for (const QString& name :
        QFileDialog::getOpenFileNames(&m_window, title, qs(m_session.source().file.parent_path().string()), filter))
        paths.emplace_back(name.toStdString());
    return paths;
}

void FileCommands::take(const std::vector<Path>& paths, bool mapsAlone)
{
    const auto isPart = [](const Path& path) {
        const bool table = hasExtension(path, ".csv .tsv");
        return isMapFile(path) || extensionOf(path) == ".toml" || (table && !isPoseTable(path));
    };
    const auto recording = std::ranges::find_if_not(paths, isPart);
    const auto firstMap = std::ranges::find_if(paths, isMapFile);
    const bool fresh = recording != paths.end() || !m_session.isOpen() || (mapsAlone && firstMap != paths.end());
    if (paths.empty())
        return;
    Source source = fresh ? Source{} : m_session.source();
    if (fresh)
        source.file = recording != paths.end() ? *recording : firstMap != paths.end() ? *firstMap : paths.front();
    if (fresh && isGeometryFile(source.file)
        && !askMapScale(&m_window, source.file, {}, source.placements[source.file]))
        return;
    for (const Path& path : paths) {
        if (path == source.file || !isPart(path))
            continue;
        if (extensionOf(path) == ".toml")
            source.rules = path.string();
        else if (!isMapFile(path))
            source.stats.push_back(path.string());
        else
            placeMap(m_window, path, source);
    }
    if (fresh)
        m_session.open(source);
    else
        m_session.reopen(source);
}

void FileCommands::addMaps()
{
    Source source = m_session.source();
    for (const Path& path :
        ask("Add a map", filterFor("Maps", {".jsonl .slr", kRasterExtensions, kRawExtensions, kMeshExtensions})))
        placeMap(m_window, path, source);
    if (source.placements != m_session.source().placements)
        m_session.reopen(source);
}

void FileCommands::toggleTypical()
{
    Source source = m_session.source();
    if (std::erase(source.stats, kTypicalStats) == 0)
        source.stats.emplace_back(kTypicalStats);
    m_session.reopen(source);
}

void FileCommands::useRules(const std::string& rules)
{
    Source source = m_session.source();
    source.rules = rules;
    source.settings.clear();
    m_session.reopen(source);
}

void FileCommands::saveAs()
{
    const Source& source = m_session.source();
    const auto chosen = askWhereToSave(
        m_window, "Save with map, figures and rules", source.file.parent_path(), "Replay (*.slr);;Match log (*.jsonl)");
    if (!chosen)
        return;
    m_session.saver().enqueue([this, source, path = *chosen, match = m_session.matchToSave(),
                                  edits = m_session.sandbox().edits()](const Progress&) -> std::function<void()> {
        Copier(source, path, Privacy::Named).save(*match, *match);
        return [this, path, edits] {
            if (m_session.isScene())
                m_session.sandbox().markSaved(edits);
            Q_EMIT saved(qs(path.string()));
        };
    });
}

void FileCommands::generateMatch()
{
    auto* dialog = new GenerateDialog(&m_window);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        m_session.loader().cancel();
        m_session.loader().submit(
            [this, request = dialog->request()](const Progress& progress) -> std::function<void()> {
                Source made;
                made.file = fulfil(request, progress);
                return [this, made] { m_session.open(made); };
            });
    });
    dialog->open();
}

void FileCommands::listRecent(QMenu& menu)
{
    menu.clear();
    for (const Source& source : recentSources())
        menu.addAction(menuText(source.file.string()), this, [this, source] { m_session.open(source); });
    if (menu.isEmpty())
        menu.addAction("Nothing yet")->setEnabled(false);
}

void FileCommands::listRules(QMenu& menu)
{
    menu.clear();
    const std::string& current = m_session.source().rules;
    const auto offer = [&](const QString& text, const std::string& rules) {
        QAction* action = menu.addAction(text, this, [this, rules] { useRules(rules); });
        action->setCheckable(true);
        action->setChecked(rules == current);
    };
    offer("The recording's &own", "");
    menu.addSeparator();
    for (const std::string& name : presetNames())
        offer(qs(name), name);
    if (!current.empty() && !isPreset(current))
        offer(menuText(Path(current).filename().string()), current);
    menu.addSeparator();
    menu.addAction("From a &file…", this, [this] { take(ask("Use a rule file", "Rule files (*.toml)")); });
}

} // namespace sightline
