#pragma once

#include "core/tools/ground/walk_grid.h"
#include "core/tools/map_survey/duel.h"

namespace sightline {

/// The places that a survey asks about: the centres of squares.
struct Places {
    Squares squares;
    std::vector<Floor> floors;

    Places(const Floors& ground, const Squares& given, const Progress& progress = {});

    Vec3 at(std::size_t square) const { return squares.centerOf(square) + Vec3{0, 0, floors[square].height}; }
    double area() const { return squares.side * squares.side; }
};

/// In square metres of ground.
struct Areas {
    double sees = 0;
    double seenFrom = 0;
    double seesFirst = 0; ///< It sees and is not seen.
    double seenFirst = 0;
    double unknown = 0; ///< Either verdict is, or the ground itself.

    void add(const Duel::Result& result, double area);
};

/// "640 m²", "12.4 ha".
std::string areaWords(double squareMetres);

/// Where the unit stands at X,Y. Refuses, by name, a place where it cannot.
Vec3 standingPlace(const Duel& duel, const Vec3& place);

enum class SurveyExtent { OnePlace, WholeMap };

/// A round step that cuts the map into about 250 squares a side for one place, and 64 for all.
double usualStep(const Floors& floors, SurveyExtent extent);

/// Refuses a step at which so many `surveys` would take over ten minutes, and names one at which they would not.
void checkStep(const Duel& duel, double step, SurveyExtent extent, double surveys = 1);

/// "328,584.5", to the millimetre, as --from takes it.
std::string placeWords(const Vec3& place);

} // namespace sightline
