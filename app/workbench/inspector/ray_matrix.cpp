#include "app/workbench/inspector/ray_matrix.h"

#include "app/scene/compose.h"
#include "app/scene/overlay.h"
#include "app/scene/theme.h"
#include "app/workbench/inspector/object_links.h"

#include <QMouseEvent>

namespace sightline {
namespace {

/// "turret front left" is headed "turret" over "FL".
std::pair<QString, QString> headingOf(const std::string& name)
{
    const QStringList words = qs(name).split(' ');
    if (words.size() < 3)
        return words.size() == 1 ? std::pair(QString(), words[0]) : std::pair(words[0], words[1]);
    return {words[0], (words[2] == "side" ? words[1].left(1) : words[1].left(1) + words[2].left(1)).toUpper()};
}

} // namespace

RayMatrix::RayMatrix(Session& session)
    : m_session(session)
{
    setAccessibleName("Rays");
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(&session, &Session::viewModelChanged, this, [this] {
        updateGeometry();
        update();
    });
}

const RayTable* RayMatrix::rays() const
{
    return m_session.isOpen() ? m_session.viewModel()->rays() : nullptr;
}

QRectF RayMatrix::cell(std::size_t spotter, std::size_t point) const
{
    const double left = fontMetrics().horizontalAdvance("gun mount") + 8;
    const double pitch = std::min(64.0, (width() - left) / static_cast<double>(rays()->points.size()));
    const double height = fontMetrics().height() + 10;
    return {left + pitch * static_cast<double>(point),
        2.0 * fontMetrics().height() + height * static_cast<double>(spotter), pitch, height};
}

QRectF RayMatrix::cellOf(std::size_t ray) const
{
    return cell(rays()->list[ray].spotter, rays()->list[ray].point);
}

QSize RayMatrix::sizeHint() const
{
    return {300, rays() == nullptr ? 0 : static_cast<int>(cell(rays()->spotters.size(), 0).top()) + 2};
}

void RayMatrix::paintHeadings(QPainter& painter) const
{
    const std::vector<std::string>& points = rays()->points;
    const double line = fontMetrics().height();
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.85);
    painter.setFont(small);
    painter.setPen(theme().dimText);
    for (std::size_t first = 0, point = 0; point < points.size(); ++point) {
        const auto [group, own] = headingOf(points[point]);
        const QRectF column = cell(0, point);
        if (painter.fontMetrics().horizontalAdvance(own) <= column.width())
            painter.drawText(QRectF(column.left(), line, column.width(), line), Qt::AlignCenter, own);
        if (point + 1 < points.size() && headingOf(points[point + 1]).first == group)
            continue;
        const QRectF span(QPointF(cell(0, first).left(), 0), QPointF(column.right(), line));
        painter.drawText(span, Qt::AlignCenter | Qt::TextDontClip, group);
        if (point > first)
            painter.fillRect(QRectF(span.left() + 4, line - 1, span.width() - 8, 1), theme().line);
        first = point + 1;
    }
    painter.setFont(font());
}

void RayMatrix::paintEvent(QPaintEvent* /*event*/)
{
    if (rays() == nullptr)
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintHeadings(painter);
    const ViewModel& viewModel = *m_session.viewModel();
    const std::vector<std::string>& spotters = rays()->spotters;
    for (std::size_t spotter = 0; spotter < spotters.size(); ++spotter) {
        const QRectF first = cell(spotter, 0);
        painter.setPen(theme().dimText);
        painter.drawText(QRectF(0, first.top(), first.left(), first.height()), Qt::AlignVCenter, qs(spotters[spotter]));
        if (std::ranges::count(rays()->list, spotter, &ExplainedRay::spotter) == 0)
            painter.drawText(QRectF(first.left(), first.top(), width() - first.left(), first.height()), Qt::AlignCenter,
                "not its turn");
    }
    for (std::size_t ray = 0; ray < rays()->list.size(); ++ray) {
        const RayLook look = lookOf(rays()->list[ray].line);
        const QRectF area = cellOf(ray).adjusted(1.5, 1.5, -1.5, -1.5);
        painter.setPen(ray == viewModel.ray ? QPen(hasFocus() ? theme().accent : theme().text, 2) : QPen(Qt::NoPen));
        painter.setBrush(withAlpha(look.colour, 0.16));
        painter.drawRoundedRect(area, 3, 3);
        paintGlyph(painter, area.center(), std::min(5.0, area.width() / 3), look.glyph, look.colour);
        if (ray == rays()->deciding)
            painter.fillRect(QRectF(area.left() + 4, area.bottom() - 4, area.width() - 8, 2), theme().text);
    }
}

void RayMatrix::focusRay(std::ptrdiff_t ray)
{
    Selection selection = m_session.selection();
    selection.ray = static_cast<std::size_t>(ray);
    if (ray >= 0 && ray < std::ssize(rays()->list))
        m_session.select(selection);
}

void RayMatrix::mousePressEvent(QMouseEvent* event)
{
    for (std::size_t ray = 0; rays() != nullptr && ray < rays()->list.size(); ++ray) {
        if (!cellOf(ray).contains(event->position()))
            continue;
        focusRay(static_cast<std::ptrdiff_t>(ray));
        if (const auto object = objectOn(rays()->list[ray].line, *m_session.viewModel()))
            m_session.showObject(*object);
    }
}

void RayMatrix::keyPressEvent(QKeyEvent* event)
{
    if (rays() == nullptr)
        return QWidget::keyPressEvent(event);
    const auto ray = static_cast<std::ptrdiff_t>(m_session.selection().ray.value_or(m_session.viewModel()->ray));
    const std::ptrdiff_t row = std::ssize(rays()->points);
    switch (event->key()) {
    case Qt::Key_Left: return focusRay(ray - 1);
    case Qt::Key_Right: return focusRay(ray + 1);
    case Qt::Key_Up: return focusRay(ray - row);
    case Qt::Key_Down: return focusRay(ray + row);
    default: QWidget::keyPressEvent(event);
    }
}

} // namespace sightline
