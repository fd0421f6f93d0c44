#pragma once

#include "core/systems/grid/grid.h"

namespace sightline {

enum class Sense : std::uint8_t { Sight, Air, Radar, Sonar };
constexpr auto namesOf(Sense)
{
    return std::array{"sight", "air", "radar", "sonar"};
}

/// A unit as an observer: all that its verdicts depend on.
struct GridObserver {
    static constexpr double kAnyRange = 1e9; ///< Stands in for a view range that the recording lacks.

    Site eye;
    std::array<double, kCountOf<Sense>> ranges{}; ///< Negative for a sense that it lacks.
    bool active = false;

    GridObserver() = default;
    /// `under` is the surface of the unit's cell, if the caller has it already.
    GridObserver(const Actor& unit, const Grid& grid, const Surroundings& surroundings, const Site* under = nullptr);
    double range(Sense sense) const { return active ? ranges[static_cast<std::size_t>(sense)] : -1; }

    friend bool operator==(const GridObserver&, const GridObserver&) = default;
};

/// A unit as a target.
struct GridTarget {
    Site surface;
    bool airborne = false;
    bool justFired = false;
    bool inWater = false;
    bool submerged = false;

    GridTarget() = default;
    GridTarget(const Actor& unit, const Grid& grid, const Surroundings& surroundings, const Clock& clock,
        const Site* under = nullptr);

    bool isOpenTo(Sense sense) const
    {
        return sense == Sense::Air  ? airborne || justFired
            : sense == Sense::Radar ? !submerged
                                    : sense == Sense::Sight || inWater;
    }
    /// From the best that any member's sense gives. It asks only for the senses that it needs.
    std::pair<Visibility, Sense> visibilityFrom(const auto& best) const;
};

/// The one query behind every verdict and every overlay of grid sight.
CellView senseCell(
    Sense sense, const GridObserver& observer, const Site& surface, const Grid& grid, const Surroundings& surroundings);

std::pair<Visibility, Sense> GridTarget::visibilityFrom(const auto& best) const
{
    const auto rank = [&](Sense sense) { return isOpenTo(sense) ? rankOf(best(sense)) : 0; };
    const int bySight = rank(Sense::Sight);
    const int byAir = bySight < 2 ? rank(Sense::Air) : 0;
    const Sense seeing = byAir > bySight ? Sense::Air : Sense::Sight;
    const int seen = submerged && rank(Sense::Sonar) == 0 ? 0 : std::max(bySight, byAir);
    if (seen > 0)
        return {seen == 2 ? Visibility::Spotted : Visibility::Unknown, seeing};
    if (rank(Sense::Sonar) == 2)
        return {Visibility::Contact, Sense::Sonar};
    const int byRadar = rank(Sense::Radar);
    return {byRadar == 2   ? Visibility::Contact
            : byRadar == 1 ? Visibility::Unknown
                           : Visibility::Hidden,
        byRadar > 0 ? Sense::Radar : Sense::Sight};
}

} // namespace sightline
