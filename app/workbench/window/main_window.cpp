#include "app/workbench/window/main_window.h"

#include "app/scene/theme.h"
#include "app/workbench/audit/audit_panel.h"
#include "app/workbench/compare/compare_commands.h"
#include "app/workbench/compare/difference_panel.h"
#include "app/workbench/events/event_panel.h"
#include "app/workbench/inspector/inspector.h"
#include "app/workbench/notes/note_commands.h"
#include "app/workbench/notes/note_panel.h"
#include "app/workbench/player/player_panel.h"
#include "app/workbench/rules/rule_panel.h"
#include "app/workbench/sandbox/sandbox_bar.h"
#include "app/workbench/session/input_watcher.h"
#include "app/workbench/shots/shot_panel.h"
#include "app/workbench/stealth/encounter_panel.h"
#include "app/workbench/window/evidence_commands.h"

#include "app/workbench/sandbox/sandbox_panel.h"
#include "app/workbench/tickets/ticket_panel.h"
#include "app/workbench/timeline/timeline_view.h"
#include "app/workbench/timeline/transport.h"
#include "app/workbench/views/map_view.h"
#include "app/workbench/views/overlay_bar.h"
#include "app/workbench/views/scene_view.h"
#include "app/workbench/views/view_bar.h"
#include "app/workbench/widgets/style.h"
#include "app/workbench/window/dock_grip.h"
#include "app/workbench/window/edit_banner.h"
#include "app/workbench/window/file_commands.h"
#include "app/workbench/window/gap_banner.h"
#include "app/workbench/window/key_card.h"
#include "app/workbench/window/start_page.h"
#include "app/workbench/window/status_strip.h"

#include <QApplication>

#include <QCloseEvent>
#include <QDockWidget>
#include <QDragEnterEvent>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QMouseEvent>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QShortcut>
#include <QStackedWidget>
#include <QVBoxLayout>

