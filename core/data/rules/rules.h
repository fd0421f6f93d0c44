#pragma once

#include "core/data/match/match.h"
#include "core/data/rules/fire_control_rules.h"
#include "core/data/rules/formula.h"
#include "core/data/rules/program.h"
#include "core/data/rules/stealth_rules.h"

#include <any>
#include <filesystem>
#include <map>
#include <typeindex>

/// A rule set as the engine reads it. keysOf gives every member's key, unit, range and meaning;
/// the presets give the values.
namespace sightline {

enum class SpotterUse { All, Alternate };
constexpr auto namesOf(SpotterUse)
{
    return std::array{"all", "alternate"};
}

enum class IntervalShape { Linear, Steps };
constexpr auto namesOf(IntervalShape)
{
    return std::array{"linear", "steps"};
}

enum class ScheduleSource { Rules, Recorded };
constexpr auto namesOf(ScheduleSource)
{
    return std::array{"rules", "recorded"};
}

enum class InsideSolid { Block, Ignore };
constexpr auto namesOf(InsideSolid)
{
    return std::array{"block", "ignore"};
}

enum class UnderGround { Block, Ignore };

constexpr auto namesOf(UnderGround)
{
    return std::array{"block", "ignore"};
}

enum class PointLayout { Corners, Faces };
constexpr auto namesOf(PointLayout)
{
    return std::array{"corners", "faces"};
}

struct IntervalRow {
    double distance = 0;
    double seconds = 0;
};

struct SpottingRules {
    double proximity = 0;
    Formula distance;
    double maxDistance = 0;
    double highestViewRange = 0;
    PointLayout points{};
    SpotterUse spotters{};
    InsideSolid insideSolid{};
    UnderGround underGround{};
    double coneAngle = 0;
    double coneFactor = 0;
    std::vector<IntervalRow> intervals;
    IntervalShape intervalShape{};
    ScheduleSource schedule{};
    double linger = 0;
    double fade = 0;
};

enum class PastLimit { Block, Ignore, Unlimited };
constexpr auto namesOf(PastLimit)
{
    return std::array{"block", "ignore", "unlimited"};
}

enum class WhenFiring { Weaken, Strongest };
constexpr auto namesOf(WhenFiring)
{
    return std::array{"weaken", "strongest"};
}

struct FoliageRules {
    TableBy<FoliageKind, double> value;
    double cap = 0;
    double nearRadius = 0;
    int maxObjects = 0;
    PastLimit pastLimit{};
    double firingLoss = 0;
    WhenFiring whenFiring{};

    friend bool operator==(const FoliageRules&, const FoliageRules&) = default;
};

enum class Penalties { Subtract, Scale };
constexpr auto namesOf(Penalties)
{
    return std::array{"subtract", "scale"};
}

struct CamouflageRules {
    Penalties penalties{};
    double floor = 0;
    double cap = 0;
    double burning = 0;
    double designation = 0;
    double designationTime = 0;
};

enum class ShotStrings { Gradual, SecondZeroes, Flat };
constexpr auto namesOf(ShotStrings)
{
    return std::array{"gradual", "second-zeroes", "flat"};
}

struct FiringRules {
    double window = 0;
    ShotStrings strings{};
    int smallestMagazine = 0;
    double magazineKnee = 0;
    double autocannonPenalty = 0;
};

struct MovementRules {
    double penalty = 0;
    double fullSpeed = 0;
    double ramp = 0;
    double stillSpeed = 0;
    double speedWindow = 0;
};

struct IndicatorRules {
    double delay = 0;
    int coverDirections = 0;
    double coverRadius = 0;
};

struct WorldRules {
    double wakeRadius = 0;
    double fightChance = 0;
    double earthRadius = 0;
};

struct Handicap {
    double camouflage = 0;
    double viewRange = 0;
};

struct PveRules {
    double distanceFactor = 0;
    TableBy<Difficulty, Handicap> handicap;
};

struct ClassRules {
    double camouflage = 0;
    double viewRange = 0;
    double firingPenalty = 0;
    double atgmPenalty = 0;
    double freeSpeed = 0;
    double typicalViewRange = 0;
    double typicalCamo = 0;
    Dims dims;
};

enum class When { Always, Still, Moving };
constexpr auto namesOf(When)
{
    return std::array{"always", "still", "moving"};
}

struct Equipment {
    When when = When::Always;
    double camouflage = 0;
    double viewRange = 0;
    double portableCover = 0;
    double thermal = 0;
    double meterFactor = 1;
    bool instantIndicator = false;

    bool applies(bool still) const { return when == When::Always || (when == When::Still) == still; }
};

/// Whether a value is a game's published figure, our guess, or the user's own.
enum class Standing { Published, Assumed, Custom };
constexpr auto namesOf(Standing)
{
    return std::array{"published", "assumed", "custom"};
}

struct Rules {
    std::string name;
    std::string description;
    std::string origin; ///< The preset or the file that they were read from; empty for a recording's own.
    std::string parent; ///< What that extends.
    std::vector<std::filesystem::path> files; ///< Every file that they were read from.
    std::string sightModel; ///< Only the list of systems, and the system that it names, read this.
    SpottingRules spotting;
    FoliageRules foliage;
    CamouflageRules camouflage;
    FiringRules firing;
    MovementRules movement;
    IndicatorRules indicator;
    WorldRules world;
    PveRules pve;
    StealthRules stealth;
    SniperRules sniper;
    FcsRules fcs;
    LaserRules laser;
    GrenadeRules grenades;
    LoadingRules loading;
    BallisticsRules ballistics;
    TableBy<Round, RoundRules> rounds;
    TableBy<UnitClass, ClassRules> classes;
    std::map<std::string, Equipment> equipment;
    StudioRules studio;
    std::map<std::type_index, std::any> ownTables;
    std::map<std::string, Standing> standing; ///< By key, for every key that was given a value.

    const Program& program() const { return *studio.program; }

    /// A table that only one sight system reads, by its type.
    template <class Table>
    Table& own()
    {
        return std::any_cast<Table&>(ownTables.try_emplace(typeid(Table), Table{}).first->second);
    }

    template <class Table>
    const Table& own() const
    {
        return std::any_cast<const Table&>(ownTables.at(typeid(Table)));
    }

    /// The formula, capped, and scaled in PvE.
    double spottingDistance(double viewRange, double camo, Mode mode) const
    {
        const double capped = std::min(spotting.distance(viewRange, camo), spotting.maxDistance);
        return mode == Mode::Pve ? capped * pve.distanceFactor : capped;
    }

    /// In seconds, between two checks of a pair; and from a target's being lost to its being hidden.
    double longestInterval() const;
    double longestAfterglow() const;

    /// The items that the unit carries and these rules know, each once, in the order of their names.
    std::vector<Equipment> equipmentOf(const Unit& unit) const
    {
        std::vector<Equipment> carried;
        for (const auto& [itemName, item] : equipment) {
            if (unit.carries(itemName))
                carried.push_back(item);
        }
        return carried;
    }

    bool isAssumed(const std::string& key) const
    {
        const auto found = standing.find(key);
        return found != standing.end() && found->second == Standing::Assumed;
    }
};

} // namespace sightline
