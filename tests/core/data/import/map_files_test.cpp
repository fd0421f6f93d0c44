#include "core/data/import/map_files.h"
#include "core/data/import/mesh/level.h"
#include "core/data/import/oddities.h"
#include "core/data/import/source.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

MapOptions scaled(double cell, double low, double high)
{
    MapOptions options;
    options.cell = cell;
    options.heights = {low, high};
    return options;
}

TEST(Heightmaps, GeoreferencedFilesKeepTheirMetresAndHoles)
{
    SKIP_WITHOUT_REAL_FILES();
    const Bounds lidar = readGeometryFile(realFile("terrain/TM1_564_146.tif"), {}).bounds();
    EXPECT_EQ(flat(lidar.size()), (Vec3{999, 999, 0}));
    EXPECT_NEAR(lidar.low.z, 254.97, 0.005);
    EXPECT_NEAR(lidar.high.z, 325.05, 0.005);

    const TerrainTile dem = readGeometryFile(realFile("terrain/pre_runout_DEM.asc"), {}).terrain[0];
    EXPECT_EQ(flat(dem.bounds().size()), (Vec3{790, 1210, 0}));
    EXPECT_NEAR(dem.bounds().low.z, 189, 1);
    EXPECT_NEAR(dem.bounds().high.z, 582, 1);
    EXPECT_EQ(
        std::ranges::count_if(dem.heights->values, [](double height) { return std::isnan(height); }), 122); // 1.25 %
}

TEST(Heightmaps, PicturesNeedAScaleAndAreNeverStretched)
{
    SKIP_WITHOUT_REAL_FILES();
    for (const char* file :
        {"stride_heightmap.png", "urho3d_heightmap.png", "gameplay3d_heightmap.r16", "unity_failtopia.raw"}) {
        const Path path = realFile("terrain") / file;
        EXPECT_THAT(refusalOf([&] { readGeometryFile(path, {}); }), AllOf(HasSubstr("--cell"), HasSubstr("--heights")));
        EXPECT_TRUE((
            Bounds{{0, 0, 100}, {2048, 2048, 200}}.contains(readGeometryFile(path, scaled(2, 100, 200)).bounds().high)))
            << file;
    }
    EXPECT_NEAR(
        readGeometryFile(realFile("terrain/unity_failtopia.raw"), scaled(1, 0, 100)).bounds().size().z, 2.4, 0.05);
}

TEST(Heightmaps, TheFirstRowIsNorthUnlessFlipped)
{
    const Scratch scratch;
    const Path raw = scratch.write("h.r16", std::string("\xFF\xFF\0\0\0\0\0\0", 8));
    MapOptions options = scaled(1, 0, 10);
    EXPECT_THAT(readGeometryFile(raw, options).terrain[0].heights->values, ElementsAre(0, 0, 10, 0));
    options.flip = true;
    EXPECT_THAT(readGeometryFile(raw, options).terrain[0].heights->values, ElementsAre(10, 0, 0, 0));
    const Path grid = scratch.write("h.asc", "ncols 2\nnrows 2\nxllcorner 5\nyllcorner 5\ncellsize 3\n1 2\n3 4\n");
    EXPECT_THAT(readGeometryFile(grid, {}).terrain[0].heights->values, ElementsAre(3, 4, 1, 2));
    EXPECT_THAT(refusalOf([&] { readGeometryFile(scratch.write("x.tif", "not a picture"), {}); }),
        HasSubstr("x.tif: cannot be read as a heightmap"));
}

TEST(Meshes, GiveTheListedTriangleCounts)
{
    SKIP_WITHOUT_REAL_FILES();
    for (const auto& [file, expected] :
        {std::pair("bigbrain_town.glb", 18687), {"dive_level.glb", 2245}, {"delft_testarea.obj", 28619}}) {
        std::size_t triangles = 0;
        for (const Solid& solid : readGeometryFile(realFile("levels") / file, {}).solids)
            triangles += solid.mesh->triangles.size();
        EXPECT_EQ(triangles, expected) << file;
    }
}

TEST(Meshes, FoliageNamesMatchAsWholeWords)
{
    EXPECT_TRUE(holdsWord("Resource_Tree.003", {"tree"}));
    EXPECT_TRUE(holdsWord("PineTree2", {"tree"}));
    EXPECT_FALSE(holdsWord("Street_01", {"tree"}));
}

TEST(Source, FileFieldsBecomeGeometryAndAMapGivenTwiceCountsOnce)
{
    const Scratch scratch;
    scratch.write("wall.obj", "v -9 0 0\nv 9 0 0\nv 9 9 0\nv -9 9 0\nf 1 2 3 4\n");
    Source source;
    source.file = scratch.write(
        "m.jsonl", Scenario{}.record("solid", R"("id":"wall","file":"wall.obj","center":[0,100,0])").log());
    const Path map = scratch.write("map.jsonl", R"({"type":"foliage","id":"b","center":[0,0,0],"size":[1,1,1]})");
    source.maps = {map, map};
    const auto [match, rules] = load(source);
    EXPECT_EQ(match->map.foliage.size(), 1);
    EXPECT_EQ(match->map.solids[0].bounds().high, (Vec3{9, 100, 9}));
    EXPECT_THAT(logOf(*match), Not(HasSubstr("wall.obj")));
}

