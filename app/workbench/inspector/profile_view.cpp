#include "app/workbench/inspector/profile_view.h"

#include "app/scene/compose.h"
#include "app/scene/overlay.h"
#include "app/scene/theme.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

struct ProfileScale {
    QRectF plot;
    double length = 1;
    double low = 0;
    double high = 1;

    ProfileScale(const SideView& view, const QRectF& area)
        : plot(area)
        , length(std::max(view.length, 0.01))
        , low(view.low)
        , high(view.high)
    {
    }

    QPointF at(double along, double height) const
    {
        return {plot.left() + 8 + (plot.width() - 16) * along / length,
            plot.bottom() - plot.height() * (height - low) / (high - low)};
    }
};

void paintGround(QPainter& painter, const SideView& view, const ProfileScale& scale)
{
    const auto kindOf = [](const SideView::Column& column) {
        return column.ground ? std::optional(std::isnan(*column.ground)) : std::nullopt;
    };
    painter.setPen(Qt::NoPen);
    for (auto first = view.columns.begin(), end = first; first != view.columns.end(); first = end) {
        const std::optional<bool> unknown = kindOf(*first);
        end = std::find_if(
            first, view.columns.end(), [&](const SideView::Column& column) { return kindOf(column) != unknown; });
        if (!unknown)
            continue;
        QPolygonF outline{scale.at((end - 1)->along, scale.low), scale.at(first->along, scale.low)};
        for (auto column = first; column != end; ++column)
            outline << scale.at(column->along, *unknown ? scale.high : *column->ground);
        painter.setBrush(
            *unknown ? QBrush(withAlpha(theme().uncertain, 0.6), Qt::BDiagPattern) : QBrush(theme().lowGround));
        painter.drawPolygon(outline);
    }
}

QBrush brushOf(SideView::Thing thing)
{
    switch (thing) {
    case SideView::Thing::Solid: return theme().solid;
    case SideView::Thing::Approximate: return {theme().approximate, Qt::Dense4Pattern};
    case SideView::Thing::Foliage: return withAlpha(theme().foliage, 0.8);
    case SideView::Thing::Smoke: break;
    }
    return {theme().smoke, Qt::Dense5Pattern};
}

} // namespace

ProfileView::ProfileView(Session& session)
    : m_session(session)
{
    setAccessibleName("Side profile");
    setFixedHeight(fontMetrics().height() * 8);
    connect(&session, &Session::viewModelChanged, this, qOverload<>(&QWidget::update));
}

void ProfileView::paintEvent(QPaintEvent* /*event*/)
{
    if (!m_session.isOpen() || !m_session.viewModel()->sideView)
        return;
    const ViewModel& viewModel = *m_session.viewModel();
    const SideView& view = *viewModel.sideView;
    const SightLine& line = *viewModel.line();
    const double row = fontMetrics().height() + 2;
    const ProfileScale scale(view, QRectF(rect()).adjusted(0, 0, 0, -row));

    QPainter painter(this);
    painter.setPen(theme().dimText);
    const QRectF axis(0, scale.plot.bottom(), width(), row);
    painter.drawText(axis, Qt::AlignLeft | Qt::AlignVCenter, "observer");
    painter.drawText(axis, Qt::AlignCenter,
        qs(fmt::format("{} across, {} high", metres(view.length), metres(scale.high - scale.low))));
    painter.drawText(axis, Qt::AlignRight | Qt::AlignVCenter, "target");
    painter.setClipRect(scale.plot);
    painter.fillRect(scale.plot, theme().panel);
    for (const SideView::Slab& slab : view.slabs) {
        const QRectF area(scale.at(slab.from, slab.top), scale.at(slab.to, slab.bottom));
        painter.fillRect(area.adjusted(0, 0, std::max(0.0, 1 - area.width()), 0), brushOf(slab.thing));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    paintGround(painter, view, scale);

    const auto on = [&](double share) { return scale.at(share * view.length, line.ray.at(share).z); };
    const RayLook look = lookOf(line);
    const auto blocker = line.nearestBlocker();
    const double reached = blocker ? blocker->share : 1;
    painter.setPen(QPen(look.colour, 2, look.style));
    painter.drawLine(on(0), on(reached));
    painter.setPen(QPen(withAlpha(look.colour, 0.5), 1, Qt::DotLine));
    painter.drawLine(on(reached), on(1));
    for (const auto& [unit, share] :
        {std::pair(viewModel.observer(), 0.0), std::pair(viewModel.selection.target, 1.0)}) {
        const TeamIndex team = viewModel.context().teams.ofUnit[unit];
        paintGlyph(painter, on(share), 4.5, glyphOf(team), theme().team(team));
    }
    if (const auto obstacle = blocker ? blocker : line.doubt; obstacle && obstacle->kind != ObstacleKind::NoMap)
        paintGlyph(painter, on(obstacle->share), 5, look.glyph, look.colour);
}

} // namespace sightline
