#pragma once

#include "core/data/match/input_event.h"

/// What the `value` of a gunner's action means. Each function refuses one that does not fit.
namespace sightline {

enum class FcsMode { Auto, Semi, Manual };
constexpr auto namesOf(FcsMode)
{
    return std::array{"auto", "semi", "manual"};
}

/// The main gun's three rounds, and the two machine guns.
enum class Round { Apfsds, Heat, He, Coax, Roof };
constexpr auto namesOf(Round)
{
    return std::array{"apfsds", "heat", "he", "coax", "roof"};
}

constexpr bool isMainGun(Round round)
{
    return round < Round::Coax;
}

enum class LaserWarning { Off, Warn, Automatic };
constexpr auto namesOf(LaserWarning)
{
    return std::array{"off", "warn", "automatic"};
}

FcsMode modeOf(const GunnerInput& input);
Round roundOf(const GunnerInput& input);
LaserWarning warningOf(const GunnerInput& input);
double zoomOf(const GunnerInput& input);
double rangeOf(const GunnerInput& input);
/// Whether a `mark` is the commander's, made along its own bearing and elevation.
bool isCommanders(const GunnerInput& input);

/// Refuses an action that lacks what it needs, or whose value is unknown.
void checkInput(const GunnerInput& input);

} // namespace sightline