TEST(Source, AUnitsRowOfFiguresBeatsItsTypesAndTypicalFillsTheRest)
{
    const Scratch scratch;
    Source source;
    source.file = scratch.write("m.jsonl",
        Scenario{}
            .observer(R"("vehicleType":"ussr:T-54","camo":null)")
            .target(R"("vehicleType":"ussr:T-54","camo":null)")
            .log());
    source.stats = {"typical",
        scratch.write("s.csv", "id;Vehicle type;View range (m);camo\ntarget;;410;0,2\n;T-54;380;\n").string()};
    const std::vector<Unit> units = load(source).match->units;
    EXPECT_EQ(std::pair(*units[0].viewRange, *units[0].camo), std::pair(380.0, 0.10));
    EXPECT_THAT(units[0].assumed, ElementsAre("camo"));
    EXPECT_EQ(std::pair(*units[1].viewRange, *units[1].camo), std::pair(410.0, 0.2));
    source.stats = {scratch.write("bad.csv", "id,camo\ntarget,20\n").string()};
    EXPECT_THAT(refusalOf([&] { load(source); }), AllOf(HasSubstr("bad.csv:2: "), HasSubstr("write 0.20")));
}

TEST(Source, ALaterObjectReplacesTheEarlierWithItsId)
{
    const Scratch scratch;
    Source source;
    source.file = scratch.write(
        "m.jsonl", Scenario{}.bush(190).wall(100).record("foliage", R"("center":[50,0,0],"size":[1,1,1])").log());
    source.maps = {
        scratch.write("later.jsonl", R"({"type":"foliage","id":"bush-1","center":[0,190.01,2],"size":[9,9,9],"camo":0}
{"type":"foliage","center":[60,0,0],"size":[1,1,1]}
{"type":"foliage","id":"wall","center":[0,100,5],"size":[40,2,10]})")};
    const Map map = load(source).match->map;
    EXPECT_THAT(map.solids, IsEmpty());
    ASSERT_EQ(map.foliage.size(), 4) << "the two that have no id are both kept";
    EXPECT_EQ(std::ranges::count(map.foliage, "bush-1", &Foliage::id), 1);
    EXPECT_EQ(std::ranges::find(map.foliage, "bush-1", &Foliage::id)->camo, 0);
}

TEST(Source, TwoMeshesThatShareAPartsNameAreTwoThings)
{
    const Scratch scratch;
    Source source;
    source.maps = {scratch.write("a.obj", "o Cube\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"),
        scratch.write("b.obj", "o Cube\nv 9 0 0\nv 8 0 0\nv 9 1 0\nf 1 2 3\n"), scratch / "a.obj"};
    EXPECT_EQ(mapOf(source).solids.size(), 2);
}

TEST(Source, ARecordingWithNoMapTakesTheOneThatItNames)
{
    const Scratch scratch;
    const auto mapAt = [](int height) {
        return fmt::format(
            R"({{"type":"terrain","origin":[-500,-500],"cell":1000,"heights":[[{0},{0}],[{0},{0}]]}})", height);
    };
    const auto groundOf = [](const Source& source) {
        const Map map = load(source).match->map;
        return map.terrain.size() == 1 ? map.terrain[0].heights->at(0, 0) : -1;
    };
    std::filesystem::create_directories(scratch / "replays");
    Source source;
    source.file = scratch.write("replays/m.jsonl", Scenario{}.withoutGround().match(R"("mapName":"valley")").log());
    EXPECT_EQ(groundOf(source), -1);
    scratch.write("replays/valley.map.jsonl", mapAt(1));
    EXPECT_EQ(groundOf(source), 1);
    EXPECT_THAT(recordingsIn(scratch / "replays"), ElementsAre(source.file));
    source.mapsFolder = scratch.write("valley.map.jsonl", mapAt(2)).parent_path();
    EXPECT_EQ(groundOf(source), 2);
    source.maps = {scratch.write("given.jsonl", mapAt(3))};
    EXPECT_EQ(groundOf(source), 3);

    Source climbing;
    climbing.file
        = scratch.write("replays/n.jsonl", Scenario{}.withoutGround().match(R"("mapName":"../valley")").log());
    EXPECT_EQ(groundOf(climbing), -1);
}

TEST(Source, DoubtsUnknownEquipmentAndAViewRangeBeyondTheGames)
{
    const Scratch scratch;
    Source source;
    source.file = scratch.write("m.jsonl", Scenario{}.observer(R"("viewRange":535,"equipment":["termal"])").log());
    const auto [match, rules] = load(source);
    EXPECT_THAT(messagesOf(doubtsUnder(*match, *rules)),
        ElementsAre(HasSubstr("write \"thermal\""), HasSubstr("535 m, over the 534 m")));
}

} // namespace
} // namespace sightline
