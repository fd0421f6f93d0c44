#include "core/data/import/source.h"
#include "tests/app/cli/program.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

class MapFlags : public testing::Test {
protected:
    ProgramResult import(Words flags) const
    {
        flags.insert(flags.begin(), {"import", match, "-o", scratch / "m.slr"});
        return runProgram(flags);
    }

    std::vector<double> cellsWith(const Words& flags) const
    {
        EXPECT_EQ(import(flags).status, 0);
        std::vector<double> cells;
        std::ranges::transform(
            readRecording(scratch / "m.slr").map.terrain, std::back_inserter(cells), &TerrainTile::cell);
        return cells;
    }

    const Scratch scratch;
    const Path match = scratch.write("m.jsonl", Scenario{}.withoutGround().log());
    const Path west = scratch.write("west.r8", "\1\2\3\4");
    const Path east = scratch.write("east.r8", "\1\2\3\4");
};

TEST_F(MapFlags, OneThatIsGivenOnceIsForAllAndOneThatIsRepeatedForTheMapBeforeIt)
{
    EXPECT_THAT(
        cellsWith({"--map", west, "--cell", "2", "--heights", "0,9", "--map", east, "--cell", "3"}), ElementsAre(2, 3));
    EXPECT_THAT(cellsWith({"--cell", "2", "--heights", "0,9", "--map", west, "--map-with", east, "--origin", "50,0"}),
        ElementsAre(2, 2));
    EXPECT_THAT(
        import({"--map", west, "--map", east, "--cell", "2", "--heights", "0,9"}).err, HasSubstr("its own --origin"));
    EXPECT_THAT(import({"--map", west, "--cell", "2", "--cell", "3"}).err, HasSubstr("twice"));
}

TEST_F(MapFlags, AMapThatCannotBeReadIsToldWhichKindsCan)
{
    EXPECT_THAT(import({"--map", scratch.write("level.fbx", "Kaydara FBX Binary")}).err,
        AllOf(HasSubstr(".glb"), HasSubstr(".tif")));
}

} // namespace
} // namespace sightline
