#include "core/data/import/map_files.h"
#include "core/data/import/source.h"
#include "core/foundation/bytes.h"
#include "core/foundation/png.h"
#include "tests/app/cli/program.h"
#include "tests/support/random_match.h"

#include <map>

namespace sightline {
namespace {

/// A TIFF of 2 × 2 samples, written by hand from the format's specification.
class Tiff {
public:
    template <class Sample>
    explicit Tiff(const std::array<Sample, 4>& samples)
    {
        appendBytes(m_samples, samples);
        shorts(256, {2}).shorts(257, {2}).shorts(258, {sizeof(Sample) * 8}).shorts(262, {1}).shorts(273, {8});
        shorts(279, {sizeof samples})
            .shorts(339,
                {std::is_floating_point_v<Sample>  ? 3
                        : std::is_signed_v<Sample> ? 2
                                                   : 1});
    }

    Tiff& shorts(std::uint16_t tag, const std::vector<std::uint16_t>& values) { return add(tag, 3, values); }
    Tiff& text(std::uint16_t tag, const std::string& words) { return add(tag, 2, words + '\0'); }

    Tiff& placed(double east = 10)
    {
        return add(34264, 12, std::vector<double>{east, 0, 0, 0, 0, -10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1});
    }

    /// Its north-west corner, and the side of a cell, in degrees on WGS 84.
    Tiff& inDegrees(double longitude, double latitude, double cell)
    {
        add(34264, 12, std::vector<double>{cell, 0, 0, longitude, 0, -cell, 0, latitude, 0, 0, 0, 0, 0, 0, 0, 1});
        return shorts(34735, {1, 1, 1, 2, 1024, 0, 1, 2, 2048, 0, 1, 4326});
    }

    /// As one strip of 8 × 8 bytes.
    Tiff& holdingJpeg(const std::string& stream)
    {
        m_samples = stream + std::string(stream.size() % 2, '\0');
        return shorts(256, {8}).shorts(257, {8}).shorts(259, {7}).shorts(
            279, {static_cast<std::uint16_t>(stream.size())});
    }

    /// By the EPSG codes of its plane and its heights.
    Tiff& projected(std::uint16_t plane, std::uint16_t heights)
    {
        return placed().shorts(34735, {1, 1, 1, 3, 1024, 0, 1, 1, 3072, 0, 1, plane, 4096, 0, 1, heights});
    }

    std::string bytes() const
    {
        std::string data = m_samples;
        std::string entries;
        appendBytes(entries, static_cast<std::uint16_t>(m_tags.size()));
        for (const auto& [tag, field] : m_tags) {
            appendBytes(entries, std::array{tag, field.type});
            appendBytes(entries, field.count);
            if (field.bytes.size() > 4)
                appendBytes(entries, static_cast<std::uint32_t>(8 + data.size()));
            (field.bytes.size() > 4 ? data : entries)
                += field.bytes + std::string((4 - field.bytes.size() % 4) % 4, '\0');
        }
        std::string file("II*\0", 4);
        appendBytes(file, static_cast<std::uint32_t>(8 + data.size()));
        return file + data + entries + std::string(4, '\0');
    }

private:
    struct Field {
        std::uint16_t type = 0;
        std::uint32_t count = 0;
        std::string bytes;
    };

    Tiff& add(std::uint16_t tag, std::uint16_t type, const auto& values)
    {
        Field& field = m_tags[tag] = {type, static_cast<std::uint32_t>(values.size()), {}};
        for (const auto value : values)
            appendBytes(field.bytes, value);
        return *this;
    }

    std::string m_samples;
    std::map<std::uint16_t, Field> m_tags;
};

class HeightmapFiles : public testing::Test {
protected:
    std::vector<double> heightsIn(const char* name, const std::string& bytes, const MapOptions& options = {}) const
    {
        return readGeometryFile(scratch.write(name, bytes), options).terrain[0].heights->values;
    }

    std::string refusalFor(const char* name, const std::string& bytes, const MapOptions& options = {}) const
    {
        return refusalOf([&] { heightsIn(name, bytes, options); });
    }

