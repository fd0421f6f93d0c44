#include "core/data/rules/keys.h"
#include "core/data/rules/rule_file.h"
#include "core/engine/execution.h"
#include "core/tools/generate/generator.h"
#include "tests/support/context.h"
#include "tests/support/random_match.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

/// Every unit and every check on every tick, with nothing put off and nothing leapt over.
std::vector<Event> eventsOfPlainPlay(const MatchContext& context, std::vector<std::vector<UnitState>>* states = nullptr)
{
    const Systems systems = systemsFor(context);
    EngineState state;
    Timeline timeline(context);
    InputReader reader(*context.match);
    for (Tick tick = 0; tick <= context.match->end; ++tick) {
        TickInputs inputs = reader.next();
        inputs.moved.reset();
        const TickResult result = step(state, inputs, context, systems);
        timeline.append(result.now, result.verdicts, result.events, *context.match);
        if (states != nullptr)
            states->push_back(result.now.unitStates);
    }
    return timeline.events();
}

Match withNothingUnknown(Match match)
{
    for (Solid& solid : match.map.solids)
        solid.approximate = false;
    for (Foliage& foliage : match.map.foliage)
        foliage.approximate = false;
    for (TerrainTile& tile : match.map.terrain) {
        HeightGrid grid = *tile.heights;
        std::ranges::replace_if(grid.values, [](double height) { return std::isnan(height); }, 0);
        tile.heights = std::make_shared<HeightGrid>(std::move(grid));
    }
    return match;
}

TEST(Deferral, GivesTheEventsOfDecidingEveryCheck)
{
    std::vector<Match> matches;
    for (std::uint64_t seed = 1; seed <= 4; ++seed)
        matches.push_back(withNothingUnknown(randomMatch(seed)));
    for (const ScenarioKind scenario : {ScenarioKind::Town, ScenarioKind::Forest, ScenarioKind::Wasteland})
        matches.push_back(generate({3, scenario, 12, 150}, loadRules("armored-0.21")));
    for (const Match& match : matches) {
        for (const char* preset : {"armored-0.21", "wot"}) {
            const MatchContext context = contextWith(match, preset, {"spotting.linger=1"});
            const Execution sparing(context, {1, {}, Purpose::Events});
            ASSERT_NE(sparing.sight().forEventsAlone(context), nullptr);
            EXPECT_GT(sparing.timeline().events().size(), 20);
            EXPECT_TRUE(sparing.timeline().events() == eventsOfPlainPlay(context)) << match.info.name << preset;
        }
    }
}

/// Each unit holds its pose of one tick for a long while, in which a few things happen.
Match withLongHalts(Match match, Dice& dice)
{
    const auto stretched = [](Tick tick) { return tick + (tick > 500 ? 3000 : 0) + (tick > 1200 ? 3000 : 0); };
    for (Track& track : match.tracks) {
        Track halting;
        for (Tick tick = 0; tick <= match.end; tick += 100) {
            const auto pose = track.poseAt(tick);
            for (const Tick when : {stretched(tick), stretched(tick + 1) - 1})
                halting.samples.push_back(pose ? PoseSample::of(when, *pose) : PoseSample::absentFrom(when));
        }
        track = halting;
    }
    for (InputEvent& inputEvent : match.inputEvents)
        inputEvent.tick = stretched(inputEvent.tick);
    std::erase_if(match.inputEvents, [](const InputEvent& inputEvent) { return inputEvent.as<Gap>() != nullptr; });
    const auto during = [&] { return static_cast<Tick>(dice.between(700, 3400)); };
    const Vec3 place = match.tracks[1].poseAt(500).value_or(Pose{}).position;
    match.inputEvents.insert(match.inputEvents.end(),
        {{during(), Fire{0, {}, {}}}, {during(), Fire{2, {}, Vec3{300, 0, 40}}}, {during(), Designate{0, 1}},
            {during(), Smoke{place, 15, 7}}, {during(), GunnerInput{3, GunnerAction::Aim, 90, 0, {}, {}, {}}},
            {4800, Gap{4900}}});
    match.settle(stretched(match.end));
    return match;
}

TEST(SteadyTicks, AreLeaptOverWithNoChangeToEventsOrSeeks)
{
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        Dice dice(seed);
        const MatchContext context = contextWith(withLongHalts(randomMatch(seed), dice), "armored-0.21");
        std::vector<std::vector<UnitState>> states;
        const std::vector<Event> expected = eventsOfPlainPlay(context, &states);
        EXPECT_GT(expected.size(), 20);
        for (const Purpose purpose : {Purpose::Events, Purpose::Browsing})
            EXPECT_TRUE(Execution(context, {0, {}, purpose}).timeline().events() == expected) << seed;
        const Execution execution(context, {0, {}, Purpose::Browsing});
        for (Tick tick = 0; tick <= context.match->end; tick += 53)
            ASSERT_TRUE(execution.snapshotAt(tick).unitStates == states[tick]) << seed << " " << tick;
        const MatchContext edited(
            context.match, std::make_shared<Rules>(withValue(*context.rules, "foliage.bush", "0.3")));
        EXPECT_TRUE(Execution(edited, {}, &execution).timeline().events() == eventsOfPlainPlay(edited)) << seed;
    }
}

Match twoParkedUnits(Tick milliseconds)
{
    Match match;
    match.info.clock.tickRate = 1000;
    for (const double north : {0.0, 2000.0}) {
        Unit unit;
        unit.id = unit.team = fmt::format("{}", north);
        match.tracks[match.addUnit(unit)].samples = {PoseSample::of(0, {{0, north, 0}, {}, 0.0, 0.0, {}})};
    }
    match.settle(milliseconds);
    return match;
}

TEST(SteadyTicks, AMatchTooLongForACacheIsStillOpenedAndRunAgain)
{
    const MatchContext context
        = contextWith(twoParkedUnits(7'200'000), "armored-0.21", {"spotting.intervals=[[50,2]]"});
    const Execution first(context, {0, {}, Purpose::Editing});
    const Execution again(context, {0, {}, Purpose::Editing}, &first);
    EXPECT_EQ(again.reuse(), Execution::Reuse::Nothing);
    EXPECT_EQ(again.timeline().checkCount(), 2 * (7200 / 2 + 1));
}

// Progress is reported once for each batch of ticks that is played, which is at most 128.
TEST(SteadyTicks, CostNothingForTwoParkedUnits)
{
    const Match match = twoParkedUnits(3'600'000);
    int batches = 0;
    const Execution execution(contextWith(match, "armored-0.21", {"spotting.intervals=[[50,2]]"}),
        {2, [&](double) { ++batches; }, Purpose::Events});
    EXPECT_EQ(execution.timeline().checkCount(), 2 * (3600 / 2 + 1));
    EXPECT_LT(batches, 30);
}

} // namespace
} // namespace sightline
