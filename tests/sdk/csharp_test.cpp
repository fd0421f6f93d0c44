#include "tests/sdk/recorded.h"

#include <fmt/ranges.h>

#ifndef _WIN32
namespace sightline {
namespace {

/// Builds programs with the C# recorder, and runs them. Debian has only Mono, so SIGHTLINE_DOTNET names .NET.
class CSharp : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override
    {
        if (GetParam() == "DotNet" && std::getenv("SIGHTLINE_DOTNET") == nullptr)
            GTEST_SKIP() << "scripts/engines runs the tests under .NET";
    }

    Path folder() const { return m_scratch / "."; }
    Path log() const { return m_scratch / "match.jsonl"; }
    Match recorded() const { return matchFromLog(contentOf(log())); }

    /// Each source is a file or a folder of the project.
    void build(const std::vector<Path>& sources)
    {
        Words files{projectFile("sdk/csharp/Sightline/MatchRecorder.cs")};
        for (const Path& source : sources) {
            if (source.has_extension())
                files.push_back(projectFile(source));
            else
                for (const auto& entry : std::filesystem::directory_iterator(projectFile(source)))
                    if (entry.path().extension() == ".cs")
                        files.push_back(entry.path());
        }
        const ProgramResult built = GetParam() == "Mono" ? buildWithMono(files) : buildWithDotNet(files);
        ASSERT_EQ(built.status, 0) << built.out << built.err;
    }

    std::string run(Words arguments) const
    {
        const char* runtime = GetParam() == "Mono" ? "mono" : std::getenv("SIGHTLINE_DOTNET");
        arguments.insert(arguments.begin(), {"300", runtime, m_scratch / "out/program.dll"});
        const ProgramResult result = runTool("timeout", arguments);
        EXPECT_EQ(result.status, 0) << result.err;
        return result.out;
    }

    std::string check(const std::string& name, const Path& path)
    {
        if (!std::filesystem::exists(m_scratch / "out"))
            build({"tests/sdk/csharp/Checks.cs"});
        return run({name, path});
    }

    void buildUnityLanes()
    {
        build({"sdk/csharp/Sightline/Unity", "sdk/csharp/Sightline/Editor", "tests/sdk/csharp/UnityStandIn.cs",
            "tests/sdk/csharp/UnityLanes.cs"});
    }

private:
    ProgramResult buildWithMono(Words files) const
    {
        std::filesystem::create_directory(m_scratch / "out");
        files.insert(files.end(), {"-warnaserror", "-optimize", "-out:" + (m_scratch / "out/program.dll").string()});
        return runTool("mcs", files);
    }

    ProgramResult buildWithDotNet(const Words& files) const
    {
        const Path project = m_scratch.write("program.csproj",
            fmt::format(R"xml(<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><OutputType>Exe</OutputType>
<TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework><UseAppHost>false</UseAppHost>
</PropertyGroup><ItemGroup><Compile Include="{}" /></ItemGroup></Project>)xml",
                fmt::join(files, ";")));
        // With the folder as its only source of packages, it asks no server.
        return runTool(std::getenv("SIGHTLINE_DOTNET"),
            {"build", project, "-c", "Release", "-warnaserror", "--disable-build-servers", "--source", folder(), "-o",
                m_scratch / "out"});
    }

    Scratch m_scratch;
};

INSTANTIATE_TEST_SUITE_P(Sdk, CSharp, testing::Values("Mono", "DotNet"), [](const auto& test) { return test.param; });

TEST_P(CSharp, TheExampleAgreesOnEveryClaimAndItsPlantedBugIsFound)
{
    build({"sdk/csharp/example"});
    run({log()});
    EXPECT_THAT(runProgram({"validate", log(), "--json"}).json()["problems"], IsEmpty());
    // 18 pairs, checked on every tenth of 2701 ticks.
    EXPECT_THAT(runProgram({"audit", log()}).out, HasSubstr("Of 4878 claims, 4878 agree."));
    const auto spotted = std::ranges::count(recorded().claims, true, &Claim::spotted);
    EXPECT_GT(std::min(spotted, 4878 - spotted), 500);

    run({log(), "--bug=barn"});
    const auto best = runProgram({"audit", log(), "--json"}).json()["diagnoses"][0];
    EXPECT_EQ(best["kind"], "occluder");
    EXPECT_EQ(best["value"], "barn");
}

TEST_P(CSharp, HasACallForEveryRecordAndSetsInsideSolid)
{
    check("EveryCall", log());
    expectEveryCall(contentOf(log()));
    check("Rules", folder());
    expectInsideSolidToBeSet(folder());
}

TEST_P(CSharp, WritesTheseBytesUnderALocaleWithDecimalCommas)
{
    EXPECT_EQ(check("InAnotherLocale", log()), "0,5");
    EXPECT_EQ(contentOf(log()),
        R"({"type":"match","tickRate":30}
{"type":"mine","a":0.0333333,"b":0,"c":-125e-32,"d":9223372036854775808,"e":179769313486e+297,)"
        R"("f":-9223372036854775808,"g":0.1,"h":[-0.001,1234567.891,0],"i":"\"é\\\n\u001f語😀?","j":7}
)");
}

