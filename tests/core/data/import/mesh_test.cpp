#include "core/data/import/map_files.h"
#include "core/data/import/source.h"
#include "core/foundation/json.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

class MeshFiles : public testing::Test {
protected:
    Map read(const char* name, const std::string& bytes) const
    {
        MapOptions options;
        options.foliageWords = {"tree"};
        return readGeometryFile(scratch.write(name, bytes), options);
    }

    std::string refusalWith(const char* place, const Json& value) const
    {
        Json changed = gltf;
        changed[Json::json_pointer(place)] = value;
        return refusalOf([&] { read("l.gltf", changed.dump()); });
    }

    const Scratch scratch;
    const Json gltf = parseJson(contentOf(projectFile("tests/samples/level.gltf")));
};

TEST_F(MeshFiles, APartIsFoliageByTheNameOfWhatHoldsIt)
{
    const Map obj = read("l.obj", contentOf(projectFile("tests/samples/level.obj")));
    EXPECT_EQ(obj.solids.at(0).mesh->triangles.size(), 2);
    EXPECT_EQ(obj.foliage.at(0).box.center, (Vec3{21.25, -0.5, 4}));
    EXPECT_EQ(read("l.gltf", gltf.dump()).foliage.size(), 1);
}

TEST_F(MeshFiles, AnObjReadsTheSameHoweverItIsSavedAndNamesAWrongLine)
{
    const Map map = read("l.obj", "\xEF\xBB\xBFv 1,5 0 0\r\n\r\nv\t9 0 0 # east\rv 9 9 0\r\nf 1 2 \\\r\n3 # one face");
    EXPECT_THAT(map.solids.at(0).mesh->vertices, ElementsAre(Vec3{1.5, 0, 0}, Vec3{9, 0, 0}, Vec3{9, 0, 9}));
    for (const char* line : {"v nan 5 inf", "v 0 1", "f 4294967297 2 3", "f 0 1 2", "f 1 2"})
        EXPECT_THAT(refusalOf([&] { read("l.obj", fmt::format("v 0 0 0\nv 1 0 0\nv 0 1 0\n{}\n", line)); }),
            HasSubstr("l.obj:4: "))
            << line;
}

