#include "app/scene/annotations.h"

#include "app/scene/theme.h"

#include <QPainter>
#include <QPainterPath>

namespace sightline {
namespace {

constexpr int kNoteFlags = Qt::AlignCenter | Qt::TextWordWrap;

void strokeNote(QPainter& painter, const QPainterPath& path)
{
    painter.strokePath(path, QPen(QColor(0, 0, 0, 150), 5.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.strokePath(path, QPen(theme().note, 3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
}

/// Its bottom edge is centred on `foot`, as far as the view allows.
QRectF paintNoteText(QPainter& painter, const QString& text, const QPointF& foot, double widest, const QSizeF& view,
    const LabelBoard& board)
{
    const QSizeF size
        = QFontMetricsF(painter.font()).boundingRect(QRectF(0, 0, widest, 0), kNoteFlags, text).size() + QSizeF(14, 6);
    QRectF area(foot - QPointF(size.width() / 2, size.height()), size);
    area.moveTo(std::max(2.0, std::min(area.left(), view.width() - size.width() - 2)), std::max(2.0, area.top()));
    area = board.freePlaceFor(area);
    painter.setPen(QPen(QColor(0, 0, 0, 150), 1));
    painter.setBrush(theme().note);
    painter.drawRoundedRect(area, 4, 4);
    painter.setPen(Qt::black);
    painter.drawText(area.adjusted(6, 0, -6, 0), kNoteFlags, text);
    return area;
}

/// Draws the line of one annotation, and returns where its text stands.
std::optional<QPointF> paintFigure(QPainter& painter, const Annotation& note, const Projection& projection)
{
    QPainterPath path;
    std::optional<QPointF> foot;
    if (note.kind == NoteKind::Circle) {
        for (int step = 0; step < 48; ++step) {
            const auto rim = [&](int at) { return note.at + directionOf(at * 7.5) * note.radius; };
            if (const auto piece = projection.project(Segment{rim(step), rim(step + 1)})) {
                path.moveTo(piece->p1());
                path.lineTo(piece->p2());
            }
        }
        if (!path.isEmpty())
            foot = QPointF(path.boundingRect().center().x(), path.boundingRect().top() - 6);
    } else if (note.kind == NoteKind::Arrow) {
        const auto [tip, tail] = handlesOf(note, projection);
        const auto shaft = !note.offset                           ? projection.project(Segment{note.tail, note.at})
            : tip && QRectF({}, projection.size()).contains(*tip) ? std::optional(QLineF(*tail, *tip))
                                                                  : std::nullopt;
        if (!shaft)
            return std::nullopt;
        path.moveTo(shaft->p1());
        path.lineTo(shaft->p2());
        for (const double side : {-152.0, 152.0}) {
            path.moveTo(shaft->p2());
            path.lineTo(shaft->p2() + QLineF::fromPolar(14, shaft->angle() + side).p2());
        }
        foot = shaft->p1();
    } else if (const auto point = projection.project(note.at);
        point && QRectF({}, projection.size()).contains(*point)) {
        foot = *point - QPointF(0, 46);
        path.moveTo(*point);
        path.lineTo(*foot);
    }
    strokeNote(painter, path);
    return foot;
}

} // namespace

std::optional<Vec3> placeOf(const Anchor& anchor, const ViewModel& viewModel)
{
    if (anchor.unit.empty())
        return anchor.point;
    const UnitIndex unit = unitOf(anchor, viewModel.execution->match());
    if (unit == kNoUnit || !viewModel.snapshot.unitStates[unit].placed)
        return std::nullopt;
    return middleOf(viewModel.statsOf(unit).body, viewModel.snapshot.unitStates[unit].pose);
}

void addNotes(DrawList& list, const ViewModel& viewModel, const Notes& notes, NoteSide side, const Note* selected)
{
    for (const Note& note : notes) {
        if (!note.showsAt(viewModel.snapshot.tick, viewModel.context().clock())
            || (note.side != NoteSide::Both && note.side != side))
            continue;
        const auto at = placeOf(note.at, viewModel);
        const auto tail = placeOf(note.tail, viewModel);
        if (at && tail && (isDrawing(note.kind) || note.kind == NoteKind::Caption))
            list.annotations.push_back({note.kind,
                qs(note.kind == NoteKind::Label || note.kind == NoteKind::Caption ? note.title() : note.text), *at,
                *tail, note.radius, selected != nullptr && note == *selected, note.offset});
    }
}

std::array<std::optional<QPointF>, 2> handlesOf(const Annotation& note, const Projection& projection)
{
    const std::optional<QPointF> place = projection.project(note.at);
    if (note.kind == NoteKind::Circle)
        return {place, projection.project(note.at + Vec3{note.radius, 0, 0})};
    if (note.kind != NoteKind::Arrow || (note.offset && !place))
        return {place, std::nullopt};
    return {place,
        note.offset ? *place + QPointF((*note.offset)[0], -(*note.offset)[1]) * projection.size().height()
                    : projection.project(note.tail)};
}

void paintAnnotations(QPainter& painter, const DrawList& list, const Projection& projection, LabelBoard& board)
{
    constexpr double kFurniture = 180; // The legend and the compass stand in the bottom corners.
    const QSizeF view = projection.size();
    painter.save();
    QFont font = painter.font();
    font.setBold(true);
    painter.setFont(font);
    double captionFoot = view.height() - (list.sight ? 76 : 10);
    for (const Annotation& note : list.annotations) {
        if (note.kind == NoteKind::Caption) {
            const QRectF area = paintNoteText(painter, note.text, {view.width() / 2, captionFoot},
                view.width() - 30 - (hasRoomForLegends(view) ? 2 * kFurniture : 0), view, board);
            board.place(area);
            captionFoot = area.top() - 4;
            continue;
        }
        if (const auto foot = paintFigure(painter, note, projection); foot && !note.text.isEmpty())
            board.place(paintNoteText(painter, note.text, *foot, 220, view, board));
        for (const std::optional<QPointF>& point : handlesOf(note, projection)) {
            if (note.selected && point)
                paintGlyph(painter, *point, 5.5, Glyph::Square, theme().text);
        }
    }
    painter.restore();
}

Glyph glyphOf(NoteKind kind)
{
    return kind == NoteKind::Bookmark ? Glyph::Triangle
        : kind == NoteKind::Camera    ? Glyph::Ring
        : lasts(kind)                 ? Glyph::Square
                                      : Glyph::Diamond;
}

} // namespace sightline
