#include "core/data/import/map_files.h"
#include "core/data/rules/rule_file.h"
#include "core/tools/generate/generator.h"
#include "core/tools/generate/patrol.h"
#include "tests/support/scenario.h"

#include <set>

namespace sightline {
namespace {

Match generated(const GenerateOptions& options)
{
    return generate(options, loadRules(std::string(kDefaultRules)));
}

/// As a user would have it: through the file, by the rules that it carries.
Execution replayed(const Match& match)
{
    return Execution(MatchContext(std::make_shared<Match>(matchFromReplay(replayOf(match))),
        std::make_shared<Rules>(parseRules(match.info.rulesToml, "embedded"))));
}

void expectClaimsMatchOurResults(const Execution& execution)
{
    const Timeline& timeline = execution.timeline();
    std::set<std::tuple<Tick, std::string, UnitIndex, bool>> ours;
    for (const Event& event : timeline.events()) {
        const bool wasShown
            = event.changesVisibility() && isShown(timeline.visibilityAt(event.team, event.unit, event.tick - 1));
        if ((event.kind == EventKind::Spotted && !wasShown) || event.kind == EventKind::Hidden)
            ours.emplace(event.tick, execution.context().teamName(event.team), event.unit, !wasShown);
    }
    std::set<std::tuple<Tick, std::string, UnitIndex, bool>> claimed;
    std::size_t checks = 0;
    for (const Claim& claim : execution.match().claims) {
        if (claim.means == ClaimKind::Team) {
            claimed.emplace(claim.tick, claim.team, claim.target, claim.spotted);
            continue;
        }
        if (claim.means != ClaimKind::Check)
            continue;
        const auto* check = latestOf(timeline.checks(claim.observer, claim.target), claim.tick);
        ASSERT_TRUE(
            check != nullptr && check->tick == claim.tick && (check->value == Outcome::Passed) == claim.spotted);
        ++checks;
    }
    EXPECT_GT(claimed.size(), 5);
    EXPECT_TRUE(claimed == ours);
    EXPECT_EQ(checks, execution.match().info.allChecks ? timeline.checkCount() : 0);
}

/// Two hulls are apart if an edge of either has all of the other beyond it.
bool hullsOverlap(const Box& one, const Box& other)
{
    return std::ranges::none_of(
        std::array{one.axes[0], one.axes[1], other.axes[0], other.axes[1]}, [&](const Vec3& edge) {
            double reach = 0;
            for (const Box* box : {&one, &other})
                reach += std::abs(dot(box->axes[0], edge)) + std::abs(dot(box->axes[1], edge));
            return std::abs(dot(other.center - one.center, edge)) > reach;
        });
}

TEST(Generator, NoVehicleDrivesThroughAnother)
{
    for (const ScenarioKind scenario : {ScenarioKind::Arena, ScenarioKind::Town}) {
        const Execution execution = replayed(generated({7, scenario, 30, 200}));
        for (Tick tick = 0; tick <= execution.match().end; tick += 10) {
            std::vector<Box> hulls;
            for (UnitIndex unit = 0; unit < 30; ++unit) {
                const Pose pose = *execution.match().tracks[unit].poseAt(tick);
                const Dims& dims = execution.context().declaredStats(unit).body.dims;
                const Box hull
                    = Box::turned(pose.position, {dims.width, dims.length, 1}, basisOf({pose.hull.yaw, 0, 0}));
                ASSERT_TRUE(std::ranges::none_of(hulls, [&](const Box& other) { return hullsOverlap(hull, other); }))
                    << "unit " << unit << " at tick " << tick;
                hulls.push_back(hull);
            }
        }
    }
}

/// No hull's outline meets a solid, every vehicle sits on the ground, and no waking one stands for 90 s.
void expectBelievableDriving(const Execution& execution)
{
    const MatchContext& context = execution.context();
    std::vector<std::pair<Vec3, Tick>> lastMoved(context.unitCount());
    for (Tick tick = 0; tick <= execution.match().end; tick += 10) {
        for (UnitIndex unit = 0; unit < context.unitCount(); ++unit) {
            const auto pose = execution.match().tracks[unit].poseAt(tick);
            auto& [place, since] = lastMoved[unit];
            const bool active = execution.timeline().presenceAt(unit, tick) == Presence::Active;
            if (!active || distance(place, pose->position) > 5)
                lastMoved[unit] = {pose ? pose->position : Vec3{}, tick};
            ASSERT_LT(tick - since, 90 * 30) << context.label(unit) << " stalls";
            if (!active)
                continue;
            ASSERT_NEAR(pose->position.z, *context.world->groundAt(pose->position.x, pose->position.y), 0.005);
            const Dims& dims = context.declaredStats(unit).body.dims;
            const Box hull
                = Box::turned(pose->position + Vec3{0, 0, 1}, {dims.width, dims.length, 1}, basisOf(pose->hull));
            const std::array corners{
                hull.at({-1, -1, 0}), hull.at({1, -1, 0}), hull.at({1, 1, 0}), hull.at({-1, 1, 0})};
            for (std::size_t side = 0; side < 4; ++side) {
                const auto blocker = context.world->trace({{corners[side], corners[(side + 1) % 4]}, tick}).blocker;
                ASSERT_FALSE(blocker && blocker->kind == ObstacleKind::Solid)
                    << context.label(unit) << " at tick " << tick;
            }
        }
    }
}

template <class Kind>
std::size_t countOf(const Match& match)
{
    return std::ranges::count_if(
        match.inputEvents, [](const InputEvent& inputEvent) { return inputEvent.as<Kind>() != nullptr; });
}

TEST(Generator, EqualSeedsGiveEqualFiles)
{
    const std::string file = replayOf(generated({4, ScenarioKind::Arena, 6, 40}));
    EXPECT_TRUE(replayOf(generated({4, ScenarioKind::Arena, 6, 40})) == file);
    EXPECT_FALSE(replayOf(generated({5, ScenarioKind::Arena, 6, 40})) == file);
}

TEST(Generator, AnArenaMatchHasEverythingAndItsClaimsAreOurResults)
{
    const Match match = generated({1, ScenarioKind::Arena, {}, 300, true});
    EXPECT_EQ(std::ranges::count(match.units, "blue", &Unit::team), 15);
    EXPECT_EQ(match.units.size(), 30);
    EXPECT_EQ(match.end, 9000);
    for (const std::size_t count :
        {countOf<Fire>(match), countOf<Smoke>(match), countOf<Burning>(match), countOf<Destroyed>(match)})
        EXPECT_GT(count, 0);
    const Execution execution = replayed(match);
    expectClaimsMatchOurResults(execution);
    expectBelievableDriving(execution);
    for (const InputEvent& inputEvent : match.inputEvents) {
        const auto* fire = inputEvent.as<Fire>();
        const auto isSeen = [&](UnitIndex enemy) {
            return isShown(
                execution.timeline().visibilityAt(execution.teamsAt(0).ofUnit[fire->unit], enemy, inputEvent.tick - 1));
        };
        if (fire != nullptr) {
            ASSERT_TRUE(
                std::ranges::any_of(execution.teamsAt(0).members[1 - execution.teamsAt(0).ofUnit[fire->unit]], isSeen))
                << "a bot fired blind";
        }
    }
}

TEST(Generator, BotsCopeWithStreetsWoodsAndPve)
{
    for (const ScenarioKind scenario : {ScenarioKind::Town, ScenarioKind::Forest, ScenarioKind::Pve}) {
        SCOPED_TRACE(nameOf(scenario));
        const Execution execution = replayed(generated({2, scenario, 16, 240}));
        EXPECT_EQ(std::ranges::count(execution.match().units, true, &Unit::ai), scenario == ScenarioKind::Pve ? 12 : 0);
        expectClaimsMatchOurResults(execution);
        expectBelievableDriving(execution);
    }
}

TEST(Generator, PlaysOnARealHeightmapAndLeavesItAsItIs)
{
    SKIP_WITHOUT_REAL_FILES();
    const Map lidar = readGeometryFile(realFile("terrain/TM1_564_146.tif"), {});
    const Execution execution = replayed(generated({3, ScenarioKind::Arena, 16, 200, false, lidar}));
    EXPECT_TRUE(execution.match().map.terrain[0].heights->values == lidar.terrain[0].heights->values);
    expectClaimsMatchOurResults(execution);
    expectBelievableDriving(execution);
}

TEST(Generator, TheWastelandStreamsInAsThePlayerCrossesNineTiles)
{
    const Execution execution = replayed(generated({1, ScenarioKind::Wasteland}));
    const Match& match = execution.match();
    std::set<std::pair<double, double>> crossed;
    for (Tick tick = 0; tick <= match.end; tick += 30) {
        const Vec3 player = match.tracks[0].poseAt(tick)->position;
        crossed.emplace(std::floor(player.x / 1000), std::floor(player.y / 1000));
        for (UnitIndex unit = 1; unit < match.units.size(); ++unit) {
            if (const Presence presence = execution.timeline().presenceAt(unit, tick); isCheckable(presence)) {
                ASSERT_EQ(
                    presence == Presence::Asleep, distance(player, match.tracks[unit].poseAt(tick)->position) > 1000);
            }
        }
    }
    EXPECT_GE(crossed.size(), 9);
    const TerrainTile& last = match.map.terrain.back();
    EXPECT_FALSE(execution.context().world->groundAt(last.origin.x + 500, last.origin.y + 500, last.appears - 1));
    EXPECT_GT(std::ranges::count(execution.timeline().events(), EventKind::Awake, &Event::kind), 20);
    EXPECT_GT(std::ranges::count(match.map.guides, "meeting", &Guide::layer), 10);
    expectClaimsMatchOurResults(execution);
    expectBelievableDriving(execution);
}

TEST(Generator, RefusesImpossibleOptions)
{
    const Map tiny = matchFromLog(R"({"type":"terrain","cell":9,"heights":[[0,0],[0,0]]})").map;
    const Map lake = matchFromLog(R"({"type":"terrain","cell":900,"water":9,"heights":[[0,0],[0,0]]})").map;
    const std::vector<std::pair<GenerateOptions, std::string>> cases{{{1, ScenarioKind::Arena, 1}, "2 to 1000 units"},
        {{1, ScenarioKind::Arena, 2, 0}, "from 1 to 3600 seconds"}, {{1, ScenarioKind::Arena, 1000, 3600}, "too large"},
        {{1, ScenarioKind::Arena, 2, 5, false, tiny}, "at least 200 m"},
        {{1, ScenarioKind::Arena, 2, 5, false, lake}, "drivable room for only 0"},
        {{1, ScenarioKind::Wasteland, 2, 5, false, lake}, "too little dry, level ground"}};
    for (const auto& entry : cases)
        EXPECT_THAT(refusalOf([&] { generated(entry.first); }), HasSubstr(entry.second));
}

// 20,000 meetings at 10 % have a standard deviation of 42.
TEST(Patrol, OneMeetingInTenIsAFightAndIsDecidedOnce)
{
    Encounters encounters(1, 0.10, 100);
    int fights = 0;
    for (int meeting = 0; meeting < 20'000; ++meeting) {
        const auto other = static_cast<UnitIndex>(1 + meeting % 50);
        const Encounters::Meeting first = encounters.meet(0, other, meeting * 10);
        const Encounters::Meeting again = encounters.meet(other, 0, meeting * 10 + 5);
        ASSERT_TRUE(first.fresh && !again.fresh && again.fight == first.fight);
        fights += first.fight ? 1 : 0;
    }
    EXPECT_NEAR(fights, 2000, 3 * 42);
}

// Every point is near every other, so a walk visits each equally: 12 points in the east against 4 in the west.
TEST(Patrol, VisitsFollowTheDensityOfPointsOfInterest)
{
    std::vector<Vec3> interests;
    for (const double y : {0, 50, 100, 150}) {
        for (const double x : {-200, 50, 100, 150})
            interests.push_back({x, y, 0});
    }
    interests.push_back({5000, 0, 0});
    Random random(1);
    Vec3 place;
    int eastern = 0;
    for (int visit = 0; visit < 10'000; ++visit) {
        const Vec3 next = interests[*pickInterest(interests, place, random)];
        ASSERT_TRUE(next != place && next.x < 5000);
        place = next;
        eastern += place.x > 0 ? 1 : 0;
    }
    EXPECT_NEAR(eastern, 7500, 150);
}

} // namespace
} // namespace sightline