    const Scratch scratch;
    const Tiff floats{std::array{10.0F, 20.0F, 30.0F, 40.0F}};
    const MapOptions asPicture{.cell = 1, .heights = {{0, 255}}};
};

TEST_F(HeightmapFiles, FeetBecomeMetres)
{
    EXPECT_THAT(heightsIn("m.tif", Tiff(floats).placed().bytes()), ElementsAre(30, 40, 10, 20));
    // New York, Long Island, in US survey feet of 1200 / 3937 m.
    EXPECT_NEAR(heightsIn("ft.tif", Tiff(floats).projected(2263, 6360).bytes())[0], 9.144018, 1e-6);
}

TEST_F(HeightmapFiles, FeetBecomeMetresWhereProjIsPointedAtNoDatabase)
{
    scratch.write("ft.tif", Tiff(floats).projected(2263, 6360).bytes());
    const Path log = scratch.write("m.jsonl", R"({"type":"terrain","file":"ft.tif"})");
    const ProgramResult result = runTool(
        "env", {"PROJ_DATA=" + (scratch / "none").string(), SIGHTLINE_PROGRAM, "import", log, "-o", scratch / "m.slr"});
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_NEAR(readRecording(scratch / "m.slr").map.terrain.at(0).heights->values[0], 9.144018, 1e-6);
}

TEST_F(HeightmapFiles, DegreesAreProjectedToMetres)
{
    // At 60° north, a degree is 55,800 m along the parallel and 111,412 m along the meridian.
    const TerrainTile tile
        = readGeometryFile(scratch.write("d.tif", Tiff(floats).inDegrees(10, 60.002, 0.001).bytes()), {}).terrain[0];
    EXPECT_NEAR(tile.cell, 55.8, 0.01);
    EXPECT_NEAR(tile.bounds().size().y, 111.4, 0.3);
    EXPECT_THAT(tile.heights->values, testing::Pointwise(testing::DoubleNear(0.1), {30, 40, 20, 30, 10, 20}));
}

TEST_F(HeightmapFiles, FloatsFromNothingToOneTakeTheirHeightsAndMetresDoNot)
{
    const std::string unit = Tiff(std::array{0.0F, 0.25F, 0.5F, 1.0F}).bytes();
    EXPECT_THAT(heightsIn("u.tif", unit, {.cell = 1, .heights = {{100, 300}}}), ElementsAre(200, 300, 100, 150));
    EXPECT_THAT(refusalFor("u.tif", unit, {.cell = 1}), HasSubstr("--heights"));
    EXPECT_THAT(refusalFor("m.tif", floats.bytes(), asPicture), HasSubstr("already in metres"));
}

TEST_F(HeightmapFiles, RawFilesOfEachWidthAndByteOrder)
{
    EXPECT_THAT(heightsIn("b.raw", "\1\2\3\4", asPicture), ElementsAre(3, 4, 1, 2));
    std::string slope;
    std::string noise;
    for (Dice dice(1); slope.size() < std::size_t{2} * 16 * 16;) {
        const auto height = static_cast<int>(slope.size() / 32 * 301 + slope.size() % 32 * 53);
        slope += {static_cast<char>(height >> 8), static_cast<char>(height)};
        appendBytes(noise, static_cast<std::uint16_t>(dice.between(0, 65535)));
    }
    MapOptions options{.cell = 1, .heights = {{0, 65535}}, .flip = true};
    EXPECT_THAT(refusalFor("s.r16", slope, options), HasSubstr("--byte-order big"));
    options.byteOrder = ByteOrder::Big;
    EXPECT_NEAR(heightsIn("s.r16", slope, options)[17], 301 + 2 * 53, 1e-9);
    EXPECT_THAT(refusalFor("n.r16", noise, options), HasSubstr("is noise"));
    std::string oblong;
    for (int sample = 0; sample < 32 * 8; ++sample)
        oblong += static_cast<char>(sample % 32);
    EXPECT_THAT(refusalFor("o.r8", oblong, options), HasSubstr("as a square"));
}

TEST_F(HeightmapFiles, AnUnrealLandscapesRowsRunNorth)
{
    MapOptions options = asPicture;
    options.axes = MapAxes::Unreal;
    EXPECT_THAT(heightsIn("u.r8", "\1\2\3\4", options), ElementsAre(1, 3, 2, 4));
    options.axes.reset();
    options.turn.yaw = 90;
    EXPECT_THAT(heightsIn("u.r8", "\1\2\3\4", options), ElementsAre(4, 2, 3, 1));
    options.mirror = true;
    EXPECT_THAT(heightsIn("u.r8", "\1\2\3\4", options), ElementsAre(3, 1, 4, 2));
}

TEST_F(HeightmapFiles, AnEsriGridIsReadByItsHeader)
{
    const std::string samples("\1\0\0\2\xFF\xFD\0\4", 8);
    EXPECT_THAT(refusalFor("e.bil", samples), HasSubstr("e.hdr"));
    scratch.write("e.hdr",
        "BYTEORDER M\nNROWS 2\nNCOLS 2\nNBITS 16\nPIXELTYPE SIGNEDINT\nULXMAP 500\nULYMAP 900\nXDIM 5\nYDIM 5\n");
    EXPECT_THAT(heightsIn("e.bil", samples), ElementsAre(-3, 4, 256, 2));
    scratch.write("e.hdr", "BYTEORDER M\nNROWS 2\nNCOLS 2\nNBITS 16\nULXMAP 500\nULYMAP 900\nXDIM 5\nYDIM 5\n");
    EXPECT_THAT(heightsIn("e.bil", samples), ElementsAre(-3, 4, 256, 2));
    EXPECT_THAT(refusalFor("e.bil", samples.substr(0, 6)), testing::AnyOf(HasSubstr("shorter"), HasSubstr("cut")));
}

TEST_F(HeightmapFiles, SurveyTilesLieByTheirCornersAndTheirSeamsAreClosed)
{
    GeometryFiles files;
    Map map;
    for (const auto& [east, north] : {std::pair(1, 0), {0, 0}, {0, 1}, {1, 1}})
        map.append(
            files.read(scratch.write(fmt::format("t{}{}.asc", east, north),
                           fmt::format("ncols 2\nnrows 2\nxllcorner {}\nyllcorner {}\ncellsize 10\n{h} {h}\n{h} {h}\n",
                               7000 + 20 * east, 9000 + 20 * north, fmt::arg("h", 30 * east))),
                {}));
    EXPECT_EQ(map.bounds().low, (Vec3{-20, 0, 0}));
    EXPECT_EQ(map.bounds().high, (Vec3{10, 30, 30}));
    double area = 0;
    for (const TerrainTile& tile : map.terrain)
        area += tile.bounds().size().x * tile.bounds().size().y;
    EXPECT_EQ(area, 30 * 30);
    EXPECT_THAT(map.terrain[2].heights->values, ElementsAre(0, 30, 0, 30));
}

TEST_F(HeightmapFiles, ATiffThatIsCutOrWouldTakeGigabytesIsRefused)
{
    EXPECT_THAT(refusalFor("cut.tif", Tiff(floats).placed().shorts(273, {60000}).bytes()), HasSubstr("cut or damaged"));
    EXPECT_THAT(refusalFor("bands.tif", Tiff(floats).placed().shorts(277, {9}).bytes()), HasSubstr("too many bands"));
    EXPECT_THAT(
        refusalFor("blocks.tif",
            Tiff(floats).placed().shorts(322, {8192}).shorts(323, {8192}).shorts(324, {8}).shorts(325, {16}).bytes()),
        HasSubstr("8192"));
}

TEST_F(HeightmapFiles, AJpegWithinATiffMustBeWhole)
{
    using namespace std::string_literals;
    // One block, with one code in each Huffman table: no change from mid-grey, and the end of the block.
    const std::string table = "\x01"s + std::string(16, '\0');
    const std::string headers = "\xFF\xD8\xFF\xDB\0\x43\0"s + std::string(64, '\1')
        + "\xFF\xC0\0\x0B\x08\0\x08\0\x08\x01\x01\x11\0"s + "\xFF\xC4\0\x14\0"s + table + "\xFF\xC4\0\x14\x10"s + table
        + "\xFF\xDA\0\x08\x01\x01\0\0\x3F\0"s;
    const auto tiffOf
        = [](const std::string& stream) { return Tiff(std::array<std::uint8_t, 4>{}).holdingJpeg(stream).bytes(); };
    EXPECT_THAT(heightsIn("j.tif", tiffOf(headers + "\x3F\xFF\xD9"), asPicture), testing::Each(128));
    EXPECT_THAT(refusalFor("j.tif", tiffOf(headers), asPicture), HasSubstr("cut or damaged"));
}

TEST_F(HeightmapFiles, AGridThatWouldBeMirroredIsRefused)
{
    EXPECT_THAT(refusalFor("west.tif", Tiff(floats).placed(-10).bytes()), HasSubstr("west to east"));
}

TEST_F(HeightmapFiles, ValuesKeepTheirSignAndOnlyTheNoDataValueIsUnknown)
{
    EXPECT_THAT(heightsIn("signed.tif", Tiff(std::array<std::int8_t, 4>{-5, 0, 1, 2}).placed().bytes()),
        ElementsAre(1, 2, -5, 0));
    const Tiff whole(std::array<std::uint16_t, 4>{0, 7, 8, 9});
    EXPECT_THAT(heightsIn("far.tif", Tiff(whole).placed().text(42113, "-9999").bytes()), ElementsAre(8, 9, 0, 7));
    EXPECT_THAT(
        heightsIn("hole.tif", Tiff(whole).placed().text(42113, "7").bytes()), ElementsAre(8, 9, 0, testing::IsNan()));
}

TEST_F(HeightmapFiles, TerragenRowsRunFromTheSouth)
{
    std::string file = "TERRAGENTERRAIN SIZE";
    appendBytes(file, std::array<std::int16_t, 2>{1, 0});
    appendBytes(file += "SCAL", std::array{1.0F, 1.0F, 1.0F});
    appendBytes(file += "ALTW", std::array<std::int16_t, 6>{16384, 0, 4, 8, 12, 16}); // Each counts 16384 / 65536.
    EXPECT_THAT(heightsIn("t.ter", file + "EOF "), ElementsAre(1, 2, 3, 4));
}

TEST_F(HeightmapFiles, AnAsciiGridIsReadInDoublesAndHoldsOnlyHeights)
{
    const std::string grid = contentOf(projectFile("tests/samples/level.asc"));
    EXPECT_THAT(heightsIn("a.asc", grid), ElementsAre(4, 5, 6, 1234.567, 2, testing::IsNan()));
    EXPECT_THAT(refusalFor("b.asc", grid.substr(0, grid.size() - 2) + "x\n"), HasSubstr("line 8 has \"x\""));
    EXPECT_THAT(refusalFor("c.asc", grid + "7\n"), HasSubstr("holds 7 heights"));
}

TEST_F(HeightmapFiles, APictureIsGreyOrEncodesHeightsAndNoFileBesideItIsRead)
{
    const auto png = [&](const std::vector<std::uint8_t>& bytes) {
        savePng({2, 2, bytes}, scratch / "made.png");
        return contentOf(scratch / "made.png");
    };
    scratch.write("p.png.aux.xml",
        R"(<PAMDataset><PAMRasterBand band="1"><NoDataValue>1</NoDataValue></PAMRasterBand></PAMDataset>)");
    scratch.write("p.pgw", "1\n0\n0\n-1\n0\n0\n");
    EXPECT_THAT(heightsIn("p.png", png({1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4}), asPicture), ElementsAre(3, 4, 1, 2));
    EXPECT_THAT(heightsIn("p.png", png({1, 1, 2, 2, 2, 2, 3, 2, 3, 4, 4, 4}), asPicture), ElementsAre(3, 4, 1, 2));
    // Terrarium's height is 256 R + G + B / 256 − 32768.
    EXPECT_THAT(heightsIn("t.png", png({128, 10, 128, 128, 20, 0, 127, 255, 0, 128, 0, 64}), {.cell = 1}),
        ElementsAre(-1, 0.25, 10.5, 20));
    EXPECT_THAT(refusalFor("q.png", png({1, 1, 90, 2, 2, 2, 3, 3, 3, 4, 4, 4}), asPicture), HasSubstr("in colour"));
}

} // namespace

} // namespace sightline
