#include "core/data/rules/rule_file.h"
#include "core/tools/generate/generator.h"
#include "core/tools/generate/tile.h"
#include "tests/bench/measure.h"

namespace sightline {

void benchGenerating()
{
    const Rules rules = loadRules(std::string(kDefaultRules));
    fmt::print("| generating 15 v 15 for 15 minutes | against real time | peak memory |\n|---|---|---|\n");
    for (const char* scenario : {"arena", "town", "forest"}) {
        const Cost cost = costOf(
            fmt::format("sightline generate --seed 1 --duration 900 --scenario {} -o generated.slr", scenario));
        fmt::print("| `{}` | {:.0f}× | {:.0f} MB |\n", scenario, 900 / cost.seconds, cost.megabytes);
    }

    const auto tileSeconds
        = [](const HeightShader* shader) { return fastestOf(9, [&] { makeTile(1, {}, {}, shader); }); };
    try {
        const auto shader = openHeightShader();
        fmt::print("\nA tile takes {:.1f} ms on the CPU, and {:.1f} ms with its heights from {}\n",
            1000 * tileSeconds(nullptr), 1000 * tileSeconds(shader.get()), shader->renderer());
    } catch (const InputError& error) {
        fmt::print("\nNo tile was made on a GPU: {}\n", error.what());
    }

    // The tiles near the player stay as many while the world grows behind, so each quarter should cost the same.
    constexpr double kCrossing = 3600;
    std::vector<std::chrono::steady_clock::time_point> marks;
    const Match match = generate({1, ScenarioKind::Wasteland, {}, kCrossing}, rules, [&](double done) {
        if (done * 4 >= static_cast<double>(marks.size()))
            marks.push_back(std::chrono::steady_clock::now());
    });
    fmt::print("\n| `wasteland`, quarter of an hour | tiles at its end | cost against the first |\n|---|---|---|\n");
    for (std::size_t quarter = 1; quarter < marks.size(); ++quarter) {
        const Tick end = match.clock().ticks(kCrossing * static_cast<double>(quarter) / 4);
        fmt::print("| {} | {} | {:.2f}× |\n", quarter,
            std::ranges::count_if(match.map.terrain, [&](const TerrainTile& tile) { return tile.appears <= end; }),
            std::chrono::duration<double>(marks[quarter] - marks[quarter - 1]) / (marks[1] - marks[0]));
    }
    fmt::print("\n");
}

} // namespace sightline
