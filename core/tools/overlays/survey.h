#pragma once

#include "core/engine/execution.h"
#include "core/foundation/png.h"

/// The verdicts' own queries, asked about every spot of an area.
namespace sightline {

enum class SurveyKind {
    None,
    Fog, ///< What a team sees; under ray spotting, where it would spot the vehicle.
    Sensors,
    FromHere, ///< What one unit would see from another place.
    Detection, ///< How long the guards would take to a full meter.
};
constexpr auto namesOf(SurveyKind)
{
    return std::array{"none", "fog", "sensors", "from-here", "detection"};
}

struct SurveyRequest {
    SurveyKind kind = SurveyKind::None;
    Bounds area;
    TeamIndex team = 0; ///< Who looks.
    UnitIndex vehicle = kNoUnit; ///< Who is looked for, where that matters.
    UnitIndex looker = kNoUnit;
    Vec3 place = {}; ///< Where the looker is put.
};

struct Survey {
    struct Shade {
        std::string meaning;
        std::array<std::uint8_t, 4> colour{}; ///< Laid over the ground.
        bool hatched = false;
    };

    static constexpr std::uint32_t kMostAcross = 256;

    std::string title;
    Vec3 origin; ///< The south-west corner.
    double side = 1; ///< Of one spot.
    std::uint32_t columns = 0;
    std::uint32_t rows = 0;
    std::vector<std::uint8_t> spots; ///< Indices of shades, in rows from south to north.
    std::vector<Shade> shades;

    Vec3 centerOf(std::uint32_t column, std::uint32_t row) const
    {
        return origin + Vec3{column + 0.5, row + 0.5, 0} * side;
    }
    /// Over grey, north up, and black where a solid stands in the way at a man's waist.
    Picture picture(const World& world, Tick tick) const;
};

bool isAvailable(SurveyKind kind, const MatchContext& context);

/// A large area is sampled, and the title then says so. Spots outside the terrain are left out.
Survey surveyOf(
    const SurveyRequest& request, const MatchContext& context, const TickState& moment, const Progress& progress = {});

} // namespace sightline
