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
};

struct Destroyed {
    UnitIndex unit = kNoUnit;
    UnitIndex by = kNoUnit;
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

enum class GunnerAction { Aim, Nudge, Mode, Ammo, Zoom, Warning, Lase, Mark, Next, Previous, Clear, Trigger, Smoke };
constexpr auto namesOf(GunnerAction)
{
    return std::array{"aim", "nudge", "mode", "ammo", "zoom", "warning", "lase", "mark", "next", "previous", "clear",
        "trigger", "smoke"};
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

struct InputEvent {
    using What
        = std::variant<Fire, Destroyed, Burning, LampSwitch, Gap, Designate, Smoke, Remove, Damage, GunnerInput, Hit>;

    /// The `type` of each alternative in a match log.
    static constexpr std::array kTypes{
        "fire", "destroyed", "burning", "switch", "gap", "designate", "smoke", "remove", "damage", "gunner", "hit"};

    Tick tick = 0;
    What what;
    JsonText extra = {};

    std::string_view type() const { return kTypes[what.index()]; }

    template <class Kind>
    const Kind* as() const
    {
        return std::get_if<Kind>(&what);
    }
};

} // namespace sightline
