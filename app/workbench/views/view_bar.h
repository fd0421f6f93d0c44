#pragma once

#include "app/workbench/session/session.h"

#include <QToolBar>

class QComboBox;

namespace sightline {

class MapView;
class SceneView;

/// The camera modes, framing, and whose knowledge the views show.
class ViewBar : public QToolBar {
    Q_OBJECT

public:
    /// `scene` is null where there is no OpenGL.
    ViewBar(Session& session, SceneView* scene, MapView& map);

    const QList<QAction*>& commands() const { return m_commands; }

private:
    QAction* addCommand(const QString& text, const QKeySequence& key, const std::function<void()>& run);
    void addCameraModes(SceneView& scene);
    void listTeams();

    Session& m_session;
    QList<QAction*> m_commands;
    QComboBox* m_knownTo;
};

} // namespace sightline
