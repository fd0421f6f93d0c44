#include "core/tools/compare/headline.h"
#include "tests/support/files.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

/// The target stands 200 m off for 30 s, and is seen from 270.5 m in the open and from 165.5 m behind a bush.
class EditedSide : public testing::Test {
protected:
    Comparison comparedWith(const Against& against)
    {
        a.emplace(scenario.run().context(), RunOptions{0, {}, Purpose::Editing});
        b.emplace(sideB(against, a->context(), {}), RunOptions{}, &*a);
        return compare(*a, *b);
    }

    Against mapLog(const std::string& records) const
    {
        return {{}, {}, {scratch.write("b.map.jsonl", records + "\n")}};
    }

    const Scratch scratch;
    Scenario scenario = Scenario{}.oneRay().observer(R"("camo":1)").target(R"("class":"lt")").bush(190);
    std::optional<Execution> a;
    std::optional<Execution> b;
};

TEST_F(EditedSide, ARemovedBushIsNamedAndOneThatDoesNotMatterIsNot)
{
    const Comparison comparison = comparedWith(mapLog(R"({"type":"remove","id":"bush-1"}
{"type":"foliage","id":"far","center":[90,0,2],"size":[4,4,4]})"));
    ASSERT_EQ(comparison.differences.size(), 1);
    EXPECT_THAT(comparison.differences[0].because, ElementsAre("bush-1"));
    EXPECT_EQ(comparison.edits.at("far").differences, 0);
    EXPECT_EQ(headlineOf(*a, *b, comparison),
        "Under B, removing bush-1 exposes light tanks for 30 s more; the one difference comes from bush-1.");
}

TEST_F(EditedSide, ARemovalAtTheEndOfAWholeCopyOfTheMapHolds)
{
    const Comparison comparison
        = comparedWith(mapLog(R"({"type":"foliage","id":"bush-1","center":[0,190,2],"size":[10,10,10]}
{"type":"remove","id":"bush-1"})"));
    EXPECT_THAT(headlineOf(*a, *b, comparison), HasSubstr("removing bush-1 exposes light tanks for 30 s more"));
}

TEST_F(EditedSide, UnnamedObjectsAreReplacedByAsManyAndJoinedByAFew)
{
    scenario = Scenario{}.oneRay().observer(R"("camo":1)");
    scenario.record("solid", R"("center":[0,100,2],"size":[10,1,10])");
    const Against moved = mapLog(R"({"type":"solid","center":[50,100,2],"size":[10,1,10]})");
    EXPECT_EQ(comparedWith(moved).differences.size(), 1);
    EXPECT_EQ(editWords(a->context(), b->context()), "moving solid#1");
    scenario.record("solid", R"("center":[80,100,2],"size":[1,1,1])");
    scenario.record("solid", R"("center":[90,100,2],"size":[1,1,1])");
    EXPECT_THAT(comparedWith(moved).differences, IsEmpty());
    EXPECT_EQ(editWords(a->context(), b->context()), "adding solid#4");
}

TEST_F(EditedSide, BsRecordsOfAnObjectReplaceAsAndItsMovesGoWithIt)
{
    scenario.record("remove", R"("t":10,"id":"bush-1")");
    EXPECT_EQ(comparedWith(mapLog(R"({"type":"remove","t":20,"id":"bush-1"})")).differences.at(0).length(), 300);
    comparedWith(mapLog(R"({"type":"remove","t":10,"id":"bush-1"})"));
    EXPECT_THAT(editWords(a->context(), b->context()), HasSubstr("0 changed rules"));
    scenario.record("move", R"("t":2,"id":"bush-1","center":[1,190,2])");
    // It stays out of the way for all the 10 s that it stands.
    EXPECT_EQ(comparedWith(mapLog(R"({"type":"foliage","id":"bush-1","center":[50,190,2],"size":[10,10,10]})"))
                  .differences.at(0)
                  .length(),
        300);
}

TEST_F(EditedSide, AnotherClassBringsItsOwnTypicalFigures)
{
    scenario.observer(R"("assumed":["viewRange"])");
    comparedWith({{}, {"unit.observer.class=lt"}});
    EXPECT_EQ(b->match().units[0].viewRange, b->rules().classes[UnitClass::Lt].typicalViewRange);
}

TEST_F(EditedSide, ARoughSolidOnAPathIsWarnedOfToo)
{
    EXPECT_THAT(
        comparedWith(mapLog(R"({"type":"solid","id":"hut","center":[0,200,2],"size":[9,9,9],"approximate":true})"))
            .warnings,
        testing::Contains(HasSubstr("runs through hut")));
}

TEST_F(EditedSide, TwoBushesThatMustBothGoAreACombination)
{
    scenario.bush(170);
    const Comparison comparison = comparedWith(mapLog(R"({"type":"remove","id":"bush-1"}
{"type":"foliage","id":"bush-2","center":[20,170,2],"size":[10,10,10]})"));
    ASSERT_EQ(comparison.differences.size(), 1);
    EXPECT_TRUE(comparison.differences[0].combination);
    EXPECT_THAT(comparison.differences[0].because, ElementsAre("bush-1", "bush-2"));
    EXPECT_EQ(comparison.edits.at("bush-2").words, "moving bush-2");
}

TEST_F(EditedSide, AmongHundredsOfEditsTheOneOnTheRayIsFound)
{
    std::string records = R"({"type":"remove","id":"bush-1"})";
    for (int index = 0; index < 300; ++index)
        records += fmt::format("\n"
                               R"({{"type":"foliage","id":"a{}","center":[50,{},2],"size":[1,1,1]}})",
            index, index);
    EXPECT_THAT(comparedWith(mapLog(records)).differences.at(0).because, ElementsAre("bush-1"));
}

TEST_F(EditedSide, AUnitsFigureIsNamedByItsKeyAndOutlastsWhatTheMatchSets)
{
    scenario.record("set", R"("t":1,"id":"observer","vars":{"viewRange":100})");
    // 50 + (505 − 50) × 0.33 = 200.15.
    const Comparison comparison
        = comparedWith({{}, {"unit.observer.view_range=505", "unit.target.alertness=2", "spotting.linger=0"}});
    ASSERT_EQ(comparison.differences.size(), 1);
    EXPECT_EQ(comparison.differences[0].length(), 901);
    EXPECT_THAT(comparison.differences[0].because, ElementsAre("unit.observer.viewRange"));
}

TEST_F(EditedSide, ATableOfFiguresIsToldByUnitAndField)
{
    const Comparison comparison
        = comparedWith({{}, {}, {}, {scratch.write("b.csv", "id;camo\ntarget;0,2\n").string()}});
    EXPECT_THAT(comparison.differences.at(0).because, ElementsAre("unit.target.camo"));
}

// A run that took A's rays for a unit of another shape would miss this.
TEST_F(EditedSide, AUnitOfAnotherSizeHasItsRaysCastAnew)
{
    scenario = Scenario{}.observer(R"("camo":1)").record("solid", R"("id":"wall","center":[0,190,2],"size":[40,1,4])");
    EXPECT_THAT(comparedWith({{}, {"unit.target.dims.height=9"}}).differences.at(0).because,
        ElementsAre("unit.target.dims.height"));
}

TEST_F(EditedSide, APathThroughANewSolidIsTold)
{
    scenario.pose(8, "target", {80, 200, 0});
    EXPECT_THAT(comparedWith(mapLog(R"({"type":"solid","id":"shed","center":[40,200,2],"size":[4,4,4]}
{"type":"solid","id":"barn","center":[40,240,2],"size":[4,4,4]})"))
                    .warnings,
        ElementsAre(AllOf(HasSubstr("path of target runs through shed"), HasSubstr("0:08"))));
}

TEST_F(EditedSide, UnitsKeepToGroundThatIsRaised)
{
    comparedWith({});
    const TerrainTile& tile = a->match().map.terrain.front();
    comparedWith(
        mapLog(fmt::format(R"({{"type":"terrain","id":"v2","origin":[{},{}],"cell":{},"heights":[[9,9],[9,9]]}})",
            tile.origin.x, tile.origin.y, tile.bounds().size().x)));
    EXPECT_EQ(b->match().map.terrain.size(), 1);
    EXPECT_EQ(b->snapshotAt(0).position(1).z, 9);
}

TEST_F(EditedSide, WhatIsUnknownIsRefusedByName)
{
    const auto refusal = [&](const Against& against) { return refusalOf([&] { comparedWith(against); }); };
    EXPECT_THAT(refusal(mapLog(R"({"type":"remove","id":"bsh-1"})")),
        AllOf(HasSubstr("no object \"bsh-1\""), HasSubstr("\"bush-1\"?")));
    EXPECT_THAT(refusal({{}, {"unit.nobody.camo=0.1"}}), HasSubstr("\"nobody\""));
    EXPECT_THAT(refusal({{}, {"unit.target.cammo=0.1"}}), HasSubstr("did you mean \"camo\""));
    EXPECT_THAT(refusal({{}, {"unit.target.camo=30"}}), HasSubstr("0.30"));
    EXPECT_THAT(refusal({{}, {"unit.target.vars.prone=true"}}), HasSubstr("no variable \"prone\""));
    EXPECT_THAT(refusalOf([] { Scenario{}.bush(9).record("remove", R"("id":"bush-1")").run(); }), HasSubstr("\"t\""));
}

} // namespace
} // namespace sightline
