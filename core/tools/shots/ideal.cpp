#include "core/tools/shots/ideal.h"

#include "core/tools/shots/shot_report.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

/// The gun's own round; without gunner input, the shooter's nearest recorded shell; else the round that a gun starts
/// with.
Ballistics shellOf(const Execution& execution, const Snapshot& snapshot, UnitIndex shooter, std::string& source)
{
    const Gun& gun = snapshot.fireControl.guns()[shooter];
    if (!gun.manned && std::ranges::count(execution.timeline().shots(), shooter, &Shot::shooter) > 0) {
        const Shot& shot = nearestShot(execution, shooter, snapshot.tick);
        source = "its shell at " + execution.match().clock().format(shot.tick);
        return shot.ballistics(execution.rules());
    }
    source = fmt::format("{}{}", roundWords(gun.round), gun.manned ? "" : ", assumed");
    return {execution.rules(), gun.round};
}

std::string pointingWords(const IdealLay& lay)
{
    if (!lay.gunBearing)
        return "Where its gun pointed is not recorded.";
    const auto off = [&](double degrees, const char* positive, const char* negative) {
        const std::string there = std::abs(degrees) < 20
            ? fmt::format(" ({} at the target)", metres(std::abs(degrees) * kRadiansPerDegree * lay.distance))
            : "";
        return fmt::format("{:.2f}° {}{}", std::abs(degrees), degrees >= 0 ? positive : negative, there);
    };
    return fmt::format("Its gun pointed {}{}.", off(turnBetween(lay.ideal.bearing, *lay.gunBearing), "right", "left"),
        lay.gunElevation ? " and " + off(*lay.gunElevation - lay.ideal.elevation, "high", "low")
                         : "; its elevation is not recorded");
}

} // namespace

std::optional<IdealLay> idealLayOf(
    const Execution& execution, const Snapshot& snapshot, UnitIndex shooter, UnitIndex target)
{
    if (shooter == target || !snapshot.unitStates[shooter].placed || !snapshot.unitStates[target].placed)
        return std::nullopt;
    const MatchContext& context = execution.context();
    const Pose& pose = snapshot.unitStates[shooter].pose;
    const PlacedBody placed(snapshot.stats(context, shooter).body, pose);
    const Vec3 way = middleOf(snapshot.stats(context, target).body, snapshot.unitStates[target].pose) - placed.gunPivot;
    const auto earlier = context.match->tracks[target].poseAt(snapshot.tick - 1);
    const auto now = context.match->tracks[target].poseAt(snapshot.tick);
    const Vec3 velocity = earlier && now ? (now->position - earlier->position) * context.clock().tickRate : Vec3{};

    IdealLay lay;
    const Ballistics ballistics = shellOf(execution, snapshot, shooter, lay.shell);
    lay.pivot = placed.gunPivot;
    lay.distance = length(way);
    lay.speed = ballistics.speed();
    lay.solution = solve({lay.pivot, lay.pivot, normalized(way), lay.distance, velocity}, ballistics);
    lay.ideal = {bearingOf(lay.solution.direction), elevationOf(lay.solution.direction)};
    if (pose.turret)
        lay.gunBearing = bearingOf(placed.gun.forward);
    if (pose.turret && pose.gun)
        lay.gunElevation = elevationOf(placed.gun.forward);
    lay.summary = fmt::format("To hit {} at {} with a shell of {:.0f} m/s ({}), {} needs bearing {:.2f}° and elevation "
                              "{:.2f}°, with {} of lead for {} of flight. {}",
        context.label(target), metres(lay.distance), lay.speed, lay.shell, context.label(shooter), lay.ideal.bearing,
        lay.ideal.elevation, metres(length(lay.solution.lead)), secondsText(lay.solution.seconds), pointingWords(lay));
    return lay;
}

Json toJson(const IdealLay& lay)
{
    return {{"summary", lay.summary}, {"distance", lay.distance}, {"speed", lay.speed}, {"bearing", lay.ideal.bearing},
        {"elevation", lay.ideal.elevation}, {"lead", length(lay.solution.lead)}, {"timeOfFlight", lay.solution.seconds},
        {"gunBearing", orNull(lay.gunBearing)}, {"gunElevation", orNull(lay.gunElevation)}};
}

} // namespace sightline
