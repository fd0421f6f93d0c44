#include "core/data/import/map_files.h"
#include "core/foundation/bytes.h"
#include "core/foundation/png.h"
#include "tests/support/files.h"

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
    const MapOptions asPicture{.cell = 1, .heights = {{0, 255}}, .origin = {}, .turn = {}, .foliageWords = {}};
};

TEST_F(HeightmapFiles, FeetBecomeMetres)
{
    EXPECT_THAT(heightsIn("m.tif", Tiff(floats).placed().bytes()), ElementsAre(30, 40, 10, 20));
    // New York, Long Island, in US survey feet of 1200 / 3937 m.
    EXPECT_NEAR(heightsIn("ft.tif", Tiff(floats).projected(2263, 6360).bytes())[0], 9.144018, 1e-6);
}

TEST_F(HeightmapFiles, AGridThatWouldBeStretchedOrMirroredIsRefused)
{
    EXPECT_THAT(refusalFor("web.tif", Tiff(floats).projected(3857, 5703).bytes()), HasSubstr("--cell"));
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

TEST_F(HeightmapFiles, APictureMustBeGreyAndNoFileBesideItIsRead)
{
    const auto png = [&](const std::vector<std::uint8_t>& bytes) {
        savePng({2, 2, bytes}, scratch / "made.png");
        return contentOf(scratch / "made.png");
    };
    scratch.write("p.png.aux.xml",
        R"(<PAMDataset><PAMRasterBand band="1"><NoDataValue>1</NoDataValue></PAMRasterBand></PAMDataset>)");
    scratch.write("p.pgw", "1\n0\n0\n-1\n0\n0\n");
    EXPECT_THAT(heightsIn("p.png", png({1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4}), asPicture), ElementsAre(3, 4, 1, 2));
    EXPECT_THAT(refusalFor("q.png", png({1, 1, 9, 2, 2, 2, 3, 3, 3, 4, 4, 4}), asPicture), HasSubstr("in colour"));
}

} // namespace

} // namespace sightline
