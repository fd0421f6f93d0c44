#include "core/data/import/source.h"
#include "core/data/replay/log.h"
#include "core/data/replay/slr.h"
#include "core/data/rules/rule_file.h"
#include "core/foundation/math/random.h"
#include "core/tools/compare/comparison.h"
#include "core/tools/edits/scene.h"
#include "core/tools/generate/generator.h"
#include "core/tools/validate/validate.h"
#include "tests/bench/baseline.h"
#include "tests/bench/measure.h"
#include "tests/support/meshes.h"

#include <fmt/ranges.h>
#include <tbb/task_arena.h>

#include <fstream>
#include <sstream>

namespace sightline {
namespace {

constexpr int kRuns = 5;

MatchContext stageOfFile(const Path& file)
{
    Source source;
    source.file = file;
    const auto [match, rules] = load(source);
    return {match, rules};
}

/// The 99th percentile.
double slowSeek(const Execution& execution)
{
    const MatchContext& context = execution.context();
    Random random(1);
    std::vector<double> times;
    while (times.size() < 1000) {
        const Question question{static_cast<Tick>(random.below(context.match->end)),
            random.oneOf(context.declaredTeams()->members[0]), random.oneOf(context.declaredTeams()->members[1])};
        times.push_back(secondsFor([&] { explain(execution, question); }));
    }
    std::ranges::sort(times);
    return times[989];
}

/// How many of the baseline's verdicts are not ours.
std::string disagreements(const Timeline& ours, const Timeline& theirs, UnitIndex units)
{
    std::size_t differing = 0;
    for (UnitIndex observer = 0; observer < units; ++observer) {
        for (UnitIndex target = 0; target < units; ++target) {
            const auto other = theirs.checks(observer, target);
            for (std::size_t index = 0; const auto& [tick, outcome] : ours.checks(observer, target))
                differing += other[index++].value != outcome ? 1 : 0;
        }
    }
    return fmt::format("{} of {}", differing, ours.checkCount());
}

double bytesForEachPose(Match match)
{
    match.map = {};
    match.claims.clear();
    std::ostringstream stream;
    writeReplay(stream, match);
    return static_cast<double>(stream.tellp()) / static_cast<double>(match.poseCount());
}

/// A row for each measure, and a column for each match.
class EngineTable {
public:
    void add(const Path& file)
    {
        put("", file.stem().string());
        const MatchContext context = stageOfFile(file);
        const Baseline baseline(context);
        double plain = kInfinity;
        int packetSize = 0;
        for (const int size : Baseline::kPacketSizes) {
            if (const double seconds = fastestOf(2, [&] { baseline.run(size); }); seconds < plain)
                std::tie(plain, packetSize) = std::pair(seconds, size);
        }
        double one = kInfinity;
        double everyCheck = kInfinity;
        for (int run = 0; run < kRuns; ++run) {
            plain = std::min(plain, secondsFor([&] { baseline.run(packetSize); }));
            one = std::min(one, secondsFor([&] { Execution(context, {1, {}, Purpose::Events}); }));
            everyCheck = std::min(everyCheck, secondsFor([&] { Execution(context, {1, {}, Purpose::Listing}); }));
        }
        m_seconds[file] = one;
        const Execution execution(context, {1, {}, Purpose::Browsing});
        put("baseline", fmt::format("{:.0f} ms, {} at once", plain * 1000, packetSize));
        put("its verdicts that differ",
            disagreements(execution.timeline(), baseline.run(packetSize, true), context.unitCount()));
        putRatio("re-execution", plain / one);
        putRatio("the most that it could be, were rays free", plain / fastestOf(3, [&] { baseline.run(0); }));
        putRatio("the same, deciding and keeping every check", plain / everyCheck);
        putRatio("the same, keeping keyframes and the re-run cache",
            plain / fastestOf(3, [&] { Execution(context, {1, {}, Purpose::Browsing}); }));
        putRatio("its checks alone", checksAlone(execution, baseline, packetSize));
        putRatio("file to timeline", tbb::task_arena(1).execute([&] {
            return fastestOf(3, [&] { Baseline(stageOfFile(file)).run(packetSize); })
                / fastestOf(3, [&] { Execution(stageOfFile(file), {1, {}, Purpose::Events}); });
        }));
        for (const auto& [name, key, value] : {std::array{"re-run, camouflage +0.05", "class.mbt.camouflage", "0.05"},
                 {"re-run, view range +10 %", "class.mbt.view_range", "0.1"},
                 {"re-run, a bush's cover", "foliage.bush", "0.25"}}) {
            const MatchContext edited = contextUnder(context, withValue(*context.rules, key, value));
            putRatio(name, plain / fastestOf(kRuns, [&] { Execution(edited, {1}, &execution); }));
        }
        const Cost command = costOf("sightline events --threads 2 " + file.string());
        putRatio("`events`, two threads against one",
            costOf("sightline events --threads 1 " + file.string()).seconds / command.seconds);
        put("seek and explain, 99th percentile", fmt::format("{:.2f} %", slowSeek(execution) / plain * 100));
        put("peak memory of `events`", fmt::format("{:.0f} MB", command.megabytes));
        put("bytes a pose", fmt::format("{:.2f}", bytesForEachPose(*context.match)));
    }

