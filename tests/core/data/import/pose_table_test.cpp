#include "core/data/import/source.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

class PoseTables : public testing::Test {
protected:
    Match read(const std::string& text, const TableOptions& options = {}) const
    {
        return importPoseTable(scratch.write("p.csv", text), options, {}, {});
    }

    double secondsBetween(std::string_view first, std::string_view second, std::string_view heading = "time") const
    {
        const Match match = read(fmt::format("{};id;x;y;z\n{};a;0;0;0\n{};a;1;0;0\n", heading, first, second));
        return match.clock().seconds(match.tracks[0].samples.back().tick - match.tracks[0].samples.front().tick);
    }

    static Pose firstPose(const Match& match) { return match.tracks.at(0).samples.at(0).pose(); }

    template <class Kind>
    static std::vector<Tick> ticksOf(const Match& match)
    {
        std::vector<Tick> ticks;
        for (const InputEvent& event : match.inputEvents) {
            if (event.as<Kind>() != nullptr)
                ticks.push_back(event.tick);
        }
        return ticks;
    }

    const Scratch scratch;
};

TEST_F(PoseTables, ADemoParsersPlayersDieChangeSidesAndPlayOn)
{
    const std::string table
        = "tick,steamid,name,team_num,is_alive,total_rounds_played,X,Y,Z,yaw,pitch\n"
          "0,76561198000000001,Sam,2,True,0,100,0,0,0,10\n0,76561198000000002,Sam,3,True,0,0,900,0,0,0\n0,"
          "76561198000000003,Coach,1,True,0,5,5,0,0,0\n"
          "64,76561198000000001,Sam,2,False,0,0,900,0,0,0\n"
          "640,76561198000000001,Sam,3.0,True,1,500,0,0,90,0\n640,76561198000000002,Sam,2,True,1,0,0,0,0,0\n";
    EXPECT_THAT(refusalOf([&] { read(table); }), HasSubstr("--tick-rate"));
    const Match match = read(table, {64, TableAxes::Source});
    ASSERT_EQ(match.units.size(), 3);
    EXPECT_EQ(match.clock().seconds(match.end), 10);
    EXPECT_EQ(std::pair(match.units[0].team, match.units[1].team), (std::pair<std::string, std::string>("2", "3")));
    EXPECT_THAT(ticksOf<Destroyed>(match), ElementsAre(64));
    EXPECT_THAT(ticksOf<Spawn>(match), ElementsAre(640));
    EXPECT_THAT(ticksOf<SetVars>(match), ElementsAre(640, 640));
    EXPECT_EQ(firstPose(match).position, (Vec3{2.54, 0, 0}));
    EXPECT_EQ(firstPose(match).look, (Look{90, -10}));
    EXPECT_FALSE(match.tracks[1].poseAt(300)) << "nobody walks between rounds";
    EXPECT_FALSE(match.tracks[2].poseAt(0)) << "a spectator spots nobody";
}

TEST_F(PoseTables, ASecondRoundNeverOverwritesTheFirst)
{
    const Match match = read("round,t,id,x,y,z\n1,0,a,0,0,0\n1,5,a,9,0,0\n2,0,a,70,0,0\n2,5,a,80,0,0\n");
    EXPECT_EQ(match.tracks[0].poseAt(match.clock().ticks(5))->position.x, 9);
    EXPECT_EQ(match.tracks[0].poseAt(match.clock().ticks(6))->position.x, 70);
    EXPECT_THAT(
        refusalOf([&] { read("t,id,x,y,z\n0,a,0,0,0\n5,a,9,0,0\n0,a,70,0,0\n5,a,80,0,0\n"); }), HasSubstr("\"round\""));
}

