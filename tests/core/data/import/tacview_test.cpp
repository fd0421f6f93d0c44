#include "core/data/import/source.h"
#include "tests/app/cli/program.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

class TacviewFiles : public testing::Test {
protected:
    Match read(const std::string& lines) const { return readRecording(scratch.write("a.acmi", heading + lines)); }

    static std::optional<Pose> poseOf(const Match& match, std::string_view id, double seconds)
    {
        return match.tracks[match.findUnit(id)].poseAt(match.clock().ticks(seconds));
    }

    const Scratch scratch;
    const std::string heading
        = "FileType=text/acmi/tacview\nFileVersion=2.2\n0,ReferenceLongitude=10,ReferenceLatitude=0\n";
    const std::string duel = "#0\na,T=0|0|900|0|0,Type=Air+FixedWing,Coalition=Blue\nb,T=0.02|0|900|2226|0,Type=Air+"
                             "FixedWing,Coalition=Red\n";
};

TEST_F(TacviewFiles, AShooterAndADeathThatAreInferredSaySo)
{
    const std::string flight
        = "#5\nc,T=||890|10|0,Type=Weapon+Missile,Coalition=Blue{}\n#9\nc,T=||900|2220|0\n#9.2\n-c\n-b\n{}#20\n-a\n";
    const Match inferred = read(duel + fmt::format(fmt::runtime(flight), "", ""));
    ASSERT_EQ(inferred.inputEvents.size(), 2) << "an aircraft that only leaves is not destroyed";
    EXPECT_EQ(inferred.inputEvents[0].as<Fire>()->unit, inferred.findUnit("a"));
    EXPECT_THAT(inferred.inputEvents[0].as<Fire>()->assumed, ElementsAre("id"));
    EXPECT_EQ(inferred.inputEvents[1].tick, 920);
    EXPECT_EQ(inferred.inputEvents[1].as<Destroyed>()->by, inferred.findUnit("a"));
    EXPECT_THAT(matchFromReplay(replayOf(inferred)).inputEvents[1].as<Destroyed>()->assumed, ElementsAre("t", "by"));

    const Match told = read(duel + fmt::format(fmt::runtime(flight), ",Parent=a", "0,Event=Destroyed|b|\n"));
    ASSERT_EQ(told.inputEvents.size(), 2);
    EXPECT_THAT(told.inputEvents[0].as<Fire>()->assumed, IsEmpty());
    EXPECT_THAT(told.inputEvents[1].as<Destroyed>()->assumed, IsEmpty());
    EXPECT_EQ(read(duel + fmt::format(fmt::runtime(flight), "", "0,Event=LeftArea|b|\n")).inputEvents.size(), 1);
}

TEST_F(TacviewFiles, BothNotationsShareOneWorld)
{
    const Match match = read("#0\nb,T=0.01|0|900,Type=Air\na,T=0|0|900|250000|-90000,Type=Air\n#10\na,T=0|0.01|\n");
    // At the equator, a degree is 111.32 km to the east and 110.57 km to the north.
    EXPECT_LT(distance(poseOf(match, "b", 0)->position, {251113.2, -90000, 900}), 2);
    EXPECT_LT(distance(poseOf(match, "a", 10)->position, {250000, -88894.3, 900}), 2);
}

TEST_F(TacviewFiles, FramesInAnyOrderAndAnyArchiveGiveTheSameMatch)
{
    const std::string second = "#4\na,T=|||400|0\n";
    const std::string third = "#8\na,T=|||400|400\n-b\n";
    const std::string clean = logOf(read(duel + second + third));
    EXPECT_EQ(logOf(read(third + duel + second)), clean);
    EXPECT_EQ(logOf(read(duel + second + third.substr(0, third.size() - 1))), clean);

    std::filesystem::create_directory(scratch / "sortie");
    scratch.write("sortie/a note.txt", "Flown on Tuesday");
    scratch.write("sortie/b.txt.acmi", heading + duel + second + third);
    for (const char* format : {"zip", "7zip"}) {
        runTool("cmake",
            {"-E", "chdir", scratch / ".", "cmake", "-E", "tar", "cf", "packed.acmi",
                fmt::format("--format={}", format), "sortie"});
        EXPECT_EQ(logOf(readRecording(scratch / "packed.acmi")), clean) << format;
    }
}

TEST_F(TacviewFiles, ALastLineWithNoNewlineIsReadUnlessItIsPlainlyCut)
{
    const Match whole = read(duel + "#4\na,T=|||400|30");
    EXPECT_EQ(poseOf(whole, "a", 4)->position, (Vec3{400, 30, 900}));
    EXPECT_THAT(messagesOf(whole.doubts), ElementsAre(HasSubstr("may be cut")));
    EXPECT_FALSE(read(duel + "#4\na,T=|||40").info.complete);
}

TEST_F(TacviewFiles, TypesAndCoalitionsMayComeLateOrChange)
{
    const Match match = read(duel
        + "c,T=0|0|0|5|5\nd,T=0|0|0|9|9,Type=Armor\ne,T=0|0|0|7|7\n#2\nc,Type=Misc+Decoy+Flare\ne,Type=Ground+Tank,"
          "Coalition=Red\n"
          "#6\nb,Coalition=Blue\n#8\nd,Type=Misc+Shrapnel\n#9\n");
    ASSERT_EQ(match.units.size(), 4);
    EXPECT_EQ(match.units[match.findUnit("e")].unitClass, UnitClass::Mbt);
    EXPECT_EQ(match.units[match.findUnit("e")].team, "Red");
    EXPECT_EQ(match.units[match.findUnit("b")].team, "Red");
    EXPECT_THAT(logOf(match), HasSubstr(R"("team":"Blue"}})"));
    EXPECT_TRUE(poseOf(match, "d", 7));
    EXPECT_FALSE(poseOf(match, "d", 8));
}

} // namespace
} // namespace sightline
