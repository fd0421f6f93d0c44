#include "core/tools/generate/traffic.h"

namespace sightline {

namespace {

/// Of the circle that holds the hull however it turns. Soldiers step aside and aircraft pass over, so they have none.
double berthOf(const Bot& bot, const Field& field)
{
    const UnitStats& stats = field.statsOf(bot.unit);
    return hasTurret(stats.record->unitClass) ? length({stats.body.dims.length, stats.body.dims.width, 0}) / 2 : 0;
}

/// How far the bot, were it at `place`, would be from touching the other.
double gapTo(const Bot& other, const Bot& bot, const Vec3& place, const Field& field)
{
    const double berth = berthOf(other, field);
    return &other == &bot || berth == 0 ? kInfinity
                                        : distance(place, other.vehicle.position()) - berth - berthOf(bot, field);
}

/// Whether the stretch leads into no vehicle. One that leads out of a vehicle does not.
bool isClearOfTraffic(const Segment& leg, const Bot& bot, Field& field)
{
    return std::ranges::none_of(field.bots(), [&](const Bot& other) {
        const Vec3 step = flat(leg.step());
        const double along = dot(other.vehicle.position() - leg.from, step);
        return along > 0 && gapTo(other, bot, leg.from + step * std::min(1.0, along / dot(step, step)), field) < 0;
    });
}

/// Aside, a little way past what blocks it, and on to the goal. Empty if there is no such way on the navigation mesh.
std::vector<Vec3> wayRound(const Bot& blocker, Bot& bot, Field& field)
{
    const Vec3 from = bot.vehicle.position();
    const Vec3 goal = bot.vehicle.goal();
    const double room = berthOf(bot, field) + berthOf(blocker, field);
    if (groundDistance(goal, blocker.vehicle.position()) < 2 * room)
        return {};
    const Basis toward = basisOf({bearingOf(blocker.vehicle.position() - from), 0, 0});
    for (const double side : {1.4, -1.4, 2.6, -2.6}) {
        const Vec3 aside = from + toward(Vec3{side * room, -0.1 * room, 0});
        std::vector<Vec3> way;
        for (const Vec3& to : {aside, aside + toward.forward * (2 * room), goal}) {
            const std::vector<Vec3> leg = field.route(way.empty() ? from : way.back(), to);
            if (leg.empty()
                || (to != goal
                    && groundDistance(leg.back(), to)
                        > (field.level() != nullptr ? field.level()->grid().squares().side : 1))) {
                way.clear();
                break;
            }
            way.insert(way.end(), leg.begin() + (way.empty() ? 0 : 1), leg.end());
        }
        const auto first
            = std::ranges::find_if(way, [&](const Vec3& corner) { return groundDistance(corner, from) > 0.1; });
        if (first != way.end() && isClearOfTraffic({from, *first}, bot, field))
            return {first, way.end()};
    }
    return {};
}

} // namespace

void driveInTraffic(Bot& bot, Field& field, bool halting)
{
    constexpr double kFastestClosing = 50; // Metres a second.
    constexpr double kLongestUnwatched = 1; // Vehicles can also appear.
    const double seconds = field.context().clock().seconds(1);
    const Pose before = bot.vehicle.pose();
    bot.vehicle.drive(seconds, halting, field.world());
    const Vec3 after = bot.vehicle.position();
    if (after == before.position || field.tick() < bot.clearUntil || berthOf(bot, field) == 0)
        return;
    double least = kInfinity;
    for (const Bot& other : field.bots()) {
        const double gap = gapTo(other, bot, after, field);
        least = std::min(least, gap);
        if (gap >= 0 || gap >= gapTo(other, bot, before.position, field))
            continue;
        bot.vehicle.stopAt(before);
        return bot.vehicle.follow(wayRound(other, bot, field));
    }
    bot.clearUntil = field.after(std::clamp(least / kFastestClosing - seconds, 0.0, kLongestUnwatched));
}

} // namespace sightline
