#pragma once

#include "core/data/rules/rules.h"

#include <cstdint>
#include <functional>

namespace sightline {

/// The unit of a number, and the values that make sense for it.
struct Measure {
    std::string_view unit;
    double lowest = 0;
    double highest = 0;
    bool fraction = false; ///< 30 is then most likely a slip for 0.30.
    bool offAtZero = false; ///< A little more than 0 is then no small change.
};

/// One of several named values.
struct Choice {
    std::vector<std::string> names;
    std::size_t current = 0;
    std::function<void(std::size_t)> choose;
};

// A namespace of its own, where its operator hides none of Qt's.
namespace rule_effects {

/// What a rule can change, as bits. The re-run cache, flips and comparisons go by these, and never by a key's name.
enum class Affects : std::uint16_t {
    Nothing = 0,
    Verdict = 1 << 0, ///< How the system that declares the key decides. No other system reads it.
    Camouflage = 1 << 1, ///< A target's own.
    ViewRange = 1 << 2,
    Foliage = 1 << 3, ///< The sum of cover along a ray.
    Cover = 1 << 4, ///< What that sum is then worth.
    Obstacles = 1 << 5, ///< What blocks a ray.
    Geometry = 1 << 6, ///< Where rays start and end.
    Presence = 1 << 7, ///< Who takes part.
    Meters = 1 << 8,
    Linger = 1 << 9, ///< How long a team keeps a target that it has lost.
    Indicator = 1 << 10,
    Guns = 1 << 11, ///< Fire control reads it.
    LaterTicks = 1 << 12, ///< It acts through state that is carried on, so one tick cannot be tried with it changed.
    Everything = 0xFFFF,
};

constexpr Affects operator|(Affects left, Affects right)
{
    return static_cast<Affects>(static_cast<unsigned>(left) | static_cast<unsigned>(right));
}

} // namespace rule_effects

using rule_effects::Affects;

constexpr bool overlap(Affects left, Affects right)
{
    return (static_cast<unsigned>(left) & static_cast<unsigned>(right)) != 0;
}

/// When a rule has something to do. `compare` counts these, and says of a rule with none that it cannot matter, so
/// what is stated here may be too wide but never too narrow.
struct Usage {
    enum class Occasion {
        Always,
        Firing, ///< The target has just fired; likewise the next three.
        Moving,
        Burning,
        Designated,
        AnyCover, ///< A ray passes through foliage, or the target carries cover.
        FoliageOfKind,
        ThinnedFoliage,
        TooMuchFoliage,
        SpotBegins,
        SpotEnds,
        Grenades,
        GunnerInput,
        Shells, ///< Those of gunners, and those that were recorded.
    };
    enum class Role { Either, Observer, Target };

    Occasion occasion = Occasion::Always;
    Role role = Role::Either;
    std::function<bool(const Unit&, const MatchInfo&)> concerns = {}; ///< The unit in that role; null for any.
    std::function<bool(const GunnerInput&)> concernsInput = {};
    FoliageKind foliage = FoliageKind::Bush;

    bool isFor(const Unit& unit, const MatchInfo& info) const { return !concerns || concerns(unit, info); }
};

/// One rule, bound to its value in a rule set.
struct RuleKey {
    using Value = std::variant<double*, int*, bool*, Choice, Formula*, std::vector<IntervalRow>*, std::vector<DragRow>*,
        FormulaText*, VarValue*, std::vector<std::string>*, std::optional<double>*>;

    std::string name;
    Value value;
    Measure measure;
    std::string_view help;
    Affects affects = Affects::Everything;
    Usage usage = {};
    std::string_view system = {}; ///< The only one that reads it; empty where any may.
    bool optional = false; ///< It is listed only where a rule set gives it a value.
    std::string label = {}; ///< Where its name does not read as one.
};

/// Every key, in the order of the manual. The values point into `rules`.
std::vector<RuleKey> keysOf(Rules& rules);

/// Makes room for a new item when `key` is `equipment.NAME.something`.
void declareEquipment(Rules& rules, const std::string& key);

} // namespace sightline
