#pragma once

#include "app/workbench/session/session.h"

#include <QWidget>

namespace sightline {

/// Bearing and elevation of the reticle, the commanded gun and the actual gun round the selected shot. A click seeks.
class GunPlot : public QWidget {
public:
    explicit GunPlot(Session& session);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    QRectF plotArea(int index) const;
    void paintPlot(QPainter& painter, int index) const;

    Session& m_session;
};

} // namespace sightline
