#include "app/workbench/views/note_hand.h"

#include "app/scene/annotations.h"

namespace sightline {
namespace {

/// The first thing that is there: a plant, a solid or the ground. In the sky, it is as far off as the view looks.
Vec3 pointUnder(Session& session, const Pointer& pointer)
{
    const Segment ray = pointer.projection.rayThrough(pointer.place);
    const Trace trace = session.context().world->trace({ray, session.playhead()});
    double share = trace.blocker ? trace.blocker->share : kInfinity;
    for (const FoliageCrossing& crossing : trace.foliage) {
        if (crossing.span.enter > 0 && crossing.span.enter < share)
            share = std::min(share, (crossing.span.enter + crossing.span.exit) / 2);
    }
    if (share == kInfinity)
        share = dot(session.notebook().viewpoint().focus - ray.from, ray.step()) / dot(ray.step(), ray.step());
    const Vec3 point = ray.at(share) * 100;
    return Vec3{std::round(point.x), std::round(point.y), std::round(point.z)} / 100;
}

/// In heights of the view.
std::array<double, 2> offsetTo(const QPointF& tail, const QPointF& tip, const Projection& projection)
{
    const QPointF way = (tail - tip) / projection.size().height();
    const auto kept = [](double share) { return std::round(std::clamp(share, -2.0, 2.0) * 1000) / 1000; };
    return {kept(way.x()), kept(-way.y())};
}

Anchor anchorUnder(Session& session, const Pointer& pointer)
{
    if (pointer.unit != kNoUnit)
        return Anchor{session.match().units[pointer.unit].id};
    return {"", pointUnder(session, pointer)};
}

} // namespace

std::optional<NoteHand> NoteHand::take(Session& session, const Pointer& pointer)
{
    constexpr double kReach = 8;
    Notebook& notebook = session.notebook();
    NoteHand hand;
    if (const auto tool = notebook.tool()) {
        hand.m_note = session.noteAtPlayhead(*tool);
        hand.m_note.at = anchorUnder(session, pointer);
        hand.m_second = *tool == NoteKind::Circle;
        hand.m_pressed = pointer.place;
        if (*tool == NoteKind::Arrow)
            hand.m_note.offset = {-0.14, 0.1}; // One that is not dragged points at the click.
        notebook.setTool(std::nullopt);
        notebook.select(std::nullopt);
        notebook.draft(hand.m_note);
        return hand;
    }
    for (const Note& note : notebook.notes()) {
        DrawList drawn;
        addNotes(drawn, *session.viewModel(), {note}, note.side);
        if (!isDrawing(note.kind) || drawn.annotations.empty())
            continue;
        const auto handles = handlesOf(drawn.annotations.front(), pointer.projection);
        for (std::size_t index = 0; index < handles.size(); ++index) {
            const std::optional<QPointF>& place = handles[index];
            // A click on a unit picks the unit, unless its note is the selected one.
            if (place && QLineF(*place, pointer.place).length() <= kReach
                && (pointer.unit == kNoUnit || note == notebook.selected())) {
                hand.m_note = note;
                hand.m_second = index > 0;
                notebook.select(hand.m_note);
                return hand;
            }
        }
    }
    return std::nullopt;
}

void NoteHand::dragTo(Session& session, const Pointer& pointer) const
{
    Note note = m_note;
    if (!m_second)
        note.at = anchorUnder(session, pointer);
    const std::optional<Vec3> place = placeOf(note.at, *session.viewModel());
    const std::optional<QPointF> pixel = place ? pointer.projection.project(*place) : std::nullopt;
    if (!pixel)
        return;
    // Sizes come from the picture. The ground under the pointer can be far behind what is meant.
    if (note.kind == NoteKind::Circle && m_second) {
        const Segment ray = pointer.projection.rayThrough(pointer.place);
        const double away = length(cross(*place - ray.from, normalized(ray.step())));
        note.radius = std::clamp(std::round(away * 10) / 10, 0.5, 10'000.0);
    } else if (note.kind == NoteKind::Arrow && (m_second || m_pressed)) {
        note.offset = offsetTo(m_pressed.value_or(pointer.place), *pixel, pointer.projection);
        note.tail = {};
    }
    session.notebook().draft(note);
}

} // namespace sightline
