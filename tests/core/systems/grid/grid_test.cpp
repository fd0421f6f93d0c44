#include "core/data/import/map_files.h"
#include "core/data/rules/rule_file.h"
#include "core/systems/grid/grid_report.h"
#include "core/tools/audit/audit.h"
#include "core/tools/compare/comparison.h"
#include "core/tools/explain/flips.h"
#include "core/tools/generate/generator.h"
#include "core/tools/overlays/horizon.h"
#include "core/tools/overlays/survey.h"
#include "core/tools/overlays/viewshed.h"
#include "tests/core/world/rays/reference.h"
#include "tests/support/random_match.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

// A Scenario's cells start at −1000, so the observer's runs from 0 to 4 each way and its eye is 2.7 m over 2,2.
Scenario onCells(const std::string& model, double y = 200)
{
    return Scenario().rules("rts-" + model).targetAt(y);
}

/// A level slab of ground from `south` to 20 m further north.
Scenario& raise(Scenario& scenario, double south, double height)
{
    return scenario.record(
        "terrain", fmt::format(R"("origin":[-10,{0}],"cell":20,"heights":[[{1},{1}],[{1},{1}]])", south, height));
}

std::string stateOf(const Scenario& scenario, double t = 0)
{
    const Execution execution = scenario.run();
    return std::string(nameOf(execution.timeline().visibilityAt(0, 1, execution.match().clock().ticks(t))));
}

TEST(Circle, RunsBetweenCellCentresWithNoCamouflageAndNoLinger)
{
    EXPECT_EQ(stateOf(onCells("circle", 403.9).wall(100)), "spotted");
    EXPECT_EQ(stateOf(onCells("circle", 404)), "hidden");
    EXPECT_THAT(onCells("circle", 400).pose(2, "target", {0, 408, 0}).story(), ElementsAre("spotted@0", "hidden@30"));
    EXPECT_EQ(onCells("circle", 404).explainAt().summary,
        "Not spotted by observer at 404 m: its cell is 4.0 m beyond the view range of 400 m.");
}

TEST(Terrace, IsBlockedByHigherLevelsSolidsAndTreesBetween)
{
    const auto with = [](double south, double height) {
        Scenario scenario = onCells("terrace");
        return raise(scenario, south, height);
    };
    EXPECT_EQ(stateOf(with(100, 7.9)), "spotted");
    EXPECT_EQ(stateOf(with(100, 8)), "hidden");
    EXPECT_THAT(with(199, 8).pose(0, "target", {0, 200, 8}).explainAt().summary,
        HasSubstr("its cell is on level 1, above the observer's 0"));
    Scenario both = with(100, 15);
    EXPECT_EQ(stateOf(raise(both, -10, 8).pose(0, "observer", {0, 0, 8})), "spotted");
    EXPECT_EQ(stateOf(onCells("terrace").bush(100)), "spotted");
    EXPECT_THAT(
        onCells("terrace").bush(100, 1, R"("kind":"canopy")").explainAt().summary, HasSubstr("bush-1 lies between"));
    EXPECT_EQ(stateOf(onCells("terrace").wall(202)), "spotted"); // In the target's own cell.
    EXPECT_THAT(
        onCells("terrace").wall(100).record("remove", R"("t":1,"id":"wall")").story(), testing::Contains("spotted@30"));
    EXPECT_EQ(stateOf(onCells("terrace").wall(100, R"("approximate":true)")), "unknown");

    // The diagonal from cell 0,0 to 2,2 only touches cell 1,0.
    const auto diagonal = [](const char* center) {
        return stateOf(onCells("terrace")
                .pose(0, "target", {10, 10, 0})
                .wall(0, fmt::format(R"("center":{},"size":[4,4,4])", center)));
    };
    EXPECT_EQ(diagonal("[6,2,2]"), "spotted");
    EXPECT_EQ(diagonal("[6,2.1,2]"), "hidden");
}

TEST(GridRay, LetsTallUnitsSeeFurtherAndIgnoresSolids)
{
    // Over the far edge of the slab, at 122 m, the ray from 2.7 m to 0.625 m is 2.7 − 2.075 × 0.6 = 1.455 m up.
    const auto over = [](double height, const Fields& observer) {
        Scenario scenario = onCells("grid").observer(observer).wall(50);
        return stateOf(raise(scenario, 102, height));
    };
    EXPECT_EQ(over(1.45, R"("ai":false)"), "spotted");
    EXPECT_EQ(over(1.46, R"("ai":false)"), "hidden");
    EXPECT_EQ(over(1.46, R"("spotters":[[0,0,3]])"), "spotted");
}

