#include "core/systems/warzone/held_eyes.h"

namespace sightline {

std::optional<Timed<Vec3>> HeldEyes::of(
    UnitIndex unit, Tick tick, const MatchContext& context, const Lattice& lattice, double side) const
{
    const std::scoped_lock lock(m_mutex);
    m_units.resize(std::max<std::size_t>(m_units.size(), unit + 1));
    auto& [read, places] = m_units[unit];
    const Track& track = context.match->tracks[unit];
    for (Tick next = read + 1; next <= tick; ++next) {
        read = next;
        const auto pose = track.poseAt(read);
        const std::optional<Vec3> held = places.empty() ? std::nullopt : places.back().value;
        const auto refigures = [&](const StateChange& change) { return change.unit == unit && change.stats; };
        if (!pose && held)
            places.push_back({read});
        else if (pose && (!held || lattice.cellAt(*held, side) != lattice.cellAt(pose->position, side)))
            places.push_back({read, pose->position});
        else if (pose && std::ranges::any_of(context.changes().on(read - 1), refigures))
            places.push_back({read, track.poseAt(read - 1)->position});
    }
    const auto* latest = latestOf<std::optional<Vec3>>(places, tick);
    return latest != nullptr && latest->value ? std::optional(Timed<Vec3>{latest->tick, *latest->value}) : std::nullopt;
}

} // namespace sightline
