#pragma once

#include "app/workbench/session/session.h"

#include <QWidget>

namespace sightline {

/// A check's rays: a row for each spotter point and a column for each check point. Picking a cell puts its ray in
/// focus.
class RayMatrix : public QWidget {
    Q_OBJECT

public:
    explicit RayMatrix(Session& session);

    QRectF cellOf(std::size_t ray) const;
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    const RayTable* rays() const;
    QRectF cell(std::size_t spotter, std::size_t point) const;
    void paintHeadings(QPainter& painter) const;
    void focusRay(std::ptrdiff_t ray);

    Session& m_session;
};

} // namespace sightline
