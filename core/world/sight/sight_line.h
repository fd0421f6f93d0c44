#pragma once

#include "core/world/rays/clouds.h"
#include "core/world/rays/world.h"
#include "core/world/units/unit_state.h"

namespace sightline {

/// Everything round a ray on one tick.
struct Surroundings {
    const Map& map;
    const World& world;
    const Rules& rules;
    const Clouds& smoke;
    Tick tick = 0;
    std::string_view without = {}; ///< The id of an object to leave out, to ask "what if?".

    /// For a ray of sight, under these rules.
    RayQuery query(const Segment& ray) const
    {
        return {.ray = ray,
            .tick = tick,
            .ignoreEnclosing = rules.spotting.insideSolid == InsideSolid::Ignore,
            .without = without,
            .groundIsASurface = rules.spotting.underGround == UnderGround::Ignore,
            .earthRadius = rules.world.earthRadius};
    }
};

/// What foliage needs to know of the two ends of a ray.
struct Sighting {
    std::optional<Vec3> observer; ///< Nothing for a far-off observer, near whom no foliage stands.
    Vec3 target;
    bool targetFired = false;
};

enum class CoverUse { Full, Weakened, NearObserver, Outshone, PastLimit };
constexpr auto namesOf(CoverUse)
{
    return std::array{"full", "weakened", "near-observer", "not-strongest", "past-limit"};
}

/// What one crossed volume gives one ray.
struct Cover {
    FoliageCrossing crossing;
    CoverUse use = CoverUse::Full;
    double value = 0; ///< After any firing loss.

    bool counted() const { return use == CoverUse::Full || use == CoverUse::Weakened; }
};

/// Cover that one volume gives one ray, before the cap and thermal sights.
Cover coverFrom(const FoliageCrossing& crossing, const Sighting& sighting, const Surroundings& surroundings);

enum class Clearance { Open, Uncertain, Blocked };

/// One ray of sight, judged by the rules.
struct SightLine {
    Segment ray;
    std::optional<Obstacle> blocker; ///< The nearest, smoke aside.
    std::optional<Obstacle> smoke;
    std::optional<Obstacle> doubt;
    std::vector<Cover> foliage;
    double foliageSum = 0; ///< Of the counted volumes, before the cap.

    Clearance clearance() const
    {
        return blocker || smoke ? Clearance::Blocked : doubt ? Clearance::Uncertain : Clearance::Open;
    }

    /// The nearest thing that blocks it, smoke included.
    std::optional<Obstacle> nearestBlocker() const
    {
        return smoke && (!blocker || smoke->nearerThan(*blocker)) ? smoke : blocker;
    }
};

enum class Detail { Verdict, Full };

/// Overwrites `line`. With Detail::Verdict, nothing more is worked out once something other than smoke blocks it.
void castSightLine(
    const Segment& ray, const Sighting& sighting, const Surroundings& surroundings, Detail detail, SightLine& line);

/// The second half of that, for a ray that is already traced and in `line`.
void judgeSightLine(const Trace& trace, const Sighting& sighting, const Surroundings& surroundings, SightLine& line);

/// All of that but smoke.
void judgeFoliage(const Trace& trace, const Sighting& sighting, const Surroundings& surroundings, SightLine& line);

/// Adds the ids of the solid that blocks the ray, or else of the foliage on it, unless they are there.
void addObjectsOn(const SightLine& line, const Map& map, std::vector<std::string>& ids);

/// A ray's bonus from its foliage, the target's portable cover and the observer's thermal sight.
inline double bonusOf(double foliageSum, const Loadout& observer, const Loadout& target, const FoliageRules& rules)
{
    return std::min(foliageSum + target.portableCover, rules.cap) * (1 - observer.thermal);
}

/// One direction of the cover indicator.
struct CoverSector {
    double bearing = 0;
    double bonus = 0; ///< 1 behind a solid or terrain.
    Clearance clearance = Clearance::Open;
};

/// The cover round a unit, clockwise from north. It says nothing about being spotted.
std::vector<CoverSector> coverIndicator(const Actor& unit, const Surroundings& surroundings);

} // namespace sightline
