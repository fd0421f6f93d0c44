#pragma once

#include "app/scene/camera_rig.h"
#include "app/scene/scene_painter.h"
#include "app/workbench/views/pick_view.h"

#include <QTimer>

namespace sightline {

/// The match in 3D.
class SceneView : public PickView {
    Q_OBJECT

public:
    explicit SceneView(Session& session);

    CameraMode mode() const { return m_rig.mode(); }
    void setMode(CameraMode mode);
    void showAll();
    /// Without shadows and smooth edges it draws about twice as fast. The choice is remembered.
    bool isFine() const { return m_fine; }
    void setFine(bool fine);
    const Projection& projection() const override { return m_camera; }

    /// Whether the picture is up to date and at its full quality.
    bool settled() const { return !m_draft.isActive() && !m_refine.isActive(); }

Q_SIGNALS:
    void modeChanged();

protected:
    void dragBy(const QPointF& pixels, bool panning) override;
    void zoomBy(double factor, const QPointF& around) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void lookFrom(const Viewpoint& viewpoint);
    void followCameraNotes();
    void invalidate();
    void redraw(bool fine);

    CameraRig m_rig;
    ScenePainter m_painter;
    QTimer m_draft;
    QTimer m_refine;
    double m_draftScale = 1;
    bool m_fine = true;

    // The overlay is painted from the same list and camera as the picture under it.
    struct Pane {
        QImage picture;
        DrawList list;
        Camera camera;
    };
    std::vector<Pane> m_panes;
    Camera m_camera;
};

} // namespace sightline
