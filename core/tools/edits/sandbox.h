#pragma once

#include "core/tools/edits/match_edit.h"
#include "core/world/state/tick_state.h"

namespace sightline {

/// A unit or a part of the map, by its id.
struct Thing {
    enum class Kind { Unit, Solid, Foliage, Lamp };

    Kind kind = Kind::Unit;
    std::string id;

    friend auto operator<=>(const Thing&, const Thing&) = default;
};

/// What a user has changed by hand. It is laid over a match and never written into the recording.
struct Alterations {
    struct Change {
        double east = 0;
        double north = 0;
        double turn = 0; ///< Degrees clockwise.
        double turret = 0;
        double width = 1; ///< Factors. A lamp's are of its radius, and of its height over the ground.
        double height = 1;
        std::optional<double> viewRange = {};
        std::optional<double> camo = {};
        bool removed = false;

        friend bool operator==(const Change&, const Change&) = default;
    };

    struct Addition {
        Thing thing;
        Vec3 place; ///< On the ground.
        FoliageKind plant = FoliageKind::Bush;
        std::shared_ptr<const Unit> unit = {};
        double yaw = 0;

        friend bool operator==(const Addition&, const Addition&) = default;
    };

    std::map<Thing, Change> changes = {};
    std::vector<Addition> additions = {};

    /// Its unit's id, or nothing for the world, and its name. Other rules and another recording number both anew.
    using VariableKey = std::pair<std::string, std::string>;
    std::map<VariableKey, VarValue> variables = {};

    bool empty() const { return changes.empty() && additions.empty() && variables.empty(); }
    bool touches(const Thing& thing) const
    {
        return changes.contains(thing) || std::ranges::count(additions, thing, &Addition::thing) > 0;
    }
    Change changeOf(const Thing& thing) const { return changes.contains(thing) ? changes.at(thing) : Change{}; }

    /// The same without what concerns units.
    Alterations ofTheMap() const;

    friend bool operator==(const Alterations&, const Alterations&) = default;
};

/// The whole match with them. A unit's whole path is moved. `context` has room for the units that are added.
Match alteredMatch(const MatchContext& context, const Alterations& alterations);

/// The same to be played, and marked as altered.
MatchContext markedAltered(const MatchContext& context, const Alterations& alterations);

/// Alters one moment, which is quick, and gives its context. That match has no paths, so it serves single checks only.
MatchContext alterMoment(TickState& now, const MatchContext& context, const Alterations& alterations);

/// Round all that has that id, on that tick; empty if there is nothing.
Bounds boundsOf(const Thing& thing, const MatchContext& context, const TickState& now);

/// The object that a ray from the viewer meets first, and where along it. A lamp counts as `lampSize` across.
std::optional<std::pair<Thing, double>> objectOn(
    const Segment& ray, const MatchContext& context, Tick tick, double lampSize);

} // namespace sightline