namespace sightline {
namespace {

/// The last part takes the spare room and the keyboard focus.
QWidget* stacked(std::initializer_list<QWidget*> parts)
{
    auto* widget = new QWidget;
    auto* column = new QVBoxLayout(widget);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    for (QWidget* part : parts) {
        column->addWidget(part);
        widget->setFocusProxy(part);
    }
    column->setStretch(column->count() - 1, 1);
    return widget;
}

} // namespace

void prepareApplication()
{
    QApplication::setOrganizationName("Sightline");
    QApplication::setApplicationName("Sightline");
    QApplication::setStyle(newWorkbenchStyle());
    useDarkTheme(QSettings().value("dark", true).toBool());
}

MainWindow::MainWindow(Session& session, bool with3D)
    : m_session(session)
    , m_playback(new Playback(session))
    , m_follower(new Follower(session))
    , m_pages(new QStackedWidget)
{
    m_playback->setParent(this);
    QMenu& fileMenu = *menuBar()->addMenu("&File");
    QMenu& viewMenu = *menuBar()->addMenu("&View");
    QMenu& playMenu = *menuBar()->addMenu("&Play");
    QMenu& rulesMenu = *menuBar()->addMenu("&Rules");
    m_compare = new CompareCommands(session, *this, *menuBar()->addMenu("&Compare"));
    QMenu& notesMenu = *menuBar()->addMenu("&Notes");
    QMenu& evidenceMenu = *menuBar()->addMenu("&Evidence");
    m_windowMenu = menuBar()->addMenu("&Window");
    m_files = new FileCommands(session, *m_follower, *this, fileMenu, rulesMenu);
    m_files->setParent(this);
    QAction* tickets = fileMenu.addAction("Answer &tickets…");
    fileMenu.addSeparator();
    fileMenu.addAction("&Quit", Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
    menuBar()->addMenu("&Help")->addAction("&Keys", Qt::Key_F1, this, [this] { makeKeyCard(*menuBar())->show(); });

    m_pages->addWidget(new StartPage(session, m_files->startActions() << tickets));
    m_pages->addWidget(makeViews(with3D, viewMenu));
    setCentralWidget(m_pages);
    addPanels(playMenu);
    connect(tickets, &QAction::triggered, this, [this] {
        const QString table = QFileDialog::getOpenFileName(this, "Answer a table of tickets",
            qs(m_session.source().file.parent_path().string()), "Tickets (*.csv *.tsv *.txt)");
        if (!table.isEmpty())
            findChild<TicketPanel*>()->load(table.toStdString());
    });
    connect(findChild<TicketPanel*>(), &TicketPanel::listed, this, &MainWindow::showTickets);
    addNotes(notesMenu);
    const auto* evidence = new EvidenceCommands(session, *m_playback, *m_view, evidenceMenu);
    const auto tell = [this](const QString& message) { statusBar()->showMessage(message, 12'000); };
    connect(evidence, &EvidenceCommands::done, this, tell);
    connect(new InputWatcher(session, this), &InputWatcher::said, this, tell);
    connect(&session.sideB(), &SideB::rejected, this, tell);
    connect(findChild<SandboxPanel*>(), &SandboxPanel::saved, this, tell);
    connect(&session, &Session::viewModelChanged, this, [this, editing = false]() mutable {
        auto* dock = findChild<QDockWidget*>("Sandbox");
        if (!m_session.isEditing())
            dock->hide();
        if (std::exchange(editing, m_session.isEditing()) || !editing)
            return;
        dock->show();
        dock->raise();
    });
    connect(&session, &Session::warned, this, tell);
    connect(&session, &Session::editsAtStake, this, &MainWindow::askToDropEdits);
    connect(&session, &Session::waiting, this,
        [this](const QString& why) { statusBar()->showMessage("Waiting for the file to grow. " + why); });
    connect(&session, &Session::opened, this, [this] {
        if (m_session.growing())
            statusBar()->clearMessage();
    });
    connect(&session.sideB(), &SideB::executed, this, [this, comparing = false]() mutable {
        if (!std::exchange(comparing, m_session.sideB().execution() != nullptr))
            findChild<QDockWidget*>("Compare")->raise();
    });
    for (const Panel& panel : m_panels)
        useGripWhenTabbed(*panel.dock, panel.area == Qt::BottomDockWidgetArea || panel.dock->objectName() == "Map");
    addSelectionCommands(viewMenu);
    addWindowCommands(*m_windowMenu);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    setStatusBar(new StatusStrip(session));
    setAcceptDrops(true);
    setWindowTitle("Sightline");
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    if (!restoreGeometry(QSettings().value("geometry").toByteArray()))
        resize(QGuiApplication::platformName() == "offscreen"
                ? QSize(1600, 960)
                : QSize(1600, 960).boundedTo(screen()->availableSize() - QSize(0, 30)));

    connect(&session, &Session::opened, this, &MainWindow::showMatch);
    connect(m_files, &FileCommands::saved, this,
        [this](const QString& path) { statusBar()->showMessage("Saved " + path, 8000); });
}

QWidget* MainWindow::makeViews(bool with3D, QMenu& viewMenu)
{
    auto* map = new MapView(m_session);
    m_scene = with3D ? new SceneView(m_session) : nullptr;
    auto* bar = new ViewBar(m_session, m_scene, *map);
    auto* overlays = new OverlayBar(m_session);
    auto* sandbox = new SandboxBar(m_session);
    viewMenu.addActions(bar->commands());
    viewMenu.addAction(sandbox->toggle());
    viewMenu.addSeparator();
    if (with3D) {
        QAction* fine = viewMenu.addAction("Shadows and smooth edges", m_scene, &SceneView::setFine);
        fine->setCheckable(true);
        fine->setChecked(m_scene->isFine());
    }
    viewMenu.addActions(overlays->commands());
    m_view = with3D ? static_cast<QWidget*>(m_scene) : map;
    m_windowMenu->addAction("Go to the view", Qt::CTRL | Qt::Key_0, m_view, qOverload<>(&QWidget::setFocus));
    addPanel("Events", new EventPanel(m_session), Qt::LeftDockWidgetArea, Qt::CTRL | Qt::Key_E);
    addPanel("Player", new PlayerPanel(m_session), Qt::LeftDockWidgetArea, Qt::CTRL | Qt::Key_F, true);
    addPanel("Shots", new ShotPanel(m_session), Qt::LeftDockWidgetArea, Qt::CTRL | Qt::Key_K, true);
    addPanel("Guards", new EncounterPanel(m_session), Qt::LeftDockWidgetArea, Qt::CTRL | Qt::Key_H, true);
    addPanel("Audit", new AuditPanel(m_session), Qt::LeftDockWidgetArea, Qt::CTRL | Qt::Key_U, true);
    addPanel("Tickets", new TicketPanel(m_session), Qt::LeftDockWidgetArea, Qt::CTRL | Qt::Key_6, true);
    addPanel("Compare", new DifferencePanel(m_session, m_compare->forDifferences()), Qt::LeftDockWidgetArea,
        Qt::CTRL | Qt::Key_B, true);
    addPanel("Sandbox", new SandboxPanel(m_session), Qt::LeftDockWidgetArea, Qt::CTRL | Qt::Key_7, true);
    if (with3D)
        addPanel("Map", map, Qt::LeftDockWidgetArea, Qt::CTRL | Qt::Key_1);
    return stacked({bar, new GapBanner(m_session, *m_files), new EditBanner(m_session), overlays, sandbox, m_view});
}

void MainWindow::addPanels(QMenu& playMenu)
{
    auto* transport = new Transport(m_session, *m_playback);
    for (QAction* command : transport->commands()) {
        if (command != nullptr)
            playMenu.addAction(command);
        else
            playMenu.addSeparator();
    }
    addPanel("Timeline", stacked({transport, new TimelineView(m_session, *m_playback)}), Qt::BottomDockWidgetArea,
        Qt::CTRL | Qt::Key_2);
    addPanel("Inspector", new Inspector(m_session), Qt::RightDockWidgetArea, Qt::CTRL | Qt::Key_3);
    addPanel(
        "Rules", new RulePanel(m_session, m_compare->forRules()), Qt::RightDockWidgetArea, Qt::CTRL | Qt::Key_4, true);
}

void MainWindow::addNotes(QMenu& menu)
{
    auto* panel = new NotePanel(m_session, addNoteCommands(m_session, *m_playback, menu));
    menu.addSeparator();
    menu.addActions(m_compare->forRules().first(2));
    addPanel("Notes", panel, Qt::RightDockWidgetArea, Qt::CTRL | Qt::Key_5, true);

    Notebook& notebook = m_session.notebook();
    auto* stop = new QShortcut(Qt::Key_Escape, this, &notebook, [&notebook] { notebook.setTool(std::nullopt); });
    stop->setEnabled(false);
    const auto raise = [dock = m_panels.back().dock] {
        dock->show();
        dock->raise();
    };
    connect(&notebook, &Notebook::toolChanged, this, [=, &notebook] {
        stop->setEnabled(notebook.tool().has_value());
        raise();
    });
    connect(&notebook, &Notebook::added, this, [=] {
        raise();
        panel->beginTyping();
    });
}

void MainWindow::addPanel(
    const QString& title, QWidget* panel, Qt::DockWidgetArea area, const QKeySequence& key, bool tabbed)
{
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(title);
    dock->setWidget(panel);
    addDockWidget(area, dock);
    dock->hide();
    m_panels.push_back({dock, area, tabbed});
    // A panel under another's tab is only moved out of sight, and would go on taking keys.
    connect(dock, &QDockWidget::visibilityChanged, this, [this, dock](bool visible) {
        if (!visible && dock->isAncestorOf(QApplication::focusWidget()))
            m_view->setFocus();
    });
    m_windowMenu->addAction("Go to " + title.toLower(), key, this, [this, dock, panel] {
        dock->setVisible(m_session.isOpen());
        dock->raise();
        dock->activateWindow();
        panel->setFocus();
    });
}

void MainWindow::addSelectionCommands(QMenu& menu)
{
    menu.addSeparator();
    const auto add = [&](const char* text, const QKeySequence& key, const std::function<void()>& run) {
        QAction* action = menu.addAction(text, key, this, run);
        action->setEnabled(false);
        connect(&m_session, &Session::opened, action, [action] { action->setEnabled(true); });
    };
    add("Swap observer and target", Qt::Key_X, [this] { m_session.swapRoles(); });
    add("Select nobody", Qt::Key_Backspace, [this] { m_session.select({}); });
}

void MainWindow::addWindowCommands(QMenu& menu)
{
    menu.addSeparator();
    QAction* dark = menu.addAction("&Dark theme", Qt::CTRL | Qt::Key_D, this, [](bool on) {
        QSettings().setValue("dark", on);
        useDarkTheme(on);
    });
    dark->setCheckable(true);
    dark->setChecked(theme().dark);
    menu.addAction("&Reset layout", this, [this] {
        if (m_session.isOpen())
            resetLayout();
    });
}

void MainWindow::resetLayout()
{
    const bool isLow = height() < 800;
    QDockWidget* front = nullptr;
    for (const auto& [dock, area, tabbed] : m_panels) {
        dock->setFloating(false);
        addDockWidget(area, dock);
        if (tabbed)
            tabifyDockWidget(front, dock);
        else
            front = dock;
        dock->show();
        front->raise();
    }
    // A low window has no room for the map under the lists.
    if (auto* map = findChild<QDockWidget*>("Map"); map != nullptr && isLow) {
        tabifyDockWidget(findChild<QDockWidget*>("Notes"), map);
        findChild<QDockWidget*>("Inspector")->raise();
    }
    for (const auto& [dock, area, tabbed] : m_panels) {
        if (dockWidgetArea(dock) != area)
            continue;
        if (area != Qt::BottomDockWidgetArea)
            resizeDocks({dock},
                {std::max(
                    fontMetrics().averageCharWidth() * 42, width() * (area == Qt::LeftDockWidgetArea ? 20 : 27) / 100)},
                Qt::Horizontal);
        if (area == Qt::BottomDockWidgetArea || (area == Qt::LeftDockWidgetArea && !isLow))
            resizeDocks({dock},
                {height()
                    * (area == Qt::BottomDockWidgetArea   ? (isLow ? 39 : 35)
                            : dock->objectName() == "Map" ? 20
                                                          : 38)
                    / 100},
                Qt::Vertical);
    }
}

void MainWindow::showMatch()
{
    setWindowTitle(qs(m_session.source().file.filename().string()) + " — Sightline");
    if (m_pages->currentIndex() == 0) {
        m_pages->currentWidget()->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        m_pages->setCurrentIndex(1);
        resetLayout();
        restoreState(QSettings().value("layout").toByteArray());
        layout()->activate();
        m_pages->currentWidget()->setFocus();
    }
    // A tab for a system that the match does not use would only crowd out the others.
    auto* shots = findChild<QDockWidget*>("Shots");
    shots->setVisible(!m_session.execution().timeline().shots().empty());
    if (m_session.selection().shot)
        shots->raise();
    auto* guards = findChild<QDockWidget*>("Guards");
    const bool shown = !guards->isHidden();
    guards->setVisible(hasMeters(m_session.context()));
    if (hasMeters(m_session.context()) && !m_session.isEditing() && (!shown || m_session.viewModel()->explanation))
        guards->raise();
    showTickets();
}

void MainWindow::showTickets()
{
    auto* dock = findChild<QDockWidget*>("Tickets");
    const bool wanted = m_session.isOpen() && findChild<TicketPanel*>()->hasTickets();
    dock->setVisible(wanted);
    if (wanted)
        dock->raise();
}

bool MainWindow::settled() const
{
    return m_session.finished() && (m_scene == nullptr || m_scene->settled());
}

void MainWindow::showError(const QString& message)
{
    auto* box = new QMessageBox(QMessageBox::Warning, "Sightline", message, QMessageBox::Ok, this);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

void MainWindow::askToDropEdits(const std::function<void()>& goOn)
{
    auto* box = new QMessageBox(QMessageBox::Question, "Sightline",
        m_session.isScene() ? "This scene is not saved. To keep it, cancel and choose File → Save as."
                            : "The sandbox's edits are not saved. To keep them, cancel and choose Save edits.",
        QMessageBox::Cancel, this);
    QPushButton* drop = box->addButton("Discard", QMessageBox::DestructiveRole);
    drop->setObjectName("Discard edits");
    box->setDefaultButton(QMessageBox::Cancel);
    box->setAttribute(Qt::WA_DeleteOnClose);
    connect(drop, &QPushButton::clicked, this, goOn);
    box->open();
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (Sandbox& sandbox = m_session.sandbox(); sandbox.isUnsaved()) {
        event->ignore();
        return askToDropEdits([this, &sandbox] {
            sandbox.markSaved(sandbox.edits());
            close();
        });
    }
    QSettings settings;
    settings.setValue("geometry", saveGeometry());
    if (m_session.isOpen())
        settings.setValue("layout", saveState());
}

void MainWindow::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::BackButton || event->button() == Qt::ForwardButton)
        m_session.retrace(event->button() == Qt::BackButton ? -1 : 1);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile));
}

void MainWindow::dropEvent(QDropEvent* event)
{
    std::vector<Path> paths;
    for (const QUrl& url : event->mimeData()->urls()) {
        if (url.isLocalFile())
            paths.emplace_back(url.toLocalFile().toStdString());
    }
    // Later, because a map may ask a question, and the program that it was dragged from is waiting.
    QTimer::singleShot(0, m_files, [this, paths] { m_files->take(paths); });
}

} // namespace sightline
