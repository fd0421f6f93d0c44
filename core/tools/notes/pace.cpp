#include "core/tools/notes/pace.h"

#include <set>

namespace sightline {
namespace {

/// A monotone cubic: the slope at a key is the harmonic mean of its two sides, and zero at a turn or an end.
double smoothlyAt(const std::vector<const Note*>& keys, double seconds, const auto& valueOf)
{
    const auto after = std::ranges::upper_bound(keys, seconds, {}, &Note::from) - keys.begin();
    if (after == 0 || after == std::ssize(keys))
        return valueOf(*keys[after == 0 ? 0 : after - 1]);
    const auto rise = [&](std::ptrdiff_t to) {
        const double time = to > 0 && to < std::ssize(keys) ? keys[to]->from - keys[to - 1]->from : 0;
        return time > 0 ? (valueOf(*keys[to]) - valueOf(*keys[to - 1])) / time : 0;
    };
    const auto slope = [&](std::ptrdiff_t key) {
        const double product = rise(key) * rise(key + 1);
        return product > 0 ? 2 * product / (rise(key) + rise(key + 1)) : 0;
    };
    const double span = keys[after]->from - keys[after - 1]->from;
    const double share = (seconds - keys[after - 1]->from) / span;
    return std::lerp(valueOf(*keys[after - 1]), valueOf(*keys[after]), share * share * (3 - 2 * share))
        + span * share * (1 - share) * ((1 - share) * slope(after - 1) - share * slope(after));
}

} // namespace

Pace::Pace(double from, double to, const Notes& notes)
    : m_to(to)
{
    const auto within = [&](double time) { return std::clamp(time, from, to); };
    std::set<double> breaks{from, to};
    for (const Note& note : notes) {
        if (note.kind == NoteKind::Slow || note.kind == NoteKind::Hold)
            breaks.insert({within(note.from), within(note.to)});
    }
    for (auto start = breaks.begin(); start != breaks.end(); ++start) {
        double held = 0;
        double speed = 1;
        for (const Note& note : notes) {
            if (note.kind == NoteKind::Hold && note.overlaps(from, to) && within(note.from) == *start)
                held = std::max(held, note.seconds);
            if (note.kind == NoteKind::Slow && note.from <= *start && *start < note.to)
                speed = std::min(speed, note.speed);
        }
        if (held > 0)
            m_legs.push_back({std::exchange(m_length, m_length + held), {*start, 0}});
        m_legs.push_back({m_length, {*start, speed}});
        if (const auto next = std::next(start); next != breaks.end())
            m_length += (*next - *start) / speed;
    }
}

Pace::Instant Pace::at(double clipSeconds) const
{
    const Leg& leg = *(std::ranges::upper_bound(m_legs, clipSeconds + kTolerance, {}, &Leg::clipStart) - 1);
    return {std::min(m_to, leg.start.seconds + std::max(0.0, clipSeconds - leg.clipStart) * leg.start.speed),
        leg.start.speed};
}

double Pace::clipTimeOf(double seconds) const
{
    const auto next = std::ranges::find_if(m_legs, [&](const Leg& leg) { return atMost(seconds, leg.start.seconds); });
    if (next == m_legs.begin() || next == m_legs.end())
        return next == m_legs.begin() ? 0 : m_length;
    const Leg& leg = *(next - 1);
    return leg.clipStart + (seconds - leg.start.seconds) / leg.start.speed;
}

std::optional<Viewpoint> viewpointAt(const Notes& notes, double seconds)
{
    std::vector<const Note*> keys;
    for (const Note& note : notes) {
        if (note.kind == NoteKind::Camera)
            keys.push_back(&note);
    }
    if (keys.empty())
        return std::nullopt;
    Viewpoint view;
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        view.eye.*axis = smoothlyAt(keys, seconds, [&](const Note& key) { return key.eye.*axis; });
        view.focus.*axis = smoothlyAt(keys, seconds, [&](const Note& key) { return key.at.point.*axis; });
    }
    return view;
}

} // namespace sightline
