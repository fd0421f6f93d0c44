#include "core/data/rules/keys.h"
#include "core/data/rules/rule_file.h"
#include "core/tools/compare/comparison.h"
#include "core/tools/generate/generator.h"
#include "tests/core/world/rays/reference.h"
#include "tests/support/context.h"
#include "tests/support/meshes.h"
#include "tests/support/random_match.h"
#include "tests/support/scenario.h"

#include <hwy/targets.h>

namespace sightline {
namespace {

void onEachInstructionSet(const std::function<void()>& work)
{
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        work();
    }
    hwy::SetSupportedTargetsForTest(0);
}

Match withoutMeshes(Match match)
{
    std::erase_if(match.map.solids, [](const Solid& solid) { return solid.mesh != nullptr; });
    return match;
}

/// `seen` counts what the bundle claimed, so that a test can show that it claimed each thing.
void expectBundleLike(std::span<const Vec3> starts, std::span<const Vec3> ends, const World& world,
    const std::function<Trace(const Segment&)>& trace, std::map<std::string, int>& seen)
{
    const Bundle bundle = Bundle::between(starts, ends);
    const auto exactly
        = [&](std::size_t ray) { return Segment{starts[Bundle::startOf(ray)], ends[Bundle::endOf(ray)]}; };
    Meetings meetings;
    world.meetSolids(bundle, {}, meetings);
    world.meetFoliage(bundle, {}, meetings);
    forEachRay(bundle.all, [&](std::size_t ray) {
        const auto has = [&](RayMask rays) { return (rays >> ray & 1) != 0; };
        const Trace expected = trace(exactly(ray));
        RayMask buried = 0;
        const RayPassage ground = world.follow(bundle, ray, {}, buried);
        forEachRay(buried, [&](std::size_t other) { EXPECT_TRUE(world.trace({exactly(other)}).blocker); });
        EXPECT_FALSE(world.isSurelyOpen({exactly(ray)}, Uncertainty::Counts) && (expected.blocker || expected.doubt));
        EXPECT_FALSE(world.isSurelyOpen({exactly(ray)}, Uncertainty::Ignored) && expected.blocker);
        EXPECT_FALSE((ground.overUnknown || has(meetings.doubted)) && !expected.blocker && !expected.doubt);
        if (ground.verdict == Passing::Blocked || has(meetings.blocked)) {
            ++seen[has(meetings.blocked) ? "solid" : "under"];
            EXPECT_TRUE(expected.blocker);
            return;
        }
        if (ground.verdict == Passing::Unsure || has(meetings.unsure)) {
            ++seen["unsure"];
            return;
        }
        ++seen[ground.overUnknown ? "over unknown" : "clear"];
        EXPECT_FALSE(expected.blocker);
        EXPECT_EQ(expected.doubt.has_value(), ground.overUnknown || has(meetings.doubted));
        std::set<std::uint32_t> crossed;
        for (const auto& [index, rays] : meetings.foliage) {
            if (has(rays))
                crossed.insert(index);
        }
        EXPECT_EQ(crossed.size(), expected.foliage.size());
        for (const FoliageCrossing& crossing : expected.foliage)
            EXPECT_TRUE(crossed.contains(crossing.index));
    });
}

TEST(Bundles, MatchTheBruteForceReferenceOnEachInstructionSet)
{
    onEachInstructionSet([] {
        for (const Vec3& origin : {Vec3{}, Vec3{564'000, 5'146'000, 300}}) {
            Dice dice(9);
            Map map = randomMap(dice, origin);
            const World world(map);
            std::map<std::string, int> seen;
            for (int trial = 0; trial < 40 && !testing::Test::HasFailure(); ++trial) {
                const auto cluster = [&](std::size_t count, double spread) {
                    std::vector points(
                        count, origin + Vec3{dice.between(-50, 450), dice.between(-50, 400), dice.between(1, 8)});
                    for (Vec3& point : points)
                        point = point + dice.within(spread);
                    return points;
                };
                const auto [starts, ends] = std::pair(cluster(1 + trial % 2, 1), cluster(3, trial % 5 == 0 ? 60 : 4));
                expectBundleLike(
                    starts, ends, world, [&](const Segment& ray) { return referenceTrace(map, ray, 0); }, seen);
            }
            EXPECT_GE(seen.size(), 4);
        }
    });
}

// Floats cannot tell these rays apart. They lie along edges and diagonals, and touch crests, corners and the rim.
TEST(Bundles, LeaveGrazingRaysToTheExactTests)
{
    onEachInstructionSet([] {
        Dice dice(4);
        Map map = randomMap(dice, {3000, 3000, 900});
        std::erase_if(map.solids, [](const Solid& solid) { return solid.mesh != nullptr; });
        const World world(map);
        const TerrainTile& tile = map.terrain[0];
        std::map<std::string, int> seen;
        for (int trial = 0; trial < 600 && !testing::Test::HasFailure(); ++trial) {
            const auto [column, row] = std::pair(trial % 41, trial * 7 % 37);
            const Box& box = trial % 3 == 1 ? map.solids[trial % map.solids.size()].box : map.foliage[trial % 400].box;
            const Vec3 touched = trial % 3 == 0
                ? tile.origin + Vec3{column * 10.0, row * 10.0, std::fmax(tile.heights->at(column, row), 900)}
                : box.at(trial % 2 == 0 ? Vec3{0, 0, 1} : Vec3{1, 1, 1});
            const Vec3 way = trial % 3 == 0 ? directionOf(45.0 * (trial % 8)) * 9 : box.axes[0] * 20;
            const std::array starts{touched - way};
            std::vector<Vec3> ends;
            for (const double lift : {0.0, 1e-7, -1e-7, 1e-5, -1e-5, 1e-3, -1e-3, 0.1, -0.1})
                ends.push_back(touched + way + Vec3{0, 0, lift});
            expectBundleLike(starts, ends, world, [&](const Segment& ray) { return world.trace({ray}); }, seen);
        }
        EXPECT_GE(seen.size(), 4);
    });
}

TEST(Bundles, MatchTheBruteForceReferenceOnALevelOfMeshes)
{
    onEachInstructionSet([] {
        const Vec3 origin{564'000, 5'146'000, 300};
        Dice dice(21);
        const Map map = asMeshes(randomMap(dice, origin), 2);
        const World world(map);
        std::map<std::string, int> seen;
        for (int trial = 0; trial < 25 && !testing::Test::HasFailure(); ++trial) {
            // Some start within a solid, and some of those end there too.
            const auto anywhere
                = [&] { return origin + Vec3{dice.between(0, 400), dice.between(0, 350), dice.between(1, 12)}; };
            const Vec3 from = trial % 4 == 0 ? map.solids[trial].bounds().center() : anywhere();
            const Vec3 to = trial % 8 == 0 ? from : anywhere();
            const std::array starts{from + dice.within(0.2), from + dice.within(0.2)};
            const std::array ends{to + dice.within(0.2), to + dice.within(3), to + dice.within(3)};
            expectBundleLike(
                starts, ends, world, [&](const Segment& ray) { return referenceTrace(map, ray, 0); }, seen);
        }
        EXPECT_GT(seen["under"], 20);
        EXPECT_GT(seen["clear"], 5);
    });
}

TEST(Bundles, LeaveRaysThatGrazeATriangleToTheExactTests)
{
    onEachInstructionSet([] {
        Dice dice(22);
        std::map<std::string, int> seen;
        for (int trial = 0; trial < 150 && !testing::Test::HasFailure(); ++trial) {
            const Vec3 corner = dice.within(3000);
            const double size = trial % 3 == 0 ? 0.05 : trial % 3 == 1 ? 3 : 400;
            const Mesh mesh{{corner, corner + dice.within(size), corner + dice.within(size)}, {{0, 1, 2}}};
            Map map;
            map.solids.emplace_back().mesh = std::make_shared<Mesh>(mesh);
            const World world(map);
            // Through a corner or an edge, or else up to the face.
            const Vec3 onEdge = mix(mesh.vertices[1], mesh.vertices[2], trial % 5 == 0 ? 0 : 0.3);
            const Vec3 touched = trial % 2 == 0 ? onEdge : mix(onEdge, corner, 0.4);
            const std::array starts{touched + dice.within(300)};
            const Vec3 way = normalized(dice.within(1));
            std::vector<Vec3> ends;
            for (const double off : {0.0, 1e-7, -1e-7, 1e-5, -1e-5, 1e-3, -1e-3, 0.02, -0.02, 0.3, -0.3})
                ends.push_back(mix(starts[0], touched, trial % 2 == 0 ? 2 : 1) + way * off);
            expectBundleLike(starts, ends, world, [&](const Segment& ray) { return world.trace({ray}); }, seen);
        }
        EXPECT_EQ(seen.size(), 3);
    });
}

// Cliffs are steeper than a roof can be, and each cell size gives roofs of another width.
TEST(Bundles, MatchTheBruteForceReferenceOverCliffsAndUnknownGround)
{
    onEachInstructionSet([] {
        for (const double cell : {0.5, 1.4, 2.0, 10.0}) {
            Dice dice(11);
            HeightGrid grid{61, 50, {}};
            for (std::uint32_t index = 0; index < grid.columns * grid.rows; ++index) {
                const auto [column, row] = std::pair(index % grid.columns, index / grid.columns);
                const bool unknown = (column > 8 && column < 34 && row > 24 && row < 46) || dice.chance(0.002);
                const double height = 0.2 * row + (column > 45 ? 7 : 0) + dice.between(0, dice.chance(0.03) ? 3 : 0.3);
                grid.values.push_back(unknown ? std::nan("") : height * cell - 40);
            }
            Map map;
            map.terrain.push_back({{}, {}, cell, std::make_shared<HeightGrid>(grid), {}});
            const World world(map);
            std::map<std::string, int> seen;
            for (int trial = 0; trial < 150 && !testing::Test::HasFailure(); ++trial) {
                std::array<Vec3, 4> points;
                for (Vec3& point : points) {
                    const double row = dice.between(-3, 52);
                    point = Vec3{dice.between(-3, 63), row, 0.2 * row + dice.between(0, 9)} * cell - Vec3{0, 0, 40};
                }
                expectBundleLike(
                    std::span(points).first(1), std::span(points).last(3), world,
                    [&](const Segment& ray) { return referenceTrace(map, ray, 0); }, seen);
            }
            EXPECT_EQ(seen.size(), 4);
        }
    });
}

TEST(Bundles, PlaceEveryPointWellWithinTheirSlack)
{
    onEachInstructionSet([] {
        Dice dice(3);
        Unit ship;
        for (int point = 0; point < 20; ++point)
            ship.spotters.push_back(ship.checkPoints.emplace_back(dice.within(150)));
        const Rules rules = loadRules("armored-0.21");
        const std::array bodies{Body({}, rules), Body(ship, rules)};
        const auto anyPose = [&] {
            const auto angle = [&] { return dice.between(-1, 1) * (dice.chance(0.1) ? 1e5 : 360); };
            return Pose{Vec3{5e6, 5e6, 0} + dice.within(dice.chance(0.5) ? 3 : 500), {angle(), angle(), angle()},
                angle(), angle(), {}};
        };
        for (std::size_t trial = 0; trial < 400; ++trial) {
            const Body& observer = bodies[trial % 2];
            const Body& target = bodies[trial / 2 % 2];
            const auto [from, to] = std::pair(anyPose(), anyPose());
            const BundlePart part{observer.spotters.size() - 2, 2, target.checkPoints.size() / 16 * 16};
            const Bundle bundle = bundleBetween(observer, from, target, to, part);
            forEachRay(bundle.all, [&](std::size_t ray) {
                const Vec3 eye
                    = PlacedBody(observer, from).at(observer.spotters[part.firstSpotter + Bundle::startOf(ray)]);
                const Vec3 point = PlacedBody(target, to).at(target.checkPoints[part.firstPoint + Bundle::endOf(ray)]);
                EXPECT_LT(std::max(distance(bundle.nearly(ray).from, eye), distance(bundle.nearly(ray).to, point)),
                    floatSlack(bundle.corridor.size) / 10);
            });
        }
    });
}

TEST(Bundles, GiveEachCheckTheVerdictAndRayCountOfItsExplanation)
{
    Match crowded = randomMatch(21);
    Dice dice(2);
    for (int point = 0; point < 40; ++point)
        crowded.units[0].checkPoints.push_back(crowded.units[1].spotters.emplace_back(Vec3{0, 0, 3} + dice.within(2)));
    for (const std::vector<std::string>& settings : std::vector<std::vector<std::string>>{{},
             {"foliage.max_objects=2", "spotting.cone_factor=1.5", "spotting.cone_angle=40"},
             {"foliage.max_objects=1", "foliage.past_limit=ignore", "spotting.inside_solid=ignore"},
             {"foliage.when_firing=strongest", "foliage.near_radius=60", "foliage.bush=0.04", "foliage.canopy=0.07"}}) {
        const Execution execution(contextWith(crowded, "armored-0.21", settings));
        std::set<Outcome> outcomes;
        forEachDueCheck(execution, 600, [&](const Pairing& pair) {
            const Check check = checkOf(pair);
            const CheckReport report = examine(check);
            const Verdict verdict = verdictOf(check);
            const auto passing = std::ranges::find_if(report.rays, [&](const CheckedRay& ray) {
                return ray.line.clearance() == Clearance::Open && atMost(report.distance, ray.reach.least);
            });
            ASSERT_EQ(verdict.outcome, report.outcome) << pair.now.tick;
            ASSERT_EQ(verdict.rays,
                needsRays(check) ? std::min(passing - report.rays.begin() + 1, std::ssize(report.rays)) : 0);
            outcomes.insert(report.outcome);
        });
        EXPECT_GE(outcomes.size(), 3);
    }
}

/// Gives a key of any type another value.
struct KeyEditor {
    Measure measure;
    bool down = false;

    template <class Number>
    void operator()(Number* value) const
    {
        const double lower = *value * 0.3;
        const double edited = (down && lower > std::max(0.0, measure.lowest)) || *value >= measure.highest
            ? lower
            : *value * 1.5 + (std::is_integral_v<Number> ? 1 : 0.05);
        *value = static_cast<Number>(std::clamp(std::isinf(edited) ? 1 : edited, measure.lowest, measure.highest));
    }

    void operator()(bool* value) const { *value = !*value; }
    void operator()(const Choice& choice) const { choice.choose((choice.current + 1) % choice.names.size()); }
    void operator()(Formula* formula) const { *formula = Formula("view_range * (1 - camo) * 0.7"); }
    void operator()(std::vector<IntervalRow>* rows) const { *rows = {{100, 0.5}}; }
    void operator()(std::vector<DragRow>* rows) const { *rows = {{0, 0.3}}; }
    void operator()(FormulaText* /*value*/) const { ADD_FAILURE() << "the preset has none of a studio's keys"; }
    void operator()(VarValue* /*value*/) const { ADD_FAILURE(); }
    void operator()(std::vector<std::string>* names) const { names->emplace_back("1.0"); }
    void operator()(std::optional<double>* /*value*/) const { ADD_FAILURE(); }
};

// A key that wrongly says that guns or later ticks do not read it fails here, as does one that gets no edit.
TEST(Rerun, AfterAnEditOfAnyKeyEqualsAFreshRun)
{
    Match battle = generate({3, ScenarioKind::Arena, 8, 70}, loadRules("armored-0.21"));
    Match wandering = withoutMeshes(randomMatch(22));
    wandering.end = 300;
    for (const Match* match : {&battle, &wandering}) {
        const Execution first(
            contextWith(*match, "armored-0.21", {"fcs.tracking_breaks=true"}), {1, {}, Purpose::Editing});
        Rules listed = first.rules();
        std::map<Execution::Reuse, int> changedEvents;
        for (std::size_t index = 0; index < keysOf(listed).size(); ++index) {
            Rules rules = first.rules();
            const RuleKey key = keysOf(rules)[index];
            SCOPED_TRACE(key.name);
            std::visit(KeyEditor{key.measure, index % 2 == 0}, key.value);
            ASSERT_EQ(changesBetween(first.rules(), rules).size(), 1);

            const MatchContext context = contextUnder(first.context(), rules);
            const Execution again(context, {1}, &first);
            if (again.reuse() == Execution::Reuse::Nothing)
                continue;
            const Execution fresh(context, {1});
            ASSERT_TRUE(again.timeline().events() == fresh.timeline().events());
            ASSERT_EQ(again.timeline().raysCastBy(0), fresh.timeline().raysCastBy(0));
            ASSERT_TRUE(areAlike(again.stateAt(280), fresh.stateAt(280)));
            changedEvents[again.reuse()] += fresh.timeline().events() != first.timeline().events() ? 1 : 0;
        }
        EXPECT_GT(changedEvents[Execution::Reuse::Verdicts], 5);
        EXPECT_GT(changedEvents[Execution::Reuse::Guns] + changedEvents[Execution::Reuse::Rays], 2);
    }
}

TEST(Bundles, ClaimNothingAtATilesEdgeOrOnATileTooLongForFloats)
{
    const auto groundUnder = [](std::uint32_t columns, std::uint32_t rows, double cell, const Segment& ray) {
        Map map;
        map.terrain.push_back({{}, {}, cell,
            std::make_shared<HeightGrid>(
                HeightGrid{columns, rows, std::vector<double>(std::size_t{columns} * rows, 5)}),
            {}});
        RayMask blocked = 0;
        return World(map).follow(Bundle::between({&ray.from, 1}, {&ray.to, 1}), 0, {}, blocked).verdict;
    };
    EXPECT_EQ(groundUnder(8, 8, 0.3, {{1, 0.5, 1}, {1, 1.5, 1}}), Passing::Blocked);
    EXPECT_EQ(groundUnder(8, 8, 0.3, {{2.1, 0.5, 1}, {2.1, 1.5, 1}}), Passing::Unsure);
    EXPECT_EQ(groundUnder(2, 100'000, 0.01, {{0, 0, 9}, {0.01, 999, 9}}), Passing::Unsure);
}

TEST(CheckCache, NeverTriesTheFormulaOnLessThanNoCamouflage)
{
    const Scenario smoked = Scenario{}
                                .target(R"("camo":0)")
                                .set("spotting.distance=view_range * 0.1 / camo")
                                .record("smoke", R"("t":0,"center":[0,100,2],"radius":20,"duration":60)");
    const Execution first(smoked.run().context(), {1, {}, Purpose::Editing});
    const Execution again(contextUnder(first.context(), withValue(first.rules(), "spotting.linger", "1")), {}, &first);
    EXPECT_EQ(again.timeline().checks(0, 1).front().value, Outcome::Smoked);
}

TEST(Schedule, LeavingOutFarPairsInACrowdChangesNoEvent)
{
    Match match = matchFromLog(Scenario{}.log());
    Dice dice(6);
    for (int index = 0; index < 140; ++index) {
        Unit unit = match.units[index % 2];
        unit.id = fmt::format("u{}", index);
        Track& track = match.tracks[match.addUnit(unit)];
        Vec3 place = flat(dice.within(2500));
        for (auto tick = static_cast<Tick>(dice.between(0, 90)); tick < 900;
            tick += static_cast<Tick>(dice.between(1, 200))) {
            place = place + flat(dice.within(dice.chance(0.1) ? 1500 : 200));
            track.samples.push_back(
                dice.chance(0.1) ? PoseSample::absentFrom(tick) : PoseSample::of(tick, {place, {}, {}, {}, {}}));
        }
    }
    match.inputEvents.push_back({400, Smoke{{}, 300, 5}});
    match.settle(900);
    const Execution sparse(contextWith(match, "armored-0.21"));
    match.info.allChecks = true;
    const Execution dense(contextWith(match, "armored-0.21"));
    EXPECT_LT(sparse.timeline().checkCount() * 2, dense.timeline().checkCount());
    EXPECT_GT(dense.timeline().events().size(), 500);
    EXPECT_TRUE(sparse.timeline().events() == dense.timeline().events());
}

} // namespace

} // namespace sightline