TEST(AirSight, SeesAircraftInTheAirAndWhateverHasJustFired)
{
    Scenario ridge = onCells("grid");
    raise(ridge, 100, 30);
    Scenario plane = Scenario(ridge).target(R"("class":"aircraft")");
    EXPECT_EQ(stateOf(Scenario(plane).pose(0, "target", {0, 200, 1})), "hidden");
    EXPECT_EQ(stateOf(Scenario(plane).pose(0, "target", {0, 200, 1.1})), "spotted");
    EXPECT_EQ(stateOf(Scenario(plane).pose(0, "target", {0, 590, 50}).set("grid.air_factor=1.5")), "spotted");
    EXPECT_THAT(ridge.fires({1}).story(), ElementsAre("spotted@30", "indicator@105", "hidden@180"));
}

TEST(RadarAndSonar, GiveContacts)
{
    Scenario radar = onCells("circle", 600).observer(R"("radarRange":700)");
    EXPECT_EQ(stateOf(radar), "contact");
    EXPECT_EQ(stateOf(raise(radar, 300, 9)), "hidden");

    const auto atSea = [](double y, double depth, const Fields& observer) {
        Scenario sea = onCells("grid").withoutGround().observer(observer).pose(0, "target", {0, y, -depth});
        return sea.target(R"("class":"ship","dims":{"height":2.4})")
            .record("terrain", R"("origin":[-1000,-1000],"cell":2000,"heights":[[-50,-50],[-50,-50]],"water":0)");
    };
    EXPECT_EQ(stateOf(atSea(200, 1, R"("radarRange":700)")), "spotted");
    EXPECT_EQ(stateOf(atSea(200, 9, R"("radarRange":700)")), "hidden");
    EXPECT_EQ(stateOf(atSea(200, 9, R"("sonarRange":700)")), "spotted");
    EXPECT_EQ(stateOf(atSea(600, 9, R"("sonarRange":700)")), "contact");
    EXPECT_EQ(stateOf(atSea(600, 0, R"("sonarRange":700)")), "hidden");
    Scenario helped = atSea(200, 9, R"("ai":false)");
    helped.record("unit", R"("id":"buoy","team":"blue","viewRange":0,"sonarRange":99)").pose(0, "buoy", {50, 200, 0});
    EXPECT_THAT(
        helped.explainAt().summary, AllOf(HasSubstr("Spotted by observer"), HasSubstr("the sonar of buoy has it")));
}

TEST(GridSight, NeedsTerrainAndSaysWhatIsUnknown)
{
    EXPECT_THAT(refusalOf([] { onCells("circle").withoutGround().run(); }), HasSubstr("add a heightmap with --map"));
    EXPECT_EQ(stateOf(onCells("grid").observer(R"("viewRange":null)")), "unknown");
    Scenario holed = onCells("grid");
    EXPECT_EQ(
        stateOf(holed.record("terrain", R"("origin":[-10,100],"cell":20,"heights":[[0,null],[0,0]])")), "unknown");
}

TEST(GridSight, ShowsARayOutOfRangeAsItReallyRuns)
{
    const Explanation explanation = Scenario().rules("rts-terrace").observer(R"("viewRange":50)").wall(100).explainAt();
    EXPECT_EQ(explanation.reason, "too-far");
    EXPECT_EQ(explanation.decidingLine()->clearance(), Clearance::Blocked);
}

TEST(GridSight, HasFlipsAndASandbox)
{
    // The wall fills the cells on the line, and a terrace has nothing else to stop its sight.
    const Execution walled = Scenario().rules("rts-terrace").wall(100).run();
    EXPECT_THAT(flipsOf(explain(walled, {0, 0, 1}), walled.context()).lines(), testing::Contains("wall gone"));

    Snapshot moved = walled.snapshotAt(0);
    moved.unitStates[1].pose.position.x = 200;
    EXPECT_EQ(explainAltered(walled, {0, 0, 1}, walled.context(), walled.systems(), moved).spotted, true);

    // Only its shot, which air sight takes in, gives it away.
    const Execution fired = Scenario().rules("rts-terrace").wall(100).fires({0}).run();
    EXPECT_THAT(flipsOf(explain(fired, {0, 0, 1}), fired.context()).lines(), testing::Contains("target holding fire"));
}

