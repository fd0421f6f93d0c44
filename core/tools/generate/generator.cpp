#include "core/tools/generate/generator.h"

#include "core/data/import/source.h"
#include "core/data/rules/rule_file.h"
#include "core/tools/generate/arena.h"
#include "core/tools/generate/firing_range.h"
#include "core/tools/generate/gunnery.h"
#include "core/tools/generate/night_raid.h"
#include "core/tools/generate/sniping.h"
#include "core/tools/generate/strategy.h"
#include "core/tools/generate/wasteland.h"

namespace sightline {
namespace {

constexpr double kPublishedWakeRadius = 1000;

void checkOptions(const GenerateOptions& options, const Rules& rules)
{
    const bool wasteland = options.scenario == ScenarioKind::Wasteland;
    const int units = *options.units;
    const double duration = *options.duration;
    const int fewest = sheetOf(options.scenario).fewestUnits;
    const int most = sheetOf(options.scenario).mostUnits;
    constexpr double kMostUnitSeconds = 600'000; // About 1 GB of poses.
    constexpr double kMostPairSeconds = 8e6; // About 1 GB of claims.
    if (units < fewest || units > most)
        refuse("the {} scenario takes {} to {} units{}, not {}", nameOf(options.scenario), fewest, most,
            wasteland ? " for each tile" : "", units);
    if (!(duration >= 1 && duration <= kLongestGenerated))
        refuse("the duration must be from 1 to {} seconds, not {}", kLongestGenerated, duration);
    if (units * duration > kMostUnitSeconds)
        refuse("{} units for {} s is too large a match; with that many, the longest is {:.0f} s", units, duration,
            std::floor(kMostUnitSeconds / units));
    const double present = wasteland ? units * (9 + duration / 25) : units;
    if (options.allChecks && present * present * duration > kMostPairSeconds)
        refuse("a match this large has too many checks to claim them all; use fewer units or a shorter duration");
    if (!options.map.empty() && options.map.terrain.empty() && options.map.solids.empty())
        refuse("the map has no terrain and no floor for bots to move on; add a heightmap or a level");
    if (rules.spotting.schedule == ScheduleSource::Recorded)
        refuse("a match that is being generated has no recorded schedule; set spotting.schedule to \"rules\"");
}

std::unique_ptr<Director> setUp(Field& field, const GenerateOptions& options)
{
    switch (options.scenario) {
    case ScenarioKind::Wasteland:
        return std::make_unique<WastelandDirector>(field, *options.units, options.map, options.shader);
    case ScenarioKind::Gunnery: return std::make_unique<RangeDirector>(field, options);
    case ScenarioKind::NightRaid: return std::make_unique<RaidDirector>(field, options);
    case ScenarioKind::Sniper: return std::make_unique<SniperDirector>(field, options);
    case ScenarioKind::Rts: return std::make_unique<StrategyDirector>(field, options);
    default: return setUpArena(field, options);
    }
}

MatchInfo infoFor(const GenerateOptions& options, const Rules& rules)
{
    Match match;
    embedRules(match, rules);
    MatchInfo& info = match.info;
    info.name = fmt::format("Generated {}, seed {}", nameOf(options.scenario), options.seed);
    info.mapName = options.map.empty() ? fmt::format("generated {}", nameOf(options.scenario))
        : options.map.terrain.empty()  ? ""
                                       : options.map.terrain.front().id;
    info.seed = options.seed;
    info.ambientLight = options.scenario == ScenarioKind::NightRaid ? 0.05 : 1;
    info.allClaims = true;
    info.allChecks = options.allChecks;
    if (options.scenario == ScenarioKind::Pve) {
        info.mode = Mode::Pve;
        info.difficulty = Difficulty::Medium;
    }
    return info;
}

} // namespace

const ScenarioSheet& sheetOf(ScenarioKind scenario)
{
    static constexpr std::array<ScenarioSheet, kCountOf<ScenarioKind>> kSheets{
        {{"Two teams among hills, woods and hedges"}, {"Two teams among houses"}, {"Two teams in dense woods"},
            {"A few players against handicapped AI", 600, 20},
            {"One player crosses streamed land; its tanks sleep, wake and patrol", 900, 4, 1, 12},
            {"Gunners on a range: a stale range, an override, tracking through smoke", 60, 6, 2, 60},
            {"Intruders creep through a lamp-lit depot, past guards who look, search and call out", 300, 10, 2, 200,
                "stealth"},
            {"Snipers move from perch to perch round a camp of countersnipers", 300, 6, 2, 100},
            {"Tanks, infantry, aircraft and ships under grid sight, radar and sonar", 180, 100, 2, 4000}}};
    return kSheets[static_cast<std::size_t>(scenario)];
}

Match generate(const GenerateOptions& given, Rules rules, const Progress& progress)
{
    GenerateOptions options = given;
    options.units = given.units.value_or(sheetOf(given.scenario).units);
    options.duration = given.duration.value_or(sheetOf(given.scenario).duration);
    checkOptions(options, rules);
    const bool wasteland = options.scenario == ScenarioKind::Wasteland;
    if (wasteland && rules.world.wakeRadius == 0 && rules.standing["world.wake_radius"] != Standing::Custom) {
        rules.world.wakeRadius = kPublishedWakeRadius;
        rules.standing["world.wake_radius"] = Standing::Published;
        rules.name += " with sleep";
    }

    // Strategy games have their own way of seeing, unless the user has chosen one.
    if (options.scenario == ScenarioKind::Rts && rules.sightModel == rulesOf({}).sightModel
        && rules.standing["sight.model"] != Standing::Custom) {
        const Rules strategy = loadRules("rts-grid");
        rules.sightModel = strategy.sightModel;
        rules = rules.name == kDefaultRules ? strategy : rules;
    }
    Field field(infoFor(options, rules), std::make_shared<Rules>(rules),
        options.scenario >= ScenarioKind::Wasteland ? Vec3{} : arenaOf(options).low);
    const std::unique_ptr<Director> director = setUp(field, options);
    for (const Tick end = field.context().clock().ticks(*options.duration); field.tick() <= end; field.playTick()) {
        report(progress, static_cast<double>(field.tick()) / end);
        director->prepare(field);
        takeHits(field);
        for (Bot& bot : field.bots()) {
            if (bot.alive() && field.isAwake(bot.unit))
                director->play(bot, field);
        }
    }
    Match match = field.finish();
    constexpr double kLongEnoughToMeet = 120;
    if (options.scenario < ScenarioKind::Wasteland && *options.duration >= kLongEnoughToMeet && match.shotCount() == 0)
        match.doubts.push_back({"input", "the teams never met", "cliffs or water may keep them apart"});
    return match;
}

} // namespace sightline
