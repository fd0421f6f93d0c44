#pragma once

#include "core/data/match/clock.h"
#include "core/data/match/unit.h"

#include <variant>

/// The timed inputs of a match, other than poses.
namespace sightline {

struct Fire {
    UnitIndex unit = kNoUnit;
    std::optional<Vec3> origin;
    std::optional<Vec3> velocity;
    std::optional<double> gravity = {}; ///< In place of the rules', for a game whose shells each have their own.
    std::vector<std::string> assumed = {}; ///< Which fields are inferred, and not the game's own word.
};

struct Destroyed {
    UnitIndex unit = kNoUnit;
    UnitIndex by = kNoUnit;
    std::vector<std::string> assumed = {};
};

/// The unit took damage from a shot.
struct Hit {
    UnitIndex unit = kNoUnit;
    UnitIndex by = kNoUnit;
};

struct Burning {
    UnitIndex unit = kNoUnit;
    bool on = true;
};

struct LampSwitch {
    std::string lamp;
    bool on = true;
};

/// The recorder lost everything up to, not including, `until`.
struct Gap {
    Tick until = 0;
};

struct Designate {
    UnitIndex unit = kNoUnit;
    UnitIndex target = kNoUnit;
};

struct Smoke {
    Vec3 center;
    double radius = 0;
    double duration = 0;
    Tags tags = {};

    friend bool operator==(const Smoke&, const Smoke&) = default;
};

struct Remove {
    std::string object;
};

enum class DamagedPart { Sight, Gunner, Loader };
constexpr auto namesOf(DamagedPart)
{
    return std::array{"sight", "gunner", "loader"};
}

struct Damage {
    UnitIndex unit = kNoUnit;
    DamagedPart part = DamagedPart::Sight;
};

enum class GunnerAction {
    Aim,
    Nudge,
    Mode,
    Ammo,
    Zoom,
    Warning,
    Lase,
    Mark,
    Next,
    Previous,
    Clear,
    Trigger,
    Smoke,
    Range
};
constexpr auto namesOf(GunnerAction)
{
    return std::array{"aim", "nudge", "mode", "ammo", "zoom", "warning", "lase", "mark", "next", "previous", "clear",
        "trigger", "smoke", "range"};
}

struct GunnerInput {
    UnitIndex unit = kNoUnit;
    GunnerAction action = GunnerAction::Aim;
    std::optional<double> bearing;
    std::optional<double> elevation;
    std::optional<double> dx;
    std::optional<double> dy;
    JsonText value;
};

struct SetVars {
    UnitIndex unit = kNoUnit; ///< With none, the world's.
    Vars vars;
};

/// Where a box solid or foliage is on this tick. What is left out stays as it was.
struct Move {
    std::string object;
    std::optional<Vec3> center;
    std::optional<double> yaw;
};

struct Sound {
    UnitIndex unit = kNoUnit;
    double loudness = 0;
};

/// A destroyed unit lives again at its next pose.
struct Spawn {
    UnitIndex unit = kNoUnit;
};

/// One team is shown whatever another is.
struct Share {
    std::string from;
    std::string to;
    bool on = true;
};

struct InputEvent {
    using What = std::variant<Fire, Destroyed, Burning, LampSwitch, Gap, Designate, Smoke, Remove, Damage, GunnerInput,
        Hit, SetVars, Move, Sound, Spawn, Share>;

    /// The `type` of each alternative in a match log.
    static constexpr std::array kTypes{"fire", "destroyed", "burning", "switch", "gap", "designate", "smoke", "remove",
        "damage", "gunner", "hit", "set", "move", "sound", "spawn", "share"};

    /// Logs of format 1 were free to give these names to records of their own.
    static bool isAddedType(std::string_view type)
    {
        return std::find(std::ranges::find(kTypes, std::string_view("set")), kTypes.end(), type) != kTypes.end();
    }

    Tick tick = 0;
    What what;
    JsonText extra = {};

    std::string_view type() const { return kTypes[what.index()]; }

    /// The id of the part of the map that it concerns; empty for any other event.
    std::string_view object() const
    {
        if (const auto* remove = as<Remove>())
            return remove->object;
        if (const auto* move = as<Move>())
            return move->object;
        return as<LampSwitch>() != nullptr ? std::string_view(as<LampSwitch>()->lamp) : std::string_view();
    }

    template <class Kind>
    const Kind* as() const
    {
        return std::get_if<Kind>(&what);
    }
};

} // namespace sightline
