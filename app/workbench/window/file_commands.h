#pragma once

#include "app/workbench/session/follower.h"

#include <QAction>

class QMenu;

namespace sightline {

/// The File and Rules menus, and files that are dropped on the window.
class FileCommands : public QObject {
    Q_OBJECT

public:
    FileCommands(Session& session, Follower& follower, QWidget& window, QMenu& fileMenu, QMenu& rulesMenu);

    QList<QAction*> startActions() const { return {m_open, m_generate}; }
    QAction* addMapAction() const { return m_addMap; }
    QAction* typicalAction() const { return m_typical; }
    QAction* checkAction() const { return m_check; }

    /// Opens a recording among `paths`, or adds to the open one: each file is told by what it holds.
    /// With `mapsAlone`, maps that come without a recording are opened by themselves.
    void take(const std::vector<Path>& paths, bool mapsAlone = false);

Q_SIGNALS:
    void saved(const QString& path);

private:
    std::vector<Path> ask(const QString& title, const QString& filter) const;
    void addMaps();
    void toggleTypical();
    void useRules(const std::string& rules);
    void saveAs();
    void generateMatch();
    void listRecent(QMenu& menu);
    void listRules(QMenu& menu);

    Session& m_session;
    QWidget& m_window;
    QAction* m_open = nullptr;
    QAction* m_generate = nullptr;
    QAction* m_addMap = nullptr;
    QAction* m_typical = nullptr;
    QAction* m_check = nullptr;
};

} // namespace sightline
