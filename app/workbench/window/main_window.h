#pragma once

#include "app/workbench/session/follower.h"
#include "app/workbench/session/playback.h"

#include <QMainWindow>

class QStackedWidget;

namespace sightline {

class CompareCommands;
class FileCommands;
class SceneView;

/// Sets the application's name, style and remembered theme.
void prepareApplication();

/// Lays out the panels and the menus, and remembers the layout.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// Without `with3D` the map takes the place of the 3D view.
    MainWindow(Session& session, bool with3D);

    /// Whether nothing is being loaded, worked out or drawn.
    bool settled() const;

    Follower& follower() { return *m_follower; }

    /// Shows a message in a dialog.
    void showError(const QString& message);
    void askToDropEdits(const std::function<void()>& goOn);

protected:
    void closeEvent(QCloseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    struct Panel {
        QDockWidget* dock = nullptr;
        Qt::DockWidgetArea area = Qt::NoDockWidgetArea;
        bool tabbed = false;
    };

    QWidget* makeViews(bool with3D, QMenu& viewMenu);
    void addPanels(QMenu& playMenu);
    /// A `tabbed` panel shares its place with the one added before it.
    void addPanel(
        const QString& title, QWidget* panel, Qt::DockWidgetArea area, const QKeySequence& key, bool tabbed = false);
    void addNotes(QMenu& menu);
    void addSelectionCommands(QMenu& menu);
    void addWindowCommands(QMenu& menu);

    void showMatch();
    void showTickets();
    void resetLayout();

    Session& m_session;
    Playback* m_playback;
    Follower* m_follower;
    FileCommands* m_files = nullptr;
    SceneView* m_scene = nullptr;
    QStackedWidget* m_pages;
    CompareCommands* m_compare = nullptr;
    QWidget* m_view = nullptr;
    QMenu* m_windowMenu = nullptr;
    std::vector<Panel> m_panels;
};

} // namespace sightline
