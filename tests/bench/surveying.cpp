#include "core/data/rules/rule_file.h"
#include "core/tools/edits/scene.h"
#include "core/tools/generate/generator.h"
#include "core/tools/map_survey/ranking.h"
#include "tests/bench/measure.h"

namespace sightline {

void benchSurveying()
{
    const auto rules = std::make_shared<Rules>(loadRules(std::string(kDefaultRules)));
    fmt::print("| map | one re-execution | one place at 4 m | coarsely, at 16 m | ranking at 16 m | its memory | at 8 "
               "m |\n|---|---|---|---|---|---|---|\n");
    for (const ScenarioKind scenario : {ScenarioKind::Arena, ScenarioKind::Town, ScenarioKind::Forest}) {
        const auto match = std::make_shared<Match>(generate({1, scenario, 30, 900}, *rules));
        const MatchContext context(match, rules);
        const double run = fastestOf(3, [&] { Execution(context, {0, {}, Purpose::Listing}); });
        const Unit unit = withTypicalFigures({}, *rules);
        const auto onePlace = [&](double step) {
            return fastestOf(3, [&] {
                const Duel duel(context, unit);
                const Places places(duel.floors(), Squares::over(duel.floors().bounds(), step));
                std::size_t middle = places.squares.at(duel.floors().bounds().center());
                while (!places.floors[middle].isOpen())
                    ++middle;
                outlookOf(duel, places, {places.at(middle)});
            });
        };
        save(*match, "surveyed.slr");
        const Cost ranking = costOf("sightline survey --map surveyed.slr --step 16 2>/dev/null");
        const Cost finer = costOf("sightline survey --map surveyed.slr --step 8 --view-range 60 2>/dev/null");
        fmt::print("| `{}` | {:.0f} ms | {:.2f}× | {:.2f}× | {:.0f}× | {:.0f} MB | {:.0f} MB |\n", nameOf(scenario),
            1000 * run, onePlace(4) / run, onePlace(16) / run, ranking.seconds / run, ranking.megabytes,
            finer.megabytes);
    }
    fmt::print("\n");
}

} // namespace sightline
