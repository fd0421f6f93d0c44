#pragma once

#include "core/data/match/clock.h"
#include "core/data/match/unit.h"
#include "core/foundation/math/vec.h"
#include "core/foundation/names.h"

#include <optional>
#include <string>
#include <vector>

namespace sightline {

/// What a doubt leaves open.
enum class Doubted {
    Unit, ///< Everything about it.
    Facing,
    Tilt, ///< Of the hull or the gun.
    Turret,
    Motion,
    Shots,
    Burning,
    Designation,
    Figures, ///< View range and camouflage, and all that equipment can change.
    Light,
    Smoke,
    Obstacle, ///< The map may lack something.
    Map, ///< It may lack something, or have too much.
    Foliage, ///< Whether approximate plants are in the way.
    Team, ///< The unit's team has members that the recording lacks.
    Claims,
    Expectations,
    // Only a studio's formulas read the rest.
    Variables, ///< Until each is next set.
    Look,
    Sounds,
    Tagging,
};
constexpr auto namesOf(Doubted)
{
    return std::array{"unit", "facing", "tilt", "turret", "motion", "shots", "burning", "designation", "figures",
        "light", "smoke", "obstacle", "map", "foliage", "team", "claims", "expectations", "variables", "look", "sounds",
        "tags"};
}

/// What is not known, to follow "we lack".
std::string_view lackWords(Doubted value);

/// One value that a doubt leaves open, for whom and for how long.
struct Touch {
    Doubted value = Doubted::Unit;
    UnitIndex unit = kNoUnit; ///< With none, all units.
    Tick from = 0;
    Tick until = 0; ///< The first tick after it; 0 if it lasts to the end.
    std::vector<Vec3> place = {}; ///< A point, or the ends of a line. With none, everywhere.
    std::optional<double> radius = {}; ///< Round that place.
    std::string name = {}; ///< The one variable, item of equipment or object that it concerns.

    Tick end() const { return until == 0 ? kNever : until; }
    bool isFor(UnitIndex asked) const { return unit == kNoUnit || unit == asked; }
    bool overlaps(Tick first, Tick last) const { return from <= last && first < end(); }

    friend bool operator==(const Touch&, const Touch&) = default;
};

enum class Severity {
    Warning, ///< Some verdicts may hang on it.
    Error, ///< Nearly all do.
};
constexpr auto namesOf(Severity)
{
    return std::array{"warning", "error"};
}

/// Something that was dropped, guessed or does not fit. A verdict that it could reverse is unknown.
struct Doubt {
    std::string kind;
    std::string cause;
    std::string cure = {};
    std::vector<Touch> touches = {}; ///< With none, it bears on no verdict.
    Severity severity = Severity::Warning;
    /// It follows from the match's own records, and is found again on each opening. So it is not stored, and a
    /// mended record cures it.
    bool refound = true;
    UnitIndex unit = kNoUnit; ///< Where to look first.
    std::optional<Tick> tick = {};

    std::string message() const { return cure.empty() ? cause : cause + "; " + cure; }
};

using Doubts = std::vector<Doubt>;

/// One with the same cause takes in its touches, and is not listed twice.
void addDoubt(Doubts& doubts, Doubt doubt);

/// About something that is not in the match's records, and so has to be stored with them.
Doubt storedDoubt(std::string kind, std::string cause, std::string cure = {}, std::vector<Touch> touches = {});

} // namespace sightline
