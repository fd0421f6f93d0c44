#include "core/data/import/source.h"
#include "tests/app/cli/program.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

Vec3 placeOf(const Match& match, std::string_view id, double seconds)
{
    return match.tracks[match.findUnit(id)].poseAt(match.clock().ticks(seconds)).value().position;
}

struct BlitzFacts {
    const char* file;
    long shots;
    const char* recorder;
    Vec3 at100;
    std::vector<double> seen;
};

TEST(Blitz, GivesTheListedFigures)
{
    SKIP_WITHOUT_REAL_FILES();
    for (const BlitzFacts& facts :
        {BlitzFacts{"malinovka-9.8", 81, "270316735", {-219.9, -132.4, 15.1}, {58.3, 76.8, 88.0, 101.6, 240.6}},
            {"rift-11.18", 91, "283127376", {171.2, -199.7, 60.2}, {50.54, 81.42, 142.22, 165.41}}}) {
        const Match match = readRecording(realFile("blitz") / (std::string(facts.file) + ".wotbreplay"));
        EXPECT_EQ(match.units.size(), 14);
        EXPECT_EQ(
            std::ranges::count_if(match.inputEvents, [](const InputEvent& one) { return one.as<Fire>() != nullptr; }),
            facts.shots);
        EXPECT_EQ(match.units.at(match.info.recorder).id, facts.recorder);
        EXPECT_LT(distance(placeOf(match, facts.recorder, 100), facts.at100), 1);
        std::vector<double> seen;
        for (const Claim& claim : match.claims) {
            if (claim.means == ClaimKind::Check && claim.target == match.info.recorder)
                seen.push_back(match.clock().seconds(claim.tick));
        }
        EXPECT_THAT(seen, testing::Pointwise(testing::DoubleNear(0.06), facts.seen));
    }
    const Match training = readRecording(realFile("blitz/training-9.8.wotbreplay"));
    ASSERT_EQ(training.units.size(), 1);
    EXPECT_EQ(training.units[0].id, "270234323");
    EXPECT_NEAR(training.clock().seconds(training.end), 27.6, 0.06);
}

TEST(Blitz, ACutInTheBattleDataIsReported)
{
    SKIP_WITHOUT_REAL_FILES();
    const Scratch scratch;
    const char* const repack
        = "import sys, zipfile\n"
          "with zipfile.ZipFile(sys.argv[1]) as old, zipfile.ZipFile(sys.argv[2], 'w') as new:\n"
          "    for name in ('meta.json', 'battle_results.dat', 'data.wotreplay'): new.writestr(name, old.read(name))";
    runTool(
        "/usr/bin/python3", {"-c", repack, realFile("blitz/malinovka-9.8.wotbreplay"), scratch / "whole.wotbreplay"});
    EXPECT_TRUE(readRecording(scratch / "whole.wotbreplay").info.complete);
    const Match cut
        = readRecording(scratch.write("cut.wotbreplay", contentOf(scratch / "whole.wotbreplay").substr(0, 2'000'000)));
    EXPECT_FALSE(cut.info.complete);
    EXPECT_THAT(messagesOf(cut.doubts), ElementsAre(HasSubstr("is cut after")));
}

TEST(Tacview, GivesTheListedFigures)
{
    SKIP_WITHOUT_REAL_FILES();
    const Match simple = readRecording(realFile("acmi/simple.txt.acmi"));
    EXPECT_EQ(simple.units.size(), 11);
    EXPECT_NEAR(simple.clock().seconds(simple.end), 220.93, 1e-6);
    EXPECT_LT(distance(placeOf(simple, "d01", 109.96), {232050.25, -10430.97, 1580.12}), 0.01);

    const Match sortie = readRecording(realFile("acmi/sortie.zip.acmi"));
    EXPECT_EQ(std::ranges::count(sortie.units, UnitClass::Aircraft, &Unit::unitClass), 8);
    EXPECT_NEAR(sortie.clock().seconds(sortie.end), 2983.37, 1e-6);
    EXPECT_EQ(
        std::ranges::count_if(sortie.inputEvents, [](const InputEvent& one) { return one.as<Fire>() != nullptr; }),
        6 + 327);
    EXPECT_EQ(
        std::ranges::count_if(sortie.inputEvents, [](const InputEvent& one) { return one.as<Destroyed>() != nullptr; }),
        5);
    EXPECT_LT(distance(placeOf(sortie, "601", 1491.96), {43810.11, -46798.56, 2001.03}), 0.01);

    const Scratch scratch;
    const std::string zipped = contentOf(realFile("acmi/sortie.zip.acmi"));
    const Match cut = readRecording(scratch.write("cut.acmi", zipped.substr(0, zipped.size() * 3 / 4)));
    EXPECT_FALSE(cut.info.complete);
    EXPECT_EQ(placeOf(cut, "601", 1491.96), placeOf(sortie, "601", 1491.96));
}