    /// After both have had the file.
    void addCostOfGunners(const Path& file, const EngineTable& without)
    {
        putRatio("time against the same without gunners", m_seconds.at(file) / without.m_seconds.at(file));
    }

    void print() const
    {
        for (const std::vector<std::string>& row : m_rows) {
            fmt::print("| {} |\n", fmt::join(row, " | "));
            if (&row == &m_rows.front())
                fmt::print("|{}|\n", fmt::join(std::vector<std::string>(row.size(), "---"), "|"));
        }
        fmt::print("\n");
    }

private:
    static double checksAlone(const Execution& execution, const Baseline& baseline, int packetSize)
    {
        std::vector<TickState> moments;
        std::vector<TickVerdicts> verdicts;
        std::vector<std::any> schedules;
        execution.sweep(0, execution.match().end, [&](const TickState& moment) {
            scheduleTick(schedules, moments.emplace_back(moment), execution.context(), execution.systems(),
                verdicts.emplace_back());
        });
        const auto timed = [&](const auto& decider) {
            return fastestOf(3, [&] {
                for (const TickState& moment : moments) {
                    for (DueCheck& due : verdicts[moment.tick].checks)
                        due.verdict.outcome = decider(
                            checkOf(Pairing::of(execution.context(), moment, due.observer, due.target, due.turn)),
                            due.distance);
                }
            });
        };
        const double furthest = execution.sight().furthestSight(execution.context());
        return timed([&](const Check& check, double distance) {
            return atMost(distance, furthest) ? baseline.decide(check, distance, packetSize).outcome : Outcome::Failed;
        }) / timed([](const Check& check, double distance) { return verdictOf(check, distance).outcome; });
    }

    void put(const std::string& measure, std::string cell)
    {
        const auto row = std::ranges::find(m_rows, measure, [](const auto& cells) { return cells.front(); });
        (row != m_rows.end() ? *row : m_rows.emplace_back(1, measure)).push_back(std::move(cell));
    }
    void putRatio(const std::string& measure, double ratio) { put(measure, fmt::format("{:.1f}×", ratio)); }

