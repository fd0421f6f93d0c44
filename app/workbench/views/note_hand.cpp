#include "app/workbench/views/note_hand.h"

#include "app/scene/annotations.h"

namespace sightline {
namespace {

/// Off the map, it lies at the height that the view looks at.
std::optional<Vec3> groundUnder(Session& session, const Pointer& pointer)
{
    const Segment ray = pointer.projection.rayThrough(pointer.place);
    const auto ground = session.context().world->trace({ray, session.playhead()}).blocker;
    const double share = ground ? ground->share : (session.notebook().viewpoint().focus.z - ray.from.z) / ray.step().z;
    if (!(share > 0 && share <= 1))
        return std::nullopt;
    const Vec3 point = ray.at(share) * 100;
    return Vec3{std::round(point.x), std::round(point.y), std::round(point.z)} / 100;
}

std::optional<Anchor> anchorUnder(Session& session, const Pointer& pointer)
{
    if (pointer.unit != kNoUnit)
        return Anchor{session.match().units[pointer.unit].id};
    const auto ground = groundUnder(session, pointer);
    return ground ? std::optional(Anchor{"", *ground}) : std::nullopt;
}

} // namespace

std::optional<NoteHand> NoteHand::take(Session& session, const Pointer& pointer)
{
    constexpr double kReach = 8;
    Notebook& notebook = session.notebook();
    NoteHand hand;
    if (const auto tool = notebook.tool()) {
        const auto anchor = anchorUnder(session, pointer);
        if (!anchor)
            return std::nullopt;
        hand.m_note = session.noteAtPlayhead(*tool);
        hand.m_note.at = hand.m_note.tail = *anchor;
        hand.m_second = *tool == NoteKind::Circle;
        Note clicked = hand.m_note; // An arrow that is not dragged points at the click.
        clicked.tail
            = {"", groundUnder(session, {pointer.projection, pointer.place + QPointF(-70, 50)}).value_or(Vec3{})};
        notebook.setTool(std::nullopt);
        notebook.select(std::nullopt);
        notebook.draft(clicked);
        return hand;
    }
    for (const Note& note : notebook.notes()) {
        DrawList drawn;
        addNotes(drawn, *session.viewModel(), {note});
        if (!isDrawing(note.kind) || drawn.annotations.empty())
            continue;
        const std::vector<Vec3> handles = drawn.annotations.front().handles();
        for (std::size_t index = 0; index < handles.size(); ++index) {
            const auto place = pointer.projection.project(handles[index]);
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
    if (m_second && note.kind == NoteKind::Circle) {
        const auto rim = groundUnder(session, pointer);
        const auto middle = placeOf(note.at, *session.viewModel());
        if (!rim || !middle)
            return;
        note.radius = std::clamp(std::round(length(flat(*rim - *middle)) * 10) / 10, 0.5, 10'000.0);
    } else if (const auto anchor = anchorUnder(session, pointer)) {
        (m_second ? note.tail : note.at) = *anchor;
    }
    session.notebook().draft(note);
}

} // namespace sightline
