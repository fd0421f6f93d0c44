#include "core/world/fire_control/shot.h"

namespace sightline {

void Shot::meanFor(UnitIndex unit, const Battlefield& field)
{
    target = unit;
    if (unit == kNoUnit)
        return;
    targetConduct = field.unitStates[unit];
    targetPose = field.unitStates[unit].pose;
    targetVelocity = field.velocityOf(unit);
}

Shell::Shell(const Shot& shot, const Battlefield& field)
    : shooter(shot.shooter)
    , number(shot.number)
    , round(shot.gun ? std::optional(shot.gun->round) : std::nullopt)
    , gravity(shot.gravity)
    , flight(shot.flight)
    , fired(shot.tick)
    , floor(std::min(field.surroundings.world.lowest(), shot.flight.position.z))
{
    for (const UnitState& state : field.unitStates)
        floor = state.placed ? std::min(floor, state.pose.position.z) : floor;
    constexpr double kMargin = 50;
    floor -= kMargin;
}

std::optional<Landing> Shell::fly(const Battlefield& field)
{
    const Ballistics ballistics = round ? Ballistics(field.rules(), *round) : Ballistics(0, gravity);
    const double flown = field.match.clock().seconds(field.tick() - 1 - fired);
    const double tickSeconds = field.tickSeconds();
    const int steps = std::max(1, static_cast<int>(std::ceil(tickSeconds / Ballistics::kStep - kTolerance)));
    for (int step = 0; step < steps; ++step) {
        const Flight next = ballistics.after(flight, tickSeconds / steps);
        const Segment ray{flight.position, next.position};
        const Span during{static_cast<double>(step) / steps, static_cast<double>(step + 1) / steps};
        Strike strike;
        field.strikeVehicles(ray, shooter, during, strike);
        const RayQuery query{ray, field.tick(), Channel::Shell};
        const World& world = field.surroundings.world;
        const Trace trace = world.isSurelyOpen(query, uncertain ? Uncertainty::Ignored : Uncertainty::Counts)
            ? Trace{}
            : world.trace(query);
        if (trace.blocker)
            strike.keepNearer(surfaceOf(*trace.blocker), trace.blocker->share);
        field.strikeWater(ray, strike);
        uncertain = uncertain || (trace.doubt && trace.doubt->share <= strike.share);
        if (strike.surface.kind != Surface::Kind::Nothing)
            return Landing{shooter, number, field.tick(), flown + tickSeconds * (step + strike.share) / steps,
                ray.at(strike.share), strike.surface, uncertain};
        flight = next;
    }
    if (flight.position.z < floor || flown + tickSeconds >= field.rules().ballistics.longestFlight)
        return Landing{shooter, number, field.tick(), flown + tickSeconds, flight.position, {}, uncertain};
    return std::nullopt;
}

} // namespace sightline