    std::vector<std::vector<std::string>> m_rows;
    std::map<Path, double> m_seconds;
};

/// As a server that does not record its gunners would write it: turret angles, shots and smoke, but no inputs.
Match withoutGunners(const MatchContext& context)
{
    Match match = *context.match;
    std::erase_if(
        match.inputEvents, [](const InputEvent& inputEvent) { return inputEvent.as<GunnerInput>() != nullptr; });
    std::erase_if(match.claims, [](const Claim& claim) { return claim.means == ClaimKind::Impact; });
    Execution(context).sweep(0, match.end - 1, [&](const TickState& moment) {
        for (const Smoke& smoke : moment.guns.thrown)
            match.inputEvents.push_back({moment.tick + 1, smoke});
    });
    match.settle(match.end);
    return match;
}

/// With nobody dying and no gunner's state to carry over, so that every stretch is as much work as the first.
Match repeated(Match match, int times)
{
    std::erase_if(
        match.inputEvents, [](const InputEvent& inputEvent) { return inputEvent.as<Destroyed>() != nullptr; });
    const Tick period = match.end + 1;
    const auto repeat = [&](auto& records) {
        const std::size_t count = records.size();
        for (std::size_t index = 0; index < count * (times - 1); ++index) {
            records.push_back(records[index]);
            records.back().tick += period;
        }
    };
    repeat(match.inputEvents);
    repeat(match.claims);
    for (Track& track : match.tracks)
        repeat(track.samples);
    match.settle(period * times - 1);
    return match;
}

void printGrowth(std::string_view what, const std::string& small, const std::string& large)
{
    const Cost less = costOf("sightline events --threads 1 " + small);
    const Cost more = costOf("sightline events --threads 1 " + large);
    fmt::print("| {} | {:.1f}× | {:.1f}× |\n", what, more.seconds / less.seconds, more.megabytes / less.megabytes);
}

} // namespace

void benchEngine(const Path& data)
{
    const Rules rules = loadRules(std::string(kDefaultRules));
    Source lidar;
    lidar.maps = {data / "terrain/TM1_564_146.tif"};
    EngineTable whole;
    EngineTable spottingOnly;
    for (const auto& [name, scenario] : {std::pair("arena", ScenarioKind::Arena), {"town", ScenarioKind::Town},
             {"forest", ScenarioKind::Forest}, {"lidar", ScenarioKind::Arena}}) {
        const Path file = std::string(name) + ".slr";
        save(generate({1, scenario, {}, 900, false, file == "lidar.slr" ? mapOf(lidar) : Map{}}, rules), file);
        whole.add(file);
        save(withoutGunners(stageOfFile(file)), file);
        spottingOnly.add(file);
        whole.addCostOfGunners(file, spottingOnly);
    }
    Match meshes = *stageOfFile("town.slr").match;
    meshes.map = asMeshes(meshes.map, 6);
    save(meshes, "meshes.slr");
    spottingOnly.add("meshes.slr");
    Source desert;
    desert.file = data / "wot/desert-1.8.wotreplay";
    desert.maps = {data / "wot/28_desert.map.jsonl"};
    desert.stats = {std::string(kTypicalStats)};
    save(*load(desert).match, "desert.slr");
    spottingOnly.add("desert.slr");
    whole.print();
    spottingOnly.print();
}

void benchSenses()
{
    const auto secondsUnder = [](const Match& match, const Rules& rules) {
        const auto played = std::make_shared<Match>(match);
        return fastestOf(
            3, [&] { Execution(MatchContext(played, std::make_shared<Rules>(rules)), {1, {}, Purpose::Listing}); });
    };
    const Rules tanks = withValue(loadRules(std::string(kDefaultRules)), "spotting.intervals", "[[50,0.1]]");
    fmt::print("| | `shooter` against `armored-0.21` | 1,000 clouds against 1,000 bushes | 100 boxes moving against "
               "still |\n|---|---|---|---|\n");
    for (const ScenarioKind scenario : {ScenarioKind::Arena, ScenarioKind::Town, ScenarioKind::Forest}) {
        save(generate({1, scenario, {}, 900}, loadRules(std::string(kDefaultRules))), "senses.slr");
        const Match match = withoutGunners(stageOfFile("senses.slr"));
        Match clouds = match;
        Match bushes = match;
        Match still = match;
        Random random(1);
        const Bounds land = match.map.terrain.front().bounds();
        const World world(match.map);
        for (int index = 0; index < 1000; ++index) {
            Vec3 place{random.between(land.low.x, land.high.x), random.between(land.low.y, land.high.y), 0};
            place.z = world.groundAt(place.x, place.y).value_or(0) + 1;
            const MapObject object{fmt::format("added-{}", index), 0, {}};
            clouds.inputEvents.push_back({0, Smoke{place, 3, 1000}});
            bushes.map.foliage.push_back(
                {object, FoliageKind::Bush, FoliageShape::Ellipsoid, Box::turned(place, {6, 6, 6}), {}});
            if (index >= 100)
                continue;
            Solid& box = still.map.solids.emplace_back();
            box.id = object.id;
            box.box = Box::turned(place, {3, 8, 3});
        }
        Match moving = still;
        for (const Solid& box : std::span(still.map.solids).last(100)) {
            for (Tick tick = 0; tick < match.end; tick += 300)
                moving.inputEvents.push_back({tick, Move{box.id, box.box.center + Vec3{tick % 600 / 10.0, 0, 0}, 0}});
        }
        clouds.settle(match.end);
        moving.settle(match.end);
        fmt::print("| {} | {:.2f}× | {:.2f}× | {:.2f}× |\n", nameOf(scenario),
            secondsUnder(match, loadRules("shooter")) / secondsUnder(match, tanks),
            secondsUnder(clouds, tanks) / secondsUnder(bushes, tanks),
            secondsUnder(moving, tanks) / secondsUnder(still, tanks));
    }
    fmt::print("\n");
}

void benchScale()
{
    save(generate({1, ScenarioKind::Arena, {}, 300}, loadRules(std::string(kDefaultRules))), "short.slr");
    const Match battle = withoutGunners(stageOfFile("short.slr"));
    save(repeated(battle, 1), "short.slr");
    save(repeated(battle, 10), "long.slr");
    fmt::print("| `events` on | time | memory |\n|---|---|---|\n");
    printGrowth("50 minutes against 5", "short.slr", "long.slr");
    for (const int units : {300, 3000})
        save(generate({1, ScenarioKind::Rts, units, 120}, loadRules("rts-grid")), fmt::format("{}.slr", units));
    for (const std::string preset : {"armored-0.21", "rts-circle", "rts-terrace", "rts-grid"})
        printGrowth(fmt::format("3,000 units against 300, `{}`", preset), "300.slr --rules " + preset,
            "3000.slr --rules " + preset);
    save(generate({1, ScenarioKind::Rts, 1000, 20}, loadRules("rts-grid")), "1000.slr");
    printGrowth("1,000 units, `spring` against `rts-grid`", "1000.slr", "1000.slr --rules spring");
    fmt::print("\n`spring` with 1,000 units: {:.1f}× real time on one thread\n",
        20 / costOf("sightline events --threads 1 1000.slr --rules spring").seconds);
    fmt::print("\nA seek in the long match against one in the short: {:.2f}×\n\n",
        slowSeek(Execution(stageOfFile("long.slr"), {0, {}, Purpose::Browsing}))
            / slowSeek(Execution(stageOfFile("short.slr"), {0, {}, Purpose::Browsing})));
}

/// What the workbench does for each second that a server adds to its log.
void benchFollowing()
{
    save(generate({1, ScenarioKind::Arena, {}, 60}, loadRules(std::string(kDefaultRules))), "followed.slr");
    const Match minute = withoutGunners(stageOfFile("followed.slr"));
    fmt::print("| a second's new records | reading it all anew | reading on | of that, the new lines and a copy of the "
               "match | inspecting | re-executing |\n|---|---|---|---|---|---|\n");
    for (const int minutes : {1, 30}) {
        save(repeated(minute, minutes), "followed.jsonl");
        const std::string whole = readFile("followed.jsonl", limits::kInflatedBytes);
        const std::size_t second = whole.size() / 60 / minutes;
        std::size_t size = whole.size() - 5 * second;
        std::filesystem::resize_file("followed.jsonl", size);
        Source source;
        source.file = "followed.jsonl";
        const auto costs = [&] {
            std::optional<Loaded> loaded;
            std::optional<MatchContext> context;
            return std::array{secondsFor([&] { loaded = loadMatchOrMap(source); }),
                secondsFor([&] { context.emplace(inspected(*loaded)); }),
                secondsFor([&] { Execution(*context, {0, {}, Purpose::Browsing}); })};
        };
        const double anew = fastestOf(2, costs);
        source.growing = std::make_shared<GrowingLog>();
        std::array least = costs();
        for (int update = 0; update < 4; ++update, size += second) {
            std::ofstream("followed.jsonl", std::ios::app | std::ios::binary)
                << std::string_view(whole).substr(size, second);
            std::ranges::transform(least, costs(), least.begin(), std::ranges::min);
        }
        fmt::print("| at minute {} | {:.0f} ms | {:.0f} ms | {:.0f} ms | {:.0f} ms | {:.0f} ms |\n", minutes,
            1000 * anew, 1000 * (least[0] + least[1] + least[2]), 1000 * least[0], 1000 * least[1], 1000 * least[2]);
    }
    fmt::print("\n");
}

void benchViewshed(const Path& data)
{
    std::filesystem::copy_file(
        data / "terrain/TM1_564_146.tif", "lidar.tif", std::filesystem::copy_options::overwrite_existing);
    const Cost ours
        = costOf("sightline viewshed --map lidar.tif --from 500,499 --eye 2.5 --target-height 2 -o ours.png");
    const Cost gdal = costOf("gdal_viewshed -q -ox 564500 -oy 146499 -oz 2.5 -tz 2 -cc 0 lidar.tif gdal.tif");
    fmt::print("`viewshed` against `gdal_viewshed`: {:.1f}× the time, {:.0f} ms\n\n", ours.seconds / gdal.seconds,
        ours.seconds * 1000);
}

} // namespace sightline