TEST(GridSight, ComparesWithRays)
{
    const Execution rays = Scenario().wall(100).run();
    const Comparison comparison = compare(rays, Execution(contextUnder(rays.context(), loadRules("rts-circle"))));
    ASSERT_EQ(comparison.differences.size(), 1);
    EXPECT_THAT(differenceWords(comparison.differences[0], rays.context()),
        AllOf(HasSubstr("Only under B, team blue sees target"), HasSubstr("sight.model")));
}

/// Asks every member about every enemy, with nothing kept from tick to tick and no index.
void expectEqualToAskingEveryone(const Execution& execution, Tick stride)
{
    const MatchContext& context = execution.context();
    constexpr std::array kBestFirst{Visibility::Spotted, Visibility::Unknown, Visibility::Contact};
    const Grid grid(*context.match, context.world, *context.rules);
    execution.sweep(0, execution.match().end, [&](const TickState& moment) {
        for (UnitIndex target = 0; target < context.unitCount() && moment.tick % stride == 0; ++target) {
            for (TeamIndex team = 0; team < context.teamCount() && moment.unitStates[target].canBeChecked(); ++team) {
                std::set<Visibility> views;
                for (const UnitIndex member : moment.teams->members[team]) {
                    if (team != moment.teams->ofUnit[target] && moment.unitStates[member].canCheck())
                        views.insert(gridReportOf(Pairing::of(context, moment, member, target), grid).visibility);
                }
                const auto* const best
                    = std::ranges::find_if(kBestFirst, [&](Visibility view) { return views.contains(view); });
                ASSERT_EQ(execution.timeline().visibilityAt(team, target, moment.tick),
                    best == kBestFirst.end() ? Visibility::Hidden : *best)
                    << moment.tick;
            }
        }
    });
}

TEST(GridWatch, EqualsAskingEveryone)
{
    const auto rts = std::make_shared<Match>(
        matchFromReplay(replayOf(generate({3, ScenarioKind::Rts, 90, 40}, loadRules(std::string(kDefaultRules))))));
    for (const char* preset : {"rts-circle", "rts-terrace", "rts-grid"}) {
        const auto rules = std::make_shared<Rules>(loadRules(preset));
        const Execution execution(MatchContext(rts, rules));
        expectEqualToAskingEveryone(execution, 7);
        expectEqualToAskingEveryone(Execution(MatchContext(std::make_shared<Match>(randomMatch(5)), rules)), 1);
        EXPECT_EQ(audit(execution, {}, Causes::Skip).agreement() == 1, rules->name == rts->info.rules);
    }
}

TEST(Fog, IsVisibleExactlyWhereAUnitIsSpotted)
{
    for (const char* preset : {"rts-terrace", "rts-grid", "armored-0.21"}) {
        Scenario scenario = Scenario().rules(preset).set("grid.fire_reveal=0");
        raise(scenario, 100, 9);
        const Execution execution = scenario.run();
        const Survey survey = surveyOf({SurveyKind::Fog, {{-100, 0, 0}, {100, 500, 0}}, 0, 1}, execution.context(),
            execution.systems(), execution.snapshotAt(0));
        Dice dice(1);
        std::set<bool> seen;
        for (int trial = 0; trial < 25; ++trial) {
            const auto column = static_cast<std::uint32_t>(dice.between(0, survey.columns));
            const auto row = static_cast<std::uint32_t>(dice.between(0, survey.rows));
            Vec3 place = survey.centerOf(column, row);
            place.z = *execution.context().world->groundAt(place.x, place.y);
            const bool spotted = stateOf(Scenario(scenario).pose(0, "target", place)) == "spotted";
            EXPECT_EQ(survey.spots[row * survey.columns + column] == 2, spotted) << preset;
            seen.insert(spotted);
        }
        EXPECT_EQ(seen.size(), 2);
    }
}