TEST_F(MeshFiles, AGltfThatWouldBeReadWronglyOrWithoutEndIsRefused)
{
    EXPECT_THAT(refusalWith("/extensionsRequired", Json::array({"ACME_voxels"})), HasSubstr("ACME_voxels"));
    EXPECT_THAT(refusalWith("/accessors/0/count", 3), HasSubstr("names vertex 3 of 3"));
    EXPECT_THAT(refusalWith("/accessors/0/count", 5), HasSubstr("l.gltf: "));
    EXPECT_THAT(refusalWith("/nodes/1/mesh", 7), HasSubstr("no number 7"));
    EXPECT_THAT(refusalWith("/accessors/0/count", 20'000'000), HasSubstr("more than 8000000"));
    EXPECT_THAT(refusalWith("/nodes/0/children", {1, 1}), HasSubstr("listed twice"));
    Json chain = Json::array();
    for (int node = 1; node < 300; ++node)
        chain.push_back({{"children", Json::array({node})}});
    chain.push_back({{"mesh", 0}});
    EXPECT_THAT(refusalWith("/nodes", chain), HasSubstr("more than 256 deep"));
    EXPECT_THAT(refusalOf([&] { read("obj.glb", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"); }), HasSubstr("is not JSON"));
}

/// An OBJ's box, by its corners in our axes.
std::string objBox(const std::string& heading, const Vec3& low, const Vec3& high)
{
    std::string text = heading + "\n";
    for (int corner = 0; corner < 8; ++corner)
        text += fmt::format("v {} {} {}\n", (corner & 1) != 0 ? high.x : low.x, (corner & 4) != 0 ? high.z : low.z,
            -((corner & 2) != 0 ? high.y : low.y));
    return text + "f -8 -7 -5 -6\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -5 -1 -2\nf -8 -6 -2 -4\nf -7 -5 -1 -3\n";
}

TEST_F(MeshFiles, EachPlantOfAMergedMeshGetsItsOwnVolume)
{
    const Map map = read("l.obj", objBox("o Trees", {0, 0, 0}, {2, 2, 2}) + objBox("", {60, 40, 0}, {66, 46, 9}));
    ASSERT_EQ(map.foliage.size(), 2);
    EXPECT_EQ(map.foliage[0].box.center, (Vec3{1, 1, 1}));
    EXPECT_EQ(map.foliage[1].box.bounds().size(), (Vec3{6, 6, 9}));
    EXPECT_EQ(map.foliage[1].kind, FoliageKind::Canopy);
}

TEST_F(MeshFiles, AHedgeIsAsThinAsItselfWhicheverWayItRuns)
{
    for (const double turn : {0.0, 20.0, 45.0, 133.0}) {
        const Map map = readGeometryFile(scratch.write("l.obj", objBox("o Hedge", {0, 0, 0}, {80, 2, 2})),
            {.turn = {turn, 0, 0}, .foliageWords = {"hedge"}});
        ASSERT_EQ(map.foliage.size(), 1);
        EXPECT_NEAR(std::abs(map.foliage[0].box.signedVolume()), 80 * 2 * 2, 15) << turn;
    }
    const Map sloping = readGeometryFile(scratch.write("l.obj", objBox("o Hedge", {0, 0, 0}, {2, 80, 2})),
        {.turn = {0, 6, 0}, .foliageWords = {"hedge"}});
    EXPECT_THAT(sloping.foliage, testing::Each(testing::Field(&Foliage::kind, FoliageKind::Bush)));
    EXPECT_NEAR(sloping.bounds().size().z, 10.35, 0.01); // 80 sin 6° + 2 cos 6°
    const Map bent = read("l.obj", objBox("o Trees", {0, 0, 0}, {40, 2, 2}) + objBox("", {0, 0, 0}, {2, 40, 2}));
    for (const Foliage& stretch : bent.foliage)
        EXPECT_FALSE(stretch.box.bounds().contains({15, 15, 1}));
}

TEST_F(MeshFiles, AMaterialOrAGroupFarAboveMakesFoliage)
{
    const Map obj = read("l.obj",
        objBox("o Oak\nusemtl Bark", {0, 0, 0}, {1, 1, 4}) + objBox("usemtl TreeLeaves", {-2, -2, 4}, {3, 3, 9}));
    EXPECT_EQ(obj.solids.at(0).bounds().high.z, 4);
    EXPECT_EQ(obj.foliage.at(0).box.center.z, 6.5);
    Json nested = gltf;
    nested["nodes"]
        = parseJson(R"([{"name":"Trees","children":[1]},{"name":"North","children":[2]},{"name":"Oak","mesh":0}])");
    EXPECT_EQ(read("l.gltf", nested.dump()).foliage.at(0).id, "Oak");
}

TEST_F(MeshFiles, PartsAreLeftOutOrTaggedByNameAndASkyIsNoWall)
{
    const Path file = scratch.write("l.obj",
        objBox("o Window_1", {0, 0, 0}, {4, 1, 3}) + objBox("o Trigger", {9, 0, 0}, {12, 3, 3})
            + objBox("o Caf\xE9", {20, 0, 0}, {30, 9, 6}) + objBox("o Backdrop", {-500, -500, -9}, {500, 500, 400}));
    const MapFile map
        = readGeometryFile(file, {.leftOutWords = {"trigger", "gost"}, .tagWords = {{"glass", "window"}}});
    ASSERT_EQ(map.solids.size(), 2);
    EXPECT_THAT(map.solids[0].tags, ElementsAre("glass"));
    EXPECT_EQ(map.solids[1].id, "Caf?");
    EXPECT_THAT(messagesOf(map.doubts),
        ElementsAre(HasSubstr("\"Backdrop\" encloses the level"), HasSubstr("no part is named \"gost\"")));
    EXPECT_EQ(read("hall.obj", objBox("o Crate", {0, 0, 0}, {1, 1, 1}) + objBox("o Hall", {-20, -20, 0}, {20, 20, 25}))
                  .solids.size(),
        2);
}

TEST_F(MeshFiles, ALevelLiesAsTheLogOfItsEngineDoes)
{
    // Each exporter's own spelling of the point 2 m east, 10 m north and 3 m up.
    for (const auto& [axes, place] :
        {std::pair("unreal", std::array{10, 3, 2}), {"unity", {-2, 3, 10}}, {"godot", {2, 3, -10}}}) {
        Json moved = gltf;
        moved["nodes"][0]["translation"] = place;
        Source source;
        source.file
            = scratch.write("m.jsonl", Scenario{}.match(fmt::format(R"("axes":"{}")", axes)).withoutGround().log());
        source.maps = {scratch.write("l.gltf", moved.dump())};
        const auto cornerOf = [&] { return load(source).match->map.solids.at(0).mesh->vertices[0]; };
        EXPECT_LT(distance(cornerOf(), {2, 10, 3}), 1e-9) << axes;
        source.mapOptions.axes = MapAxes::Blender;
        EXPECT_LT(distance(cornerOf(), {1.0 * place[0], -1.0 * place[2], 3}), 1e-9) << axes;
    }
}

TEST_F(MeshFiles, EachMapKeepsItsOwnPlacement)
{
    Source source;
    source.maps = {projectFile("tests/samples/level.asc"), projectFile("tests/samples/level.obj")};
    source.placements[source.maps[1]].origin = {100, 0, 0};
    const Map map = mapOf(source);
    EXPECT_EQ(map.terrain[0].origin.x, 0);
    EXPECT_EQ(map.solids[0].bounds().center().x, 100);
}

} // namespace

} // namespace sightline
