#include "core/tools/compare/against.h"
#include "core/tools/edits/edit_log.h"
#include "core/tools/edits/sandbox.h"
#include "core/tools/edits/scene.h"
#include "core/tools/view/view_model.h"
#include "tests/support/files.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

const Thing kBush{Thing::Kind::Foliage, "bush-1"};
const Thing kWatcher{Thing::Kind::Unit, "observer"};

Alterations::Addition scoutAt(const Vec3& place)
{
    Unit scout;
    scout.id = "scout";
    scout.team = "blue";
    scout.viewRange = 400;
    scout.camo = 0;
    return {{Thing::Kind::Unit, "scout"}, place, {}, std::make_shared<const Unit>(scout)};
}

// The target is seen from 50 + 350 × (1 − 0.37) = 270.5 m in the open, and from 165.5 m behind the bush.
TEST(Sandbox, EachKindOfEditChangesTheVerdictAlikeInTheMomentAndInTheWholeMatch)
{
    const Execution recorded = Scenario{}.oneRay().bush(190).run();
    const auto execution
        = std::make_shared<const Execution>(withRoomFor(recorded.context(), std::array{*scoutAt({}).unit}));
    const auto spottedWith = [&](const Alterations& alterations, UnitIndex observer = 0) {
        const ViewModel moment(execution, 0, {1, observer}, alterations);
        const Execution whole(markedAltered(execution->context(), alterations));
        EXPECT_EQ(explain(whole, moment.explanation->question).spotted, moment.explanation->spotted);
        EXPECT_TRUE(whole.match().isAltered());
        return moment.explanation->spotted;
    };
    EXPECT_EQ(spottedWith({}), false);
    EXPECT_EQ(spottedWith({{{kBush, {.east = 5.1}}}}), true);
    EXPECT_EQ(spottedWith({{{kBush, {.east = 4.9}}}}), false);
    EXPECT_EQ(spottedWith({{{kBush, {.east = 4.9, .width = 0.9}}}}), true);
    EXPECT_EQ(spottedWith({{{kBush, {.height = 0.2}}}}), true); // Its top comes down from 7 m to 1.4 m.
    EXPECT_EQ(spottedWith({{{kBush, {.removed = true}}}}), true);
    EXPECT_EQ(spottedWith({{{kWatcher, {.north = 35}}}}), true);
    EXPECT_EQ(spottedWith({{{kWatcher, {.north = 34}}}}), false);
    EXPECT_EQ(spottedWith({{{kWatcher, {.viewRange = 505}}}}), true); // 50 + 455 × 0.33 = 200.15.
    const Alterations::Addition wall{{Thing::Kind::Solid, "wall"}, {0, 100, 0}};
    EXPECT_EQ(spottedWith({{{kBush, {.removed = true}}}, {wall}}), false);
    EXPECT_EQ(spottedWith({{{kBush, {.removed = true}}, {wall.thing, {.east = 1, .turn = 90}}}, {wall}}), true);
    EXPECT_EQ(spottedWith({{}, {scoutAt({0, 400, 0})}}, kNoUnit), true);
    EXPECT_EQ(execution->match().map.foliage.front().box.center.x, 0);
    EXPECT_EQ(execution->timeline().events(), recorded.timeline().events());
}

TEST(Sandbox, AVariableThatTheRulesNoLongerHaveIsLeftOut)
{
    const auto execution = std::make_shared<const Execution>(Scenario{}.oneRay().run());
    const Alterations stale{{}, {}, {{{"target", "stance"}, std::string("prone")}, {{"", "night"}, true}}};
    EXPECT_EQ(ViewModel(execution, 0, {1, 0}, stale).explanation->spotted, true);
    EXPECT_THAT(editsBetween(execution->match(), alteredMatch(execution->context(), stale)), IsEmpty());
}

TEST(Sandbox, ItsEditsComeBackWholeFromTheirMapLog)
{
    const Scratch scratch;
    const Execution recorded = Scenario{}
                                   .bush(190)
                                   .bush(100)
                                   .record("solid", R"("center":[50,50,1],"size":[2,2,2])")
                                   .record("solid", R"("id":"door","center":[20,50,1],"size":[2,2,2])")
                                   .record("move", R"("t":1,"id":"door","center":[30,50,1])")
                                   .record("lamp", R"("id":"lamp","pos":[0,9,4],"radius":10)")
                                   .record("switch", R"("t":2,"id":"lamp","on":false)")
                                   .run();
    const Alterations::Addition scout = scoutAt({0, 400, 0});
    const MatchContext a = withRoomFor(recorded.context(), std::array{*scout.unit});
    const Alterations alterations{
        {{kBush, {.removed = true}}, {{Thing::Kind::Solid, "solid#1"}, {.east = 3}},
            {{Thing::Kind::Solid, "door"}, {.north = 2}}, {{Thing::Kind::Lamp, "lamp"}, {.width = 2}},
            {kWatcher, {.east = 4, .turn = 30, .height = 1.5, .camo = 0.2}}},
        {scout, {{Thing::Kind::Foliage, "hedge"}, {9, 9, 0}}}};
    const Match altered = alteredMatch(a, alterations);
    const Against against{{}, {}, {scratch.write("edits.map.jsonl", editLogOf(*a.match, altered))}};
    ASSERT_EQ(against.placedUnits().size(), 1);
    const MatchContext b = editedAs(against, a, {});
    EXPECT_THAT(editsBetween(altered, *b.match), IsEmpty());
    EXPECT_THAT(warningsOf(a, b), IsEmpty());
    std::vector<std::string> keys;
    std::ranges::transform(editsBetween(*a.match, *b.match), std::back_inserter(keys), &MatchEdit::key);
    EXPECT_THAT(keys,
        ElementsAre("bush-1", "door", "hedge", "lamp", "solid#1", "unit.observer.east", "unit.observer.yaw",
            "unit.observer.camo", "unit.observer.dims.height", "unit.observer.dims.hullHeight", "unit.scout.present"));
}

TEST(Scene, IsAMapOfAnyKindAndOffersTheRowsOfATable)
{
    const Scratch scratch;
    Source source;
    source.file = scratch.write("flat.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 100\n0 0\n0 0\n");
    source.stats = {scratch.write("tanks.csv", "vehicleType,viewRange,class\nLynx,444,lt\n").string()};
    const Loaded scene = loadMatchOrMap(source);
    EXPECT_EQ(scene.match->map.terrain.size(), 1);
    EXPECT_EQ(scene.match->end, 600);
    const Unit lynx = unitsOnOffer(source, *scene.rules).front();
    EXPECT_EQ(std::tuple(lynx.name, lynx.viewRange, lynx.unitClass), std::tuple("Lynx", 444.0, UnitClass::Lt));
    EXPECT_THAT(lynx.assumed, ElementsAre("camo"));
}

} // namespace
} // namespace sightline