TEST(Viewshed, EqualsTheBruteForceReference)
{
    Dice dice(11);
    Map map = randomMap(dice);
    map.solids.clear();
    const TerrainTile& tile = map.terrain.front();
    map.terrain.resize(1);
    const World world(map);
    Vec3 eye;
    do {
        eye = tile.origin + Vec3{dice.between(50, 150), dice.between(50, 150), 0};
        eye.z = world.groundAt(eye.x, eye.y).value_or(std::nan("")) + 9;
    } while (std::isnan(eye.z));
    const Picture picture = viewshedOf(map, {flat(eye - tile.origin), 9, 2});
    std::set<int> shades;
    for (std::uint32_t row = 1; row + 1 < picture.height; ++row) {
        for (std::uint32_t column = 1; column + 1 < picture.width; ++column) {
            const Vec3 sample
                = tile.origin + Vec3{column * tile.cell, row * tile.cell, tile.heights->at(column, row) + 2};
            const int shade = *shades.insert(picture.bytes[(picture.height - 1 - row) * picture.width + column]).first;
            if (std::isnan(sample.z))
                continue;
            EXPECT_EQ(shade == 0, referenceTrace(map, {eye, sample}, kNever - 1).blocker.has_value())
                << column << "," << row;
        }
    }
    EXPECT_TRUE(shades.contains(0) && shades.contains(kInSight));
}

TEST(Viewshed, TheHorizonSaysOnlyWhatTheExactRayDoes)
{
    std::map<Horizon, int> counts;
    for (int trial = 0; trial < 40; ++trial) {
        Dice dice(trial);
        HeightGrid grid{31, 24, {}};
        const double roughness = trial % 3 == 0 ? 0 : trial % 3 == 1 ? 0.3 : 6;
        for (std::uint32_t index = 0; index < 31 * 24; ++index) {
            const double hill = index % 31 == 20 || index / 31 == 5 ? 4 : 0;
            grid.values.push_back(
                trial % 4 == 0 && dice.chance(0.03) ? std::nan("") : hill + dice.between(0, roughness));
        }
        Map map;
        const TerrainTile& tile
            = map.terrain.emplace_back(TerrainTile{{}, {700, -90, 0}, 2, std::make_shared<HeightGrid>(grid), {}});
        const World world(map);
        // On a sample, on the rim, or anywhere.
        Vec3 eye = tile.origin
            + (trial % 5 == 0 ? Vec3{20, 30, 0}
                              : Vec3{trial % 5 == 1 ? 0 : dice.between(0, 60), dice.between(0, 46), 0});
        eye.z = std::fmax(world.groundAt(eye.x, eye.y).value_or(0), 0) + (trial % 7 == 0 ? 0 : dice.between(0, 9));
        const double lift = trial % 2 == 0 ? 0 : 2;
        const std::vector<Horizon> horizon = horizonOver(tile, eye, lift);
        for (std::uint32_t index = 0; index < horizon.size(); ++index) {
            if (++counts[horizon[index]]; horizon[index] == Horizon::Near)
                continue;
            const auto [column, row] = std::pair(index % 31, index / 31);
            const Trace exact
                = world.trace({{eye, tile.origin + Vec3{2.0 * column, 2.0 * row, grid.values[index] + lift}}});
            ASSERT_EQ(exact.blocker.has_value(), horizon[index] == Horizon::Below) << trial << " " << index;
            ASSERT_FALSE(exact.doubt && horizon[index] == Horizon::Above) << trial << " " << index;
        }
    }
    EXPECT_GT(counts[Horizon::Above], 2000);
    EXPECT_GT(counts[Horizon::Below], 2000);
}

TEST(Viewshed, AgreesWithGdalsPicture)
{
    SKIP_WITHOUT_REAL_FILES();
    const Picture ours = viewshedOf(readGeometryFile(realFile("terrain/TM1_564_146.tif"), {}), {{500, 499, 0}, 2.5, 2});
    MapOptions asPixels;
    asPixels.cell = 1;
    asPixels.heights = {0, 255};
    const auto theirs = readGeometryFile(realFile("terrain/TM1_564_146_gdal.png"), asPixels).terrain.front().heights;
    int same = 0;
    for (std::size_t index = 0; index < ours.bytes.size(); ++index)
        same += (ours.bytes[index] == kInSight) == (theirs->at(index % 1000, 999 - index / 1000) > 127) ? 1 : 0;
    EXPECT_GE(same, 995'000);
}

} // namespace
} // namespace sightline
