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
    EXPECT_THAT(
        refusalWith("/extensionsRequired", Json::array({"KHR_mesh_quantization"})), HasSubstr("KHR_mesh_quantization"));
    EXPECT_THAT(refusalWith("/extensionsUsed", Json::array({"EXT_mesh_gpu_instancing"})), HasSubstr("instancing"));
    EXPECT_THAT(refusalWith("/accessors/0/componentType", 5123), HasSubstr("quantised"));
    EXPECT_THAT(refusalWith("/accessors/0/count", 3), HasSubstr("only 1 of its 2 triangles"));
    EXPECT_THAT(refusalWith("/accessors/0/count", 20'000'000), HasSubstr("more than 8000000"));
    EXPECT_THAT(refusalWith("/nodes/0/children", {1, 1}), HasSubstr("listed twice"));
    Json chain = Json::array();
    for (int node = 1; node < 300; ++node)
        chain.push_back({{"children", Json::array({node})}});
    chain.push_back({{"mesh", 0}});
    EXPECT_THAT(refusalWith("/nodes", chain), HasSubstr("more than 256 deep"));
    EXPECT_THAT(refusalOf([&] { read("obj.glb", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"); }), HasSubstr("is not JSON"));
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
