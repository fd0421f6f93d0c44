#include "app/workbench/inspector/miss_diagram.h"

#include "app/scene/overlay.h"
#include "app/scene/theme.h"
#include "core/world/words/phrases.h"

#include <QPainter>

namespace sightline {

MissDiagram::MissDiagram(Session& session)
    : m_session(session)
{
    hide();
    setAccessibleName("The miss at the target");
    setFixedHeight(fontMetrics().height() * 11);
    connect(&session, &Session::viewModelChanged, this, [this] {
        setVisible(m_session.viewModel()->shot && m_session.viewModel()->shot->miss);
        update();
    });
}

void MissDiagram::paintEvent(QPaintEvent* /*event*/)
{
    const ViewModel& viewModel = *m_session.viewModel();
    const Shot& shot = viewModel.shot->shot;
    const Miss& miss = *viewModel.shot->miss;
    const Body& body = viewModel.context().statsOf(shot.targetConduct).body;
    const Vec3 middle = middleOf(body, shot.targetPose) + (miss.targetPose.position - shot.targetPose.position);
    const auto facing = [&](const Vec3& way) { return Vec3{dot(way, miss.view.right), dot(way, miss.view.up), 0}; };

    Bounds bounds;
    const auto outlinesOf = [&](const Pose& pose) {
        std::vector<std::vector<Vec3>> outlines;
        for (const Box& box : armourOf(body, pose)) {
            const Box seen{
                facing(box.center - middle), {facing(box.axes[0]), facing(box.axes[1]), facing(box.axes[2])}};
            bounds.add(seen.bounds());
            outlines.push_back(seen.shadow(false));
        }
        return outlines;
    };
    const std::array poses{outlinesOf(shot.targetPose), outlinesOf(miss.targetPose)};
    std::vector<Vec3> chain{{}};
    for (const MissPart part : allOf<MissPart>())
        bounds.add(chain.emplace_back(chain.back() + Vec3{miss.parts[part].right, miss.parts[part].up, 0}));
    const double row = fontMetrics().height();
    MapProjection plane;
    plane.viewport = QSizeF(width(), height() - row - 4);
    plane.fit(bounds.padded(length(bounds.size()) * 0.12));

    QPainter painter(this);
    painter.fillRect(rect(), theme().panel);
    painter.setRenderHint(QPainter::Antialiasing);
    const QColor colour = theme().team(viewModel.teams().ofUnit[shot.target]);
    for (std::size_t pose = 0; pose < poses.size(); ++pose) {
        painter.setPen(QPen(colour, 1.2, pose == 0 ? Qt::DashLine : Qt::SolidLine));
        painter.setBrush(withAlpha(colour, pose == 0 ? 0 : 0.35));
        for (const std::vector<Vec3>& outline : poses[pose]) {
            QPolygonF polygon;
            for (const Vec3& corner : outline)
                polygon << plane.at(corner);
            painter.drawPolygon(polygon);
        }
    }
    painter.setPen(QPen(theme().text, 1.6));
    for (std::size_t link = 1; link < chain.size(); ++link)
        painter.drawLine(plane.at(chain[link - 1]), plane.at(chain[link]));
    paintGlyph(painter, plane.at({}), 3, Glyph::Dot, theme().text);
    paintGlyph(painter, plane.at(chain.back()), 6, Glyph::Cross, theme().covered);
    LabelBoard board(painter, plane.viewport);
    board.reserve(squareAround(plane.at(chain.back()), 8));
    for (std::size_t link = 1; link < chain.size(); ++link) {
        if (distance(chain[link - 1], chain[link]) * plane.pixelsPerMetre > 16)
            board.add(plane.at(mix(chain[link - 1], chain[link], 0.5)), qs(partWords(static_cast<MissPart>(link - 1))));
    }
    painter.setPen(theme().dimText);
    painter.drawText(
        rect().adjusted(6, 0, -6, -3), Qt::AlignBottom, "Dashed: when fired.  Filled: as the shell × passes.");
}

} // namespace sightline
