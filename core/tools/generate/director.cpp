#include "core/tools/generate/director.h"

#include "core/tools/generate/gunnery.h"
#include "core/tools/generate/traffic.h"

namespace sightline {
namespace {

bool startErrand(Bot& bot, Field& field, const Errand& errand)
{
    constexpr double kShortestErrand = 10;
    std::vector<Vec3> way = field.route(bot.vehicle.position(), errand.goal);
    if (way.empty() || groundDistance(way.back(), bot.vehicle.position()) < kShortestErrand)
        return false;
    setOut(bot, field, errand, std::move(way));
    return true;
}

/// Where nothing that the director wishes can be reached, a short drive in any direction keeps the bot moving.
void findErrand(Bot& bot, Field& field, Director& director)
{
    constexpr int kTries = 6;
    for (int attempt = 0; attempt < kTries; ++attempt) {
        if (startErrand(bot, field, director.nextErrand(bot, field)))
            return;
    }
    for (int attempt = 0; attempt < kTries; ++attempt) {
        const Vec3 way = directionOf(bot.random.between(0, 360));
        if (startErrand(bot, field, {"look for a way", bot.vehicle.position() + way * bot.random.between(20, 120)}))
            return;
    }
    bot.restsUntil = field.after(1);
}

void escapeUnderSmoke(Bot& bot, Field& field)
{
    constexpr double kSmokeChance = 0.3;
    if (bot.smokeLeft == 0 || !field.knowledge().indicatorLit(bot.unit) || !bot.random.chance(kSmokeChance))
        return;
    --bot.smokeLeft;
    const Vec3 center = bot.vehicle.position() + bot.gaze * 16;
    field.happen(Smoke{{std::round(center.x), std::round(center.y), std::round(bot.vehicle.position().z + 2)}, 13, 15});
    startErrand(bot, field, {"escape under smoke", bot.vehicle.position() - bot.gaze * 70, 6, false, false});
}

void lookAround(Bot& bot, Field& field)
{
    if (!bot.vehicle.arrived()) {
        bot.gaze = basisOf(bot.vehicle.pose().hull).forward;
    } else if (field.tick() >= bot.gazesUntil) {
        bot.gaze = directionOf(bearingOf(bot.front) + bot.random.between(-60, 60));
        bot.gazesUntil = field.after(bot.random.between(3, 7));
    }
    look(bot, field, bot.gaze);
}

} // namespace

void setOut(Bot& bot, Field& field, const Errand& errand, std::vector<Vec3> way)
{
    Guide guide;
    guide.layer = "path";
    guide.label = errand.label;
    guide.unit = bot.unit;
    for (const Vec3& corner : way) {
        const Vec3 point{std::round(corner.x), std::round(corner.y),
            std::ceil(std::fmax(field.world().groundAt(corner.x, corner.y).value_or(corner.z), -1e4))};
        if (guide.position)
            guide.lines.insert(guide.lines.end(), {*guide.position, point});
        guide.position = point;
    }
    field.endGuide(bot.pathGuide);
    bot.pathGuide = field.addGuide(std::move(guide));
    bot.errand = errand;
    bot.restsUntil = kNever;
    bot.vehicle.follow(std::move(way));
}

void Director::play(Bot& bot, Field& field)
{
    const double seconds = field.context().clock().seconds(1);
    if (std::exchange(bot.wasHit, false))
        escapeUnderSmoke(bot, field);
    burn(bot, field, seconds);
    if (!bot.alive())
        return;
    if (bot.vehicle.arrived() && bot.restsUntil == kNever)
        bot.restsUntil = field.after(bot.errand.restSeconds);
    if (field.tick() >= bot.restsUntil)
        findErrand(bot, field, *this);
    driveInTraffic(bot, field, field.tick() < bot.haltsUntil);
    if (!fight(bot, field, *this))
        lookAround(bot, field);
}

} // namespace sightline
