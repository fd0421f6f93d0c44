#pragma once

#include "core/engine/execution.h"

namespace sightline {

enum class MissPart { Range, Lead, GunLag, Parallax, AimShift, Dispersion, Manoeuvre, ElevationLag, MuzzleVelocity };
constexpr auto namesOf(MissPart)
{
    return std::array{
        "range", "lead", "gunLag", "parallax", "aimShift", "dispersion", "manoeuvre", "elevationLag", "muzzleVelocity"};
}

/// Metres from the target's middle, as the gunner faces it.
struct Offset {
    double right = 0;
    double up = 0;

    double size() const { return length({right, up, 0}); }
    Offset operator-(const Offset& other) const { return {right - other.right, up - other.up}; }
    Offset operator+(const Offset& other) const { return {right + other.right, up + other.up}; }
};

/// Where a shell passed its target, or would have but for what it met first, and why there.
struct Miss {
    Basis view; ///< Forward is from the gun to the target at firing time.
    double distance = 0;
    double seconds = 0; ///< Until it passed.
    Vec3 shell;
    Pose targetPose; ///< At that time.
    bool targetKnown = true; ///< False where its position then is not recorded, and is taken straight on.
    bool onTarget = false;
    Offset whole;
    TableBy<MissPart, Offset> parts; ///< They add up to the whole.

    MissPart largest() const;
};

/// For a shot that was fired and has a target. It begins with a perfect shot and makes it the real one a cause at a
/// time; each part is how far that step moves the shell.
Miss missOf(const Shot& shot, const MatchContext& context);

/// The shell's path to where it landed, or for as long as the match lasted.
std::vector<Vec3> pathOf(const Shot& shot, const MatchContext& context);

} // namespace sightline