TEST_F(PoseTables, TenSecondsAreTenHoweverTheyAreWritten)
{
    for (const auto& [first, second] :
        {std::pair("1767225600000000", "1767225610000000"), {"1767225600000000000", "1767225610000000000"},
            {"1767225600000", "1767225610000"}, {"2026-03-29T01:59:55+01:00", "2026-03-29T03:00:05+02:00"},
            {"2026-03-01 12:00:00Z", "2026-03-01 07:00:10-0500"}, {"23:59:55", "00:00:05"}, {"59:55.5", "00:05.5"},
            {"11:59:55 PM", "12:00:05 AM"}, {"46082,5", "46082,50011574"},
            {"31.01.2026 23:59:55", "01.02.2026 00:00:05"}, {"1/2/2026 23:59:55", "1/3/2026 00:00:05"},
            {"1/2/2026 23:59:55", "2/2/2026 00:00:05"}, {"28 Feb 2026 23:59:55", "1 Mar 2026 00:00:05"}})
        EXPECT_NEAR(secondsBetween(first, second), 10, 1e-9) << first;
    EXPECT_THAT(refusalOf([&] { secondsBetween("20260301100055", "20260301100105"); }), HasSubstr("look like dates"));
    EXPECT_EQ(secondsBetween("0", "10000000", "time_us"), 10);
    EXPECT_EQ(secondsBetween("0", "10000000000", "t (ns)"), 10);
    EXPECT_THAT(refusalOf([&] { secondsBetween("2026-03-01 12:00:00Z", "2026-03-01 12:00:10"); }), HasSubstr("offset"));
    EXPECT_THAT(refusalOf([&] { secondsBetween("0", "10", "t (fortnights)"); }), HasSubstr("unit"));
}

TEST_F(PoseTables, NumbersAreReadByTheMarksThatTheTableUses)
{
    EXPECT_EQ(firstPose(read("t,id,x,y,z\n0,a,\"1,200.50\",\"2,000\",3\n")).position, (Vec3{1200.5, 2000, 3}));
    EXPECT_EQ(firstPose(read("t;id;x;y;z\n0;a;1.380;2,5;1\u00A0000\n")).position, (Vec3{1380, 2.5, 1000}));
    EXPECT_EQ(firstPose(read("t,id,x (in),y_ft,height\n0,a,100,10,\u00A07\n")).position, (Vec3{2.54, 3.048, 7}));
    EXPECT_THAT(refusalOf([&] { read("t;id;x;y;z\n0;a;1,380;2;3\n"); }), HasSubstr("thousands or decimals"));
}

TEST_F(PoseTables, TeamsAreOneInAnyLetterCaseAndLaterFiguresCount)
{
    const Match match = read(
        "t,id,Faction,x,y,z,viewRange\n0,a,Blue,0,0,0,300\n0,b,blue,0,0,0,\n1,b,BLUE,0,0,0,250\n2,a,Blue,0,0,0,100\n");
    EXPECT_EQ(match.units[1].team, "Blue");
    const Match regions = read("t,id,team,x,y,z\n0,a,NA,0,0,0\n0,b,NA,0,0,0\n1,b,EU,0,0,0\n2,b,NA,0,0,0\n");
    EXPECT_EQ(regions.units[0].team + regions.units[1].team, "NAEU");
    EXPECT_THAT(regions.inputEvents, IsEmpty());
    EXPECT_EQ(match.units[0].viewRange, 300);
    EXPECT_EQ(match.units[1].viewRange, 250);
    EXPECT_THAT(ticksOf<SetVars>(match), ElementsAre(60));
}

TEST_F(PoseTables, ATableMayBeInAnEnginesAxes)
{
    EXPECT_EQ(firstPose(read("t,id,x,y,z\n0,a,1000,200,300\n", {{}, TableAxes::Unreal})).position, (Vec3{2, 10, 3}));
    const Pose unity
        = firstPose(read("t,id,x,y,z,qx,qy,qz,qw\n0,a,2,3,10,0,0.7071068,0,0.7071068\n", {{}, TableAxes::Unity}));
    EXPECT_EQ(unity.position, (Vec3{2, 10, 3}));
    EXPECT_EQ(unity.hull.yaw, 90);
    Source log;
    log.file = scratch.write("m.jsonl", Scenario{}.log());
    log.table.axes = TableAxes::Unity;
    EXPECT_THAT(refusalOf([&] { load(log); }), HasSubstr("for a table"));
}

} // namespace
} // namespace sightline
