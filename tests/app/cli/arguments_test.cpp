#include "tests/app/cli/program.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

/// Runs the program from within a scratch folder.
class Arguments : public testing::Test {
protected:
    Arguments() { std::filesystem::current_path(scratch / "."); }
    ~Arguments() override { std::filesystem::current_path(before); }

    const Path before = std::filesystem::current_path();
    const Scratch scratch;
    const Path match = scratch.write("m.jsonl", Scenario{}.log());
};

TEST_F(Arguments, AFolderInBracketsIsNoList)
{
    for (const std::string name : {"[EU]", "[EU,NA]", "[[EU]]"}) {
        std::filesystem::create_directory(name);
        std::filesystem::copy_file(match, Path(name) / "m.jsonl");
        const ProgramResult result
            = runProgram({"compare", name, "m.jsonl", "--maps=" + name, "--set-b", "spotting.linger=1", "--json"});
        ASSERT_LT(result.status, 2) << result.err;
        EXPECT_EQ(result.json()["files"].size(), 2);
        EXPECT_EQ(Path(result.json()["files"][0]["path"].get<std::string>()), Path(name) / "m.jsonl");
    }
}

TEST_F(Arguments, LeadingZerosAreNotOctal)
{
    for (const auto& [written, steps] : {std::pair("08", 8), {"010", 10}}) {
        const ProgramResult result = runProgram({"sweep", "m.jsonl", "--key", "spotting.linger", "--from", "1", "--to",
            "10", "--steps", written, "--threads", "09", "--json"});
        ASSERT_EQ(result.status, 0) << result.err;
        EXPECT_EQ(result.json()["values"].size(), steps);
    }
}

TEST_F(Arguments, PathsMayHaveSpacesAndBeInAnyScript)
{
    const Path folder = "Бои за 東京 🌲";
    const Path replay = folder / "قتال ü.slr";
    std::filesystem::create_directory(folder);
    const Path rules = scratch.write(folder / "règles 規則.toml", "spotting.linger = 3");
    scratch.write(replay, "an earlier file");
    ASSERT_EQ(runProgram({"import", match, "--rules", rules, "-o", replay}).status, 0);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder), {}), 2);
    EXPECT_THAT(runProgram({"find", folder, "--player", "target"}).out, HasSubstr("قتال ü.slr"));
    EXPECT_THAT(runProgram({"info", folder / "нет.slr"}).err, HasSubstr("нет.slr"));

    const Path level = scratch.write(folder / "уровень.gltf", contentOf(projectFile("tests/samples/level.gltf")));
    const ProgramResult withModule = runProgram({"info", replay, "--map", level});
    EXPECT_EQ(withModule.status, 0) << withModule.err;
}

} // namespace
} // namespace sightline
