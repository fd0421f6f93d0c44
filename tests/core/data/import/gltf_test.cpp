#include "core/data/import/map_files.h"
#include "core/foundation/bytes.h"
#include "core/foundation/json.h"
#include "tests/support/files.h"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

namespace sightline {
namespace {

/// A file of one triangle, 4 m along X and 3 m up, which each test changes.
class GltfFiles : public testing::Test {
protected:
    void SetUp() override { addAccessor(kCorners, kFloat, 3, "VEC3"); }

    std::size_t addView(const std::string& bytes)
    {
        file["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
        buffer += bytes;
        return file["bufferViews"].size() - 1;
    }

    std::size_t addAccessor(const auto& values, int componentType, int count, const char* type)
    {
        std::string bytes;
        appendBytes(bytes, values);
        const std::size_t view = addView(bytes);
        file["accessors"].push_back(
            {{"bufferView", view}, {"componentType", componentType}, {"count", count}, {"type", type}});
        return file["accessors"].size() - 1;
    }

    Json& primitive() { return file["meshes"][0]["primitives"][0]; }

    MapFile read() const
    {
        scratch.write("a b.bin", buffer);
        return readGeometryFile(scratch.write("l.gltf", file.dump()), {});
    }

    Vec3 sizeOfFirst() const { return read().solids.at(0).bounds().size(); }

    static constexpr int kShort = 5122;
    static constexpr int kUnsignedShort = 5123;
    static constexpr int kFloat = 5126;
    static constexpr std::array<float, 9> kCorners{0, 0, 0, 4, 0, 0, 0, 3, 0};
    const Scratch scratch;
    std::string buffer;
    Json file = parseJson(R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"name":"Wall","mesh":0}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"buffers":[{"uri":"a%20b.bin"}]})");
};

TEST_F(GltfFiles, QuantisedPositionsAreScaledByTheirNode)
{
    file["extensionsRequired"] = {"KHR_mesh_quantization"};
    primitive()["attributes"]["POSITION"]
        = addAccessor(std::array<std::int16_t, 12>{0, 0, 0, 9, 32767, 0, 0, 9, 0, -32768, 0, 9}, kShort, 3, "VEC3");
    file["bufferViews"][1]["byteStride"] = 8;
    EXPECT_EQ(sizeOfFirst(), (Vec3{32767, 0, 32768}));
    file["accessors"][1]["normalized"] = true;
    file["nodes"][0]["scale"] = {8, 5, 1};
    EXPECT_EQ(sizeOfFirst(), (Vec3{8, 0, 5}));
}

TEST_F(GltfFiles, WhatIsNotDrawnIsNoWall)
{
    file["meshes"][0]["primitives"].push_back(parseJson(R"({"attributes":{"NORMAL":0}})"));
    file["meshes"][0]["primitives"].push_back(parseJson(R"({"attributes":{"POSITION":0},"mode":3})"));
    file["nodes"].push_back(parseJson(R"({"children":[2],"extensions":{"KHR_node_visibility":{"visible":false}}})"));
    file["nodes"].push_back({{"mesh", 0}});
    file["nodes"].push_back({{"mesh", 0}, {"name", "in no scene"}});
    file["scenes"][0]["nodes"] = {0, 1};
    const Map map = read();
    ASSERT_EQ(map.solids.size(), 1);
    EXPECT_EQ(map.solids[0].mesh->triangles.size(), 1);
}

TEST_F(GltfFiles, ANodesMorphWeightsBeatItsMeshes)
{
    primitive()["targets"][0]["POSITION"]
        = addAccessor(std::array<float, 9>{0, 0, 0, 0, 0, 0, 0, 10, 0}, kFloat, 3, "VEC3");
    file["meshes"][0]["weights"] = Json::array({0.5});
    EXPECT_EQ(sizeOfFirst().z, 8);
    file["nodes"][0]["weights"] = Json::array({1});
    EXPECT_EQ(sizeOfFirst().z, 13);
}

TEST_F(GltfFiles, ASparseAccessorChangesItsElements)
{
    const std::size_t places = addAccessor(std::array<std::uint16_t, 2>{1, 0}, kUnsignedShort, 1, "SCALAR");
    const std::size_t values = addAccessor(std::array<float, 3>{7, 0, 0}, kFloat, 1, "VEC3");
    file["accessors"][0]["sparse"] = {{"count", 1},
        {"indices", {{"bufferView", places}, {"componentType", kUnsignedShort}}}, {"values", {{"bufferView", values}}}};
    EXPECT_EQ(sizeOfFirst().x, 7);
}

TEST_F(GltfFiles, InstancesFarFromTheOriginKeepTheirMillimetres)
{
    file["nodes"][0]["translation"] = {5'000'000.123, 0, 0};
    file["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"]
        = addAccessor(std::array<float, 6>{0, 0, 0, 10, 0, 0}, kFloat, 2, "VEC3");
    const Map map = read();
    ASSERT_EQ(map.solids.size(), 2);
    EXPECT_NEAR(map.solids[1].bounds().low.x, 5'000'010.123, 1e-6);
}

TEST_F(GltfFiles, MeshoptAndDracoGiveWhatTheirEncodersWereGiven)
{
    std::string packed(meshopt_encodeVertexBufferBound(3, 12), '\0');
    packed.resize(meshopt_encodeVertexBuffer(
        reinterpret_cast<unsigned char*>(packed.data()), packed.size(), kCorners.data(), 3, 12));
    const std::size_t view = addView(packed);
    Json compression = file["bufferViews"][view];
    compression.update({{"count", 3}, {"byteStride", 12}, {"mode", "ATTRIBUTES"}});
    file["bufferViews"][0]
        = {{"buffer", 1}, {"byteLength", 36}, {"extensions", {{"EXT_meshopt_compression", compression}}}};
    EXPECT_EQ(sizeOfFirst(), (Vec3{4, 0, 3}));

    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    builder.SetAttributeValuesForFace(positions, draco::FaceIndex(0), kCorners.data(), &kCorners[3], &kCorners[6]);
    draco::EncoderBuffer encoded;
    ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &encoded).ok());
    file["accessors"][0].erase("bufferView");
    primitive()["extensions"]["KHR_draco_mesh_compression"]
        = {{"bufferView", addView({encoded.data(), encoded.size()})}, {"attributes", {{"POSITION", positions}}}};
    EXPECT_EQ(sizeOfFirst(), (Vec3{4, 0, 3}));
    buffer.back() = buffer[buffer.size() - encoded.size()] = 'x';
    EXPECT_THAT(refusalOf([&] { read(); }), HasSubstr("Draco"));
}

} // namespace
} // namespace sightline
