#include "core/engine/execution.h"
#include "core/generate/generator.h"
#include "core/replay/slr.h"
#include "core/rules/rule_file.h"

#include <sys/resource.h>

#include <chrono>
#include <sstream>

namespace sightline {
namespace {

constexpr double kBenchSeconds = 900;

double now()
{
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double fastestOfThree(const auto& work)
{
    double fastest = kInfinity;
    for (int run = 0; run < 3; ++run) {
        const double start = now();
        work();
        fastest = std::min(fastest, now() - start);
    }
    return fastest;
}

double bytesForEachPose(Match match)
{
    match.map = {};
    match.claims.clear();
    std::ostringstream stream;
    writeReplay(stream, match);
    return static_cast<double>(stream.tellp()) / static_cast<double>(match.poseCount());
}

void benchBattle(ScenarioKind scenario, const Rules& rules)
{
    const double start = now();
    const auto match = std::make_shared<Match>(generate({1, scenario, {}, kBenchSeconds}, rules));
    const double generating = now() - start;
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    const Stage stage(match, std::make_shared<Rules>(rules));
    const double one = fastestOfThree([&] { Execution(stage, {1}); });
    const double two = fastestOfThree([&] { Execution(stage, {2}); });
    fmt::print("| {} | {:.0f}× | {} MB | {:.0f}× | {:.2f}× | {:.2f} |\n", nameOf(scenario), kBenchSeconds / generating,
        usage.ru_maxrss / 1024, kBenchSeconds / one, one / two, bytesForEachPose(*match));
}

void benchGrid()
{
    fmt::print("\n| grid sight, 2 minutes | 3,000 units against 300, at the same density |\n|---|---|\n");
    const auto matchOf = [](int units) {
        return std::make_shared<Match>(generate({1, ScenarioKind::Rts, units, 120}, loadRules("rts-grid")));
    };
    const std::array matches{matchOf(300), matchOf(3000)};
    for (const char* preset : {"rts-circle", "rts-terrace", "rts-grid"}) {
        const auto rules = std::make_shared<Rules>(loadRules(preset));
        const auto cost
            = [&](std::size_t index) { return fastestOfThree([&] { Execution(Stage(matches[index], rules), {1}); }); };
        fmt::print("| `{}` | {:.1f}× |\n", preset, cost(1) / cost(0));
    }
}

/// The tiles near the player stay as many while the world grows behind, so each quarter should cost the same.
void benchWasteland(const Rules& rules)
{
    constexpr double kCrossing = 3600;
    std::vector<double> marks;
    const auto markQuarters = [&](double done) {
        if (done * 4 >= static_cast<double>(marks.size()))
            marks.push_back(now());
    };
    const Match match = generate({1, ScenarioKind::Wasteland, {}, kCrossing}, rules, markQuarters);
    fmt::print("\n| wasteland, quarter of an hour | tiles at its end | cost against the first |\n|---|---|---|\n");
    for (std::size_t quarter = 1; quarter < marks.size(); ++quarter) {
        const Tick end = match.clock().ticks(kCrossing * static_cast<double>(quarter) / 4);
        const auto tiles
            = std::ranges::count_if(match.map.terrain, [&](const TerrainTile& tile) { return tile.appears <= end; });
        fmt::print(
            "| {} | {} | {:.2f}× |\n", quarter, tiles, (marks[quarter] - marks[quarter - 1]) / (marks[1] - marks[0]));
    }
}

} // namespace
} // namespace sightline

int main()
try {
    using namespace sightline;
    const Rules rules = loadRules(std::string(kDefaultRules));
    fmt::print("| 15 v 15, 15 minutes | generating, against real time | peak memory so far | re-execution on one "
               "thread, against real time "
               "| two threads against one | bytes a pose |\n|---|---|---|---|---|---|\n");
    for (const ScenarioKind scenario : {ScenarioKind::Arena, ScenarioKind::Town, ScenarioKind::Forest})
        benchBattle(scenario, rules);
    benchGrid();
    benchWasteland(rules);
} catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 2;
}
