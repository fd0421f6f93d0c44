#pragma once

#include "core/engine/execution.h"
#include "core/foundation/png.h"
#include "core/systems/markers.h"
#include "core/systems/system.h"

namespace sightline {

struct SurveyRequest {
    SurveyKind kind = SurveyKind::None;
    Bounds area;
    TeamIndex team = 0; ///< Who looks.
    UnitIndex vehicle = kNoUnit; ///< Who is looked for, where that matters.
    UnitIndex looker = kNoUnit;
    Vec3 place = {}; ///< Where the looker is put.
};

struct Survey {

    std::string title;
    Vec3 origin; ///< The south-west corner.
    double side = 1; ///< Of one spot.
    std::uint32_t columns = 0;
    std::uint32_t rows = 0;
    std::vector<std::uint8_t> spots; ///< Indices of shades, in rows from south to north.
    std::vector<Shade> shades;
    std::vector<Markers::Point> marks = {};
    std::vector<Markers::Point> key = {}; ///< What the marks mean.

    Vec3 centerOf(std::uint32_t column, std::uint32_t row) const
    {
        return origin + Vec3{column + 0.5, row + 0.5, 0} * side;
    }
    /// Over grey, north up, and black where a solid stands in the way at a man's waist.
    Picture picture(const World& world, Tick tick) const;
};

bool isAvailable(SurveyKind kind, const MatchContext& context, const Systems& systems);

/// False where the survey is of the ground itself, whoever stands on it.
bool needsVehicle(SurveyKind kind, const MatchContext& context, const Systems& systems);

/// A large area is sampled, and the title then says so. Spots outside the terrain are left out.
Survey surveyOf(const SurveyRequest& request, const MatchContext& context, const Systems& systems, TickState now,
    const Progress& progress = {});

} // namespace sightline
