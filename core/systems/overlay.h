#pragma once

#include "core/systems/pairing.h"
#include "core/world/state/tick_state.h"

namespace sightline {

/// The verdicts' own queries, asked about every spot of an area.
enum class SurveyKind {
    None,
    Fog, ///< What a team sees, or where it would see the vehicle.
    Sensors,
    FromHere, ///< What one unit would see from another place.
    Detection, ///< How long the guards would take to a full meter.
    Exposure, ///< Where units are seen more or less under other rules. No system shades it.
    SeesFirst, ///< These three set one unit against its equal on each spot.
    SeesFirstMoving,
    SeesFirstFired,
    BestPlaces,
};
constexpr auto namesOf(SurveyKind)
{
    return std::array{"none", "fog", "sensors", "from-here", "detection", "exposure", "sees-first", "sees-first-moving",
        "sees-first-fired", "best-places"};
}

struct Shade {
    std::string meaning;
    std::array<std::uint8_t, 4> colour{}; ///< Laid over the ground.
    bool hatched = false;
};

constexpr std::array<std::uint8_t, 4> kFogShade{6, 8, 16, 165};
constexpr std::array<std::uint8_t, 4> kDoubtShade{170, 130, 255, 120};
constexpr std::uint32_t kMostSpotsAcross = 256;

struct OverlayQuery {
    SurveyKind kind = SurveyKind::None;
    const MatchContext& context;
    const TickState& now; ///< With the looker in its new place, if it has one.
    std::vector<UnitIndex> lookers;
    std::string whoLooks;
    UnitIndex vehicle = kNoUnit; ///< Who is looked for.
    std::function<double(const Pairing&)> gainOf = {}; ///< A guard's, where it is not the built-in one.

    /// The unit as it is now, but level and on the ground there. What flies keeps its height.
    UnitState standingAt(UnitIndex unit, const Vec3& place) const;
};

/// How to shade the ground.
struct OverlayPlan {
    std::string title;
    std::vector<Shade> shades;
    std::function<std::size_t(const Vec3&)> shadeAt; ///< For any thread, while the query lives.
    double finest = 1; ///< Spots are a whole number of these across.
    bool isOfCells = false; ///< So a coarser survey leaves some out.
    std::uint32_t mostAcross = kMostSpotsAcross;
    std::optional<Bounds> within = {};
};

/// For a system of cells. The first takes a place's rankOf; the second 1 for radar, plus 2 for sonar.
OverlayPlan fogPlan(const OverlayQuery& query, std::function<std::size_t(const Vec3&)> rankAt, double side);
OverlayPlan sensorsPlan(const OverlayQuery& query, std::function<std::size_t(const Vec3&)> coverAt, double side);

} // namespace sightline