TEST(Tacview, KeepsUnchangedFieldsAndPlacesObjectsWithNoFlatCoordinates)
{
    const Scratch scratch;
    const Match match = readRecording(scratch.write("a.acmi",
        "\xEF\xBB\xBF"
        "FileType=text/acmi/tacview\r\nFileVersion=2.1\r\n0,ReferenceLongitude=10,ReferenceLatitude=0\r\n"
        "0,Comments=one\\\r\ntwo\r\n#0\r\n"
        "a1,T=0|0|100,Type=FixedWing+Air,Name=F-16,Pilot=Doe\\, J,Coalition=Blue\r\n"
        "f1,T=0|0|100,Type=Misc+Decoy+Flare\r\n#10\r\na1,T=0.01||\r\n0,Event=Novel|a1|\r\n#12\r\n-a1\r\n"));
    ASSERT_EQ(match.units.size(), 1);
    EXPECT_EQ(match.units[0].name, "Doe, J");
    const Vec3 flown = placeOf(match, "a1", 10) - placeOf(match, "a1", 0);
    EXPECT_LT(distance(flown, {1113.2, 0, 0}), 1.5); // A degree of the equator is 111.32 km.
    EXPECT_FALSE(match.tracks[0].poseAt(match.end));
}

TEST(PoseTable, ReadsTheSameHoweverItIsSaved)
{
    const Scratch scratch;
    const auto read = [&](std::string_view text) { return logOf(readRecording(scratch.write("p.csv", text))); };
    const std::string clean = read("t,id,team,x,y,z,yaw\n0,a,blue,1.5,2,3,90\n0,b,red,4,5,6,0\n1.5,a,blue,7,8,9,180\n");
    EXPECT_EQ(placeOf(matchFromLog(clean), "a", 1.5), (Vec3{7, 8, 9}));
    EXPECT_EQ(clean,
        read("\xEF\xBB\xBFMatch 12\r\n\r\nUnit ID;Side;Time (s);Pos X;Pos Y;Pos Z;Heading\r\na;blue;0;1,5;2;3;90\r\n"
             ";;;;;;\r\nb;red;0;4;5;6;0\r\na;blue;1,5;7;8;9;180\r\n"));
    EXPECT_EQ(clean,
        read("time_ms\tid\tteam\tx_cm\ty_cm\tz_cm\tyaw_rad\n0\ta\tblue\t150\t200\t300\t1.5707963\n"
             "0\tb\tred\t400\t500\t600\t0\n1500\ta\t\t700\t800\t900\t3.1415926\n"));
    EXPECT_EQ(clean,
        read("timestamp,id,team,x,y,z,yaw\n2026-03-01T23:59:59Z,a,blue,1.5,2,3,90\n"
             "2026-03-01T23:59:59Z,b,red,4,5,6,0\n2026-03-02T00:00:00.5Z,a,blue,7,8,9,180\n"));
    EXPECT_THAT(refusalOf([&] { read("t,id,x,y,z\n0,a,1,2,3\n1,a,1,north,3\n"); }),
        AllOf(HasSubstr("p.csv:3"), HasSubstr("north")));
    EXPECT_THAT(refusalOf([&] { read("t,id,x,z\n0,a,1,3\n"); }), HasSubstr("no column \"y\""));
}

TEST(Levels, GiveTheListedFigures)
{
    SKIP_WITHOUT_REAL_FILES();
    const auto levelOf = [](const char* file, const std::vector<std::string>& foliage = {}) {
        Source source;
        source.maps = {realFile("levels") / file};
        source.mapOptions.foliageWords = foliage;
        return mapOf(source);
    };
    std::size_t triangles = 0;
    for (const Solid& solid : levelOf("town_model.gltf").solids)
        triangles += solid.mesh->triangles.size();
    EXPECT_EQ(triangles, 30477);
    EXPECT_EQ(std::ranges::count_if(levelOf("bigbrain_town.glb", {"tree"}).foliage,
                  [](const Foliage& tree) { return tree.id.find("Resource_Tree") != std::string::npos; }),
        12);

    // The sum of its polygons' areas by Newell's formula. Some are warped, and their triangles cover a little more.
    double area = 0;
    for (const Solid& solid : levelOf("recast_nav_test.obj").solids) {
        const std::vector<Vec3>& points = solid.mesh->vertices;
        for (const auto& [a, b, c] : solid.mesh->triangles)
            area += length(cross(points[b] - points[a], points[c] - points[a])) / 2;
    }
    EXPECT_THAT(area, AllOf(testing::Ge(14993.7), testing::Le(14993.7 * 1.001)));
}

} // namespace

} // namespace sightline
