#pragma once

#include "app/scene/map_painter.h"
#include "app/workbench/views/pick_view.h"
#include <QDockWidget>

namespace sightline {

/// The match from above. It needs no OpenGL.
class MapView : public PickView {
    Q_OBJECT

public:
    explicit MapView(Session& session);

    void showAll();
    const Projection& projection() const override { return m_projection; }
    QSize sizeHint() const override { return {320, 320}; }

protected:
    void dragBy(const QPointF& pixels, bool panning) override;
    void zoomBy(double factor, const QPointF& around) override;
    bool isMain() const override { return qobject_cast<QDockWidget*>(parentWidget()) == nullptr; }
    void paintEvent(QPaintEvent* event) override;

private:
    void frameSelection();

    std::array<MapPainter, 2> m_painters;
    MapProjection m_projection;
    std::optional<Bounds> m_fitted; ///< Kept in view as the widget resizes, until the user moves the map.
};

} // namespace sightline
