#pragma once

#include "app/workbench/session/session.h"

#include <QWidget>

namespace sightline {

/// How far the commanded gun and the actual gun stand from the reticle before the selected shot. A click seeks.
class GunPlot : public QWidget {
public:
    explicit GunPlot(Session& session);

    /// The least and the greatest degrees of the plot across (0) or up (1). They fit the trigger.
    std::pair<double, double> scaleOf(int index) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    QRectF plotArea(int index) const;
    void paintPlot(QPainter& painter, int index) const;

    Session& m_session;
};

} // namespace sightline
