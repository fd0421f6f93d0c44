#pragma once

#include "core/foundation/math/vec.h"
#include "core/foundation/names.h"

#include <cstdint>
#include <map>
#include <variant>

namespace sightline {

/// A unit's place in the order of declaration.
using UnitIndex = std::uint32_t;

constexpr UnitIndex kNoUnit = std::numeric_limits<UnitIndex>::max();

/// JSON that is kept as it was written: fields that we do not know, or whose shape is the game's own.
struct JsonText {
    std::string text;

    friend bool operator==(const JsonText&, const JsonText&) = default;
};

enum class UnitClass { Mbt, Lt, Afv, Td, Spg, Infantry, Aircraft, Ship };
constexpr auto namesOf(UnitClass)
{
    return std::array{"mbt", "lt", "afv", "td", "spg", "infantry", "aircraft", "ship"};
}

/// A soldier or an aircraft that records no turret has none, and points where it faces.
constexpr bool hasTurret(UnitClass unitClass)
{
    return unitClass != UnitClass::Infantry && unitClass != UnitClass::Aircraft;
}

constexpr const char* classWords(UnitClass unitClass)
{
    return unitClass == UnitClass::Infantry ? "a soldier"
        : unitClass == UnitClass::Aircraft  ? "an aircraft"
        : unitClass == UnitClass::Ship      ? "a ship"
                                            : "a vehicle";
}

enum class WeaponKind { Cannon, Atgm, Autocannon };
constexpr auto namesOf(WeaponKind)
{
    return std::array{"cannon", "atgm", "autocannon"};
}

enum class Loader { Auto, Human };
constexpr auto namesOf(Loader)
{
    return std::array{"auto", "human"};
}

struct Weapon {
    WeaponKind kind = WeaponKind::Cannon;
    std::uint16_t magazine = 1;
    Loader loader = Loader::Auto;
    std::optional<double> penalty; ///< Camouflage that one shot costs, in place of the class's.
    JsonText extra;
};

/// A vehicle's size in metres.
template <class Length>
struct DimsOf {
    Length length{};
    Length width{};
    Length hullHeight{};
    Length height{}; ///< Ground to turret roof.
    Length turretLength{};
    Length turretWidth{};
    Length barrel{}; ///< Turret axis to muzzle.

    friend bool operator==(const DimsOf&, const DimsOf&) = default;
};

using Dims = DimsOf<double>;

/// The sizes that a recording states; the rules supply the others by class.
struct StatedDims : DimsOf<std::optional<double>> {
    JsonText extra;

    friend bool operator==(const StatedDims&, const StatedDims&) = default;
};

/// What a log gives a variable; nothing if that is unknown. Only built-in ones take the last three.
using VarValue
    = std::variant<std::monostate, double, bool, std::string, std::vector<std::string>, std::vector<Vec3>, StatedDims>;
using Vars = std::map<std::string, VarValue, std::less<>>;
using Tags = std::vector<std::string>;

inline bool hasTag(const Tags& tags, std::string_view tag)
{
    return std::ranges::any_of(tags, [&](const std::string& own) { return equalsIgnoringCase(own, tag); });
}

/// An item of equipment as a rule file names it: in lower case, with - for a space or a stop.
inline std::string itemNameOf(std::string_view written)
{
    std::string name = lowerAscii(written);
    std::ranges::replace_if(
        name, [](char letter) { return letter == ' ' || letter == '.' || letter == ':' || letter == '/'; }, '-');
    return name;
}

struct Unit {
    std::string id;
    std::string name;
    std::string vehicleType;
    std::string team;
    UnitClass unitClass = UnitClass::Mbt;
    std::optional<double> viewRange;
    std::optional<double> camo;
    std::optional<double> camoMoving; ///< These two give its own penalties, in place of the rules'.
    std::optional<double> camoFiring;
    std::vector<std::string> assumed; ///< Which of "viewRange" and "camo" are typical figures, not the game's.
    std::vector<std::string> equipment;
    Weapon weapon;
    bool ai = false;
    std::string mind;
    double alertness = 1;
    std::optional<double> radarRange;
    std::optional<double> sonarRange;
    StatedDims dims;
    std::vector<Vec3> spotters; ///< Its own points, fixed to the hull; empty for the rules' points.
    std::vector<Vec3> checkPoints;
    std::string dispersionKey; ///< Sixteen hex digits from which its shots scatter; empty for those that its id gives.
    Tags tags;
    Vars vars; ///< Their first values.
    JsonText extra;

    const std::string& label() const { return name.empty() ? id : name; }
    bool carries(std::string_view item) const
    {
        return std::ranges::any_of(equipment,
            [&](const std::string& own) { return own.size() == item.size() && itemNameOf(own) == itemNameOf(item); });
    }
    bool assumes(std::string_view figure) const { return std::ranges::find(assumed, figure) != assumed.end(); }
};

} // namespace sightline
