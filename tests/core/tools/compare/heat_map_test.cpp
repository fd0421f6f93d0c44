#include "core/tools/compare/headline.h"
#include "core/tools/compare/heat_map.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

TEST(HeatMap, CountsEachDifferenceWhereItsTargetStoodAndAddsUp)
{
    const Execution execution = Scenario().run();
    const Subject seen{Aspect::Visibility, 1, 0};
    const std::vector<Difference> differences{{seen, 0, 300, true}, {seen, 300, 390, false}};
    HeatMap heat = heatMapOf(execution.context(), differences);
    const HeatMap::Cell cell{0, static_cast<std::int64_t>(200 / heat.side)};
    EXPECT_THAT(heat.milliseconds, ElementsAre(testing::Pair(cell, 7000)));

    heat += heatMapFrom(toJson(heat));
    EXPECT_EQ(heat.milliseconds.at(cell), 14'000);
    const Survey survey = surveyOf(heat);
    EXPECT_THAT(survey.shades[survey.spots.at(0)].meaning, "+4 s or more");
}

TEST(Headline, NamesTheClassThatMovesMostAndTheRuleBehindMostDifferences)
{
    const auto shift = [](const char* unitClass, double a, double b, bool mayBeChance) {
        return MeasureShift{Metric::SpottingDistance, {Grouping::Class, unitClass},
            {Sample{10, static_cast<std::int64_t>(a * 10'000)}, Sample{10, static_cast<std::int64_t>(b * 10'000)}},
            mayBeChance};
    };
    const std::array shifts{shift("mbt", 300, 305, false), shift("lt", 200, 231, false), shift("td", 100, 300, true)};
    EXPECT_EQ(headlineOf(shifts, 168, {{"foliage.bush", 3}, {"foliage.cap", 14}}),
        "Under B, light tanks are spotted from 31 m further away on average; 14 of 168 differences come from "
        "foliage.cap.");
    EXPECT_EQ(headlineOf(shifts, 0, {}), "B changes no verdict.");
    EXPECT_THAT(headlineOf(std::span(shifts).last(1), 2, {}), HasSubstr("clear of chance"));

    // A near spot merges into a far one, which raises the mean distance.
    const MeasureShift merged{
        Metric::SpottingDistance, {Grouping::All, "all"}, {Sample{2, 400'000}, Sample{1, 300'000}}};
    EXPECT_THAT(headlineOf({&merged, 1}, 1, {}), Not(HasSubstr("further")));
}

} // namespace
} // namespace sightline