TEST_P(CSharp, AllocatesNothingForPosesVariablesAndChecks)
{
    // No bytes; the counter does count; and no record was lost to the large mesh before them.
    EXPECT_EQ(check("Allocation", log()), "0 True 0");
    EXPECT_EQ(recorded().poseCount(), 6000);
}

TEST_P(CSharp, ADiskThatHangsOrFillsCostsAGapAndNeverHoldsUpTheGame)
{
    for (const char* name : {"HungDisk", "FullDisk"}) {
        EXPECT_EQ(check(name, log()), "False True");
        expectOneGapAndNoOtherLoss(recorded(), 200);
        EXPECT_THAT(contentOf(log()), HasSubstr("destroyed"));
    }
    EXPECT_THAT(check("NoFolder", folder() / "missing"),
        testing::MatchesRegex("Sightline: cannot write the log: [^\n]*missing[^\n]*\nFalse"));
}

TEST_P(CSharp, ABadNumberOrALateFieldLeavesADoubtOrAnAbsence)
{
    EXPECT_EQ(check("BadNumbers", log()), "False 6");
    const Match match = recorded();
    EXPECT_EQ(match.units.size(), 3);
    EXPECT_FALSE(match.tracks[0].poseAt(30) || match.tracks[1].poseAt(30));
    ASSERT_EQ(match.inputEvents.size(), 1);
    EXPECT_EQ(match.inputEvents[0].as<SetVars>()->vars, (Vars{{"heat", VarValue()}}));
    std::vector<Touch> touches;
    for (const Doubt& doubt : match.doubts)
        touches.insert(touches.end(), doubt.touches.begin(), doubt.touches.end());
    EXPECT_THAT(touches,
        testing::UnorderedElementsAre(Touch{Doubted::Unit, 2}, Touch{Doubted::Sounds, kNoUnit, 30}, Touch{Doubted::Map},
            Touch{Doubted::Unit, kNoUnit, 60}, Touch{Doubted::Unit}));
}

TEST_P(CSharp, TheUnityPackageTakesEveryKindOfColliderFromAStandIn)
{
    buildUnityLanes();
    run({log(), "0"});
    expectLanes(log(),
        {"blocked", "blocked", "blocked", "blocked", "blocked", "unknown", "blocked", "unknown", "blocked", "seen",
            "seen", "unknown", "seen", "unknown", "blocked"});
    expectWhatMovesToBeFollowed(log());

    const Match match = recorded();
    EXPECT_EQ(match.tracks[0].poseAt(30)->position, (Vec3{20, -20, 0}));
    // Its centre is (0.5, 0.5, 0) in the yard, which doubles that and turns X to −Z.
    expectSolidWithin(match, "yard/scaled", {-3, -2, 0}, {3, 0, 2});
    expectSolidWithin(match, "sphere", {18, -2, -1}, {22, 2, 3});
    expectSolidWithin(match, "capsule", {37, -1, 0}, {43, 1, 2});
    EXPECT_NEAR(volumeOfMesh(match, "sphere"), std::numbers::pi * 32 / 3, 1);
    EXPECT_NEAR(volumeOfMesh(match, "capsule"), std::numbers::pi * (4 + 4.0 / 3), 0.3);
    EXPECT_NEAR(volumeOfMesh(match, "mirrored"), 64.0 / 3, 0.01);
    EXPECT_NEAR(volumeOfMesh(match, "convex"), 32.0 / 3, 0.01);
    expectSolidWithin(match, "ball@2", {139.5, -0.5, 0.5}, {140.5, 0.5, 1.5});
    EXPECT_THAT(std::ranges::find(match.map.solids, "door", &Solid::id)->tags, ElementsAre("wood"));
    ASSERT_EQ(match.map.foliage.size(), 2);
    EXPECT_EQ(std::tuple(match.map.foliage[0].approximate, match.map.foliage[1].approximate, match.map.foliage[1].id),
        std::tuple(false, true, "hedge#2"));
    EXPECT_EQ(match.map.probes.size(), 5);

    ASSERT_EQ(match.map.terrain.size(), 1);
    EXPECT_EQ(match.map.terrain[0].origin, (Vec3{0, 100, 0}));
    EXPECT_EQ(match.map.terrain[0].cell, 10);
    EXPECT_THAT(match.map.terrain[0].heights->values, ElementsAre(-1, -1, 4, -1, -1, -1, 1, -1, -1));
    // The trunk fits a box of 1 by 2 by 1 m, which is widened to its corners and scaled by 2 and 4.
    expectSolidWithin(match, "hill/tree#1", {10 - std::sqrt(2), 105 - std::sqrt(2), -std::sqrt(8)},
        {10 + std::sqrt(2), 105 + std::sqrt(2), 8 + std::sqrt(8)});
    expectSolidWithin(match, "mine", {40, 100, -1}, {60, 120, 4});
    EXPECT_EQ(std::ranges::find(match.map.solids, "mine", &Solid::id)->mesh->triangles.size(), 6);

    run({log(), "2000"});
    expectALateLookToBeDoubted(log());
}

TEST_P(CSharp, TheGlueForGodotCompilesAgainstAStandIn)
{
    build({"sdk/csharp/Godot", "tests/sdk/csharp/GodotStandIn.cs"});
}

} // namespace

} // namespace sightline
#endif
