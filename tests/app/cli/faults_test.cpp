#include "tests/app/cli/program.h"

namespace sightline {
namespace {

/// Runs `sightline` with room for so many kilobytes in any file. A write past that fails.
ProgramResult runWithRoomFor(int kilobytes, Words arguments)
{
    arguments.insert(
        arguments.begin(), {"-c", fmt::format("ulimit -f {}; \"$@\"", kilobytes), "bash", SIGHTLINE_PROGRAM});
    return runTool("bash", arguments);
}

TEST(Faults, AWriteThatFailsAnywhereHarmsNoEarlierFile)
{
    const std::string battle = projectFile("replays/battle.slr").string();
    for (const auto& [command, name] : {std::pair("import", "out.slr"), {"export", "out.jsonl"}}) {
        for (const int kilobytes : {1, 8, 9, 64, 200}) {
            const Scratch scratch;
            const Path output = scratch.write(name, "earlier");
            const ProgramResult full = runWithRoomFor(kilobytes, {command, battle, "-o", output.string()});
            EXPECT_EQ(full.status, 2);
            EXPECT_THAT(full.err, HasSubstr("cannot write"));
            EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch / "."), {}), 1);
            EXPECT_EQ(contentOf(output), "earlier");
        }
    }
}

TEST(Faults, ARecordingReachesNoUrlAndNoVirtualPath)
{
    const Scratch scratch;
    scratch.write("inner.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 1\n1 1\n");
    scratch.write("virtual.tif",
        R"(<VRTDataset rasterXSize="2" rasterYSize="2"><VRTRasterBand dataType="Float32" band="1"><SimpleSource>)"
        R"(<SourceFilename relativeToVRT="1">inner.asc</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>)");
    const auto statusWith = [&](const std::string& file) {
        const Path log = scratch.write("m.jsonl", fmt::format(R"({{"type":"terrain","cell":1,"file":"{}"}})", file));
        return runProgram({"info", log.string()}).status;
    };
    const std::string inner = (scratch / "inner.asc").generic_string();
    EXPECT_EQ(statusWith(inner), 0);
    for (const std::string& file : {"file://" + inner, "/vsisubfile/0," + inner, std::string("virtual.tif")})
        EXPECT_EQ(statusWith(file), 2) << file;
}

TEST(Diverge, NamesTheFirstTickAndField)
{
    const Scratch scratch;
    const std::string match = projectFile("tests/samples/dispute.jsonl").string();
    std::string printed = runProgram({"events", match, "--json"}).out;
    const auto against = [&](const std::string& text, const char* setting = "spotting.proximity=50") {
        return runProgram(
            {"diverge", match, "--from", scratch.write("there.json", text).string(), "--set", setting, "--json"});
    };
    EXPECT_EQ(against(printed).status, 0);
    EXPECT_EQ(against("[1]").status, 2);
    EXPECT_EQ(against(printed, "foliage.bush=0").json()["first"]["tick"], 0);

    printed.replace(printed.find("200.0", printed.find("\"distance\"")), 5, "200.00000000000003");
    const auto first = against(printed).json()["first"];
    EXPECT_EQ(first["field"], "distance");
    EXPECT_NEAR(first["tick"].get<int>(), 305, 5); // The first check after the shot at 10 s.
}

} // namespace

} // namespace sightline
