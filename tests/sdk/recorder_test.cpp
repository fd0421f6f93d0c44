#include "core/data/import/source.h"
#include "sdk/c/sightline_recorder.h"
#include "tests/sdk/recorded.h"

#include <clocale>

namespace sightline {
namespace {

/// A server with two units, and a disk that a test can fill.
struct Server {
    std::string disk;
    std::size_t room = std::string::npos;
    int writes = 0;
    std::array<char, 8192> buffer{};
    sightline_recorder recorder{};

    Server()
    {
        const sightline_sink sink = [](void* context, const char* bytes, std::size_t size) {
            Server& server = *static_cast<Server*>(context);
            const std::size_t taken = std::min(size, server.room - server.disk.size());
            server.disk.append(bytes, taken);
            ++server.writes;
            return taken;
        };
        sightline_start(&recorder, buffer.data(), buffer.size(), sink, this);
        for (const char* id : {"a", "b"}) {
            sightline_begin(&recorder, "unit");
            sightline_text(&recorder, "id", id);
            sightline_text(&recorder, "team", id);
            sightline_text(&recorder, "name", "\"Тигр\"\\\n\xFF");
            sightline_commit(&recorder);
        }
    }

    void play(int first, int last, bool flushing)
    {
        for (int tick = first; tick < last; ++tick) {
            const std::array place{tick * 0.25, -0.001, 1234567.891};
            const std::array rotation{0.0, 0.0, 0.0, 1.0};
            for (const char* id : {"a", "b"})
                sightline_pose(&recorder, tick / 30.0, id, place.data(), rotation.data(), -12.5, 0);
            if (flushing)
                sightline_flush(&recorder);
        }
    }
};

TEST(CRecorder, WritesOnlyWhenFlushedAndKeepsTextAndNumbers)
{
    Server server;
    server.play(0, 10, false);
    const std::array nowhere{std::nan(""), 0.0, 0.0, 1.0};
    EXPECT_EQ(sightline_pose(&server.recorder, 0.4, "a", nowhere.data(), nowhere.data(), 0, 0), 0);
    EXPECT_EQ(server.writes, 0);
    ASSERT_EQ(sightline_finish(&server.recorder, 1), 1);
    const Match match = matchFromLog(server.disk);
    EXPECT_EQ(match.units[0].name, "\"Тигр\"\\\n?");
    EXPECT_EQ(match.tracks[0].poseAt(9)->position, (Vec3{2.25, -0.001, 1234567.891}));
    EXPECT_EQ(match.tracks[0].poseAt(9)->turret, -12.5);
    EXPECT_FALSE(match.tracks[0].poseAt(12));
}

TEST(CRecorder, KeepsEveryControlLetterAndSoARuleFile)
{
    Server server;
    std::string controls;
    for (char letter = 1; letter < ' '; ++letter)
        controls += letter;
    sightline_begin(&server.recorder, "match");
    sightline_text(&server.recorder, "name", controls.c_str());
    sightline_text(&server.recorder, "rulesToml", "# Ours\r\n[foliage]\r\n\tbush = 0.4\n");
    sightline_commit(&server.recorder);
    ASSERT_EQ(sightline_finish(&server.recorder, 1), 1);
    const Match match = matchFromLog(server.disk);
    EXPECT_EQ(match.info.name, controls);
    EXPECT_EQ(match.info.rulesToml, "# Ours\r\n[foliage]\r\n\tbush = 0.4\n");
}

TEST(CRecorder, WritesEveryFiniteNumber)
{
    const auto written = [](auto write, auto number) {
        Server server;
        sightline_begin(&server.recorder, "mine");
        write(&server.recorder, "n", number);
        sightline_commit(&server.recorder);
        EXPECT_EQ(sightline_flush(&server.recorder), 1);
        const std::size_t first = server.disk.rfind(':') + 1;
        return server.disk.substr(first, server.disk.size() - first - 2);
    };
    const std::vector<std::pair<double, std::string>> numbers{{0, "0"}, {-0.0, "0"}, {100, "100"}, {-0.25, "-0.25"},
        {1.0 / 30, "0.0333333"}, {0.99999996, "1"}, {2.5e-9, "0.0000000025"}, {-1.25e-30, "-125e-32"}, {5e-324, "0"},
        {0x1p43, "8796093022208"}, {0x1p63, "9223372036854775808"}, {-0x1p62, "-4611686018427387904"},
        {0x1p64, "184467440737e+8"}, {-1e300, "-1e+300"}, {std::numeric_limits<double>::max(), "179769313486e+297"}};
    for (const auto& [number, text] : numbers)
        EXPECT_EQ(written(sightline_number, number), text);
    EXPECT_EQ(written(sightline_unsigned, UINT64_MAX), "18446744073709551615");
    EXPECT_EQ(written(sightline_integer, INT64_MIN), "-9223372036854775808");
}

constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();

TEST(CRecorder, WhatIsNotFiniteIsUnknownWhereTheLogHasAWordForThat)
{
    Server server;
    sightline_begin_set(&server.recorder, 1, "a");
    sightline_number(&server.recorder, "heat", kNotANumber);
    sightline_flag(&server.recorder, "prone", 1);
    EXPECT_EQ(sightline_commit_set(&server.recorder), 1);
    ASSERT_EQ(sightline_finish(&server.recorder, 2), 1);
    EXPECT_THAT(server.disk, HasSubstr(R"("vars":{"heat":null,"prone":true})"));
}

TEST(CRecorder, AMatchOrAUnitWithABadNumberIsKeptAndDoubted)
{
    Server server;
    sightline_begin(&server.recorder, "match");
    sightline_text(&server.recorder, "axes", "unity");
    sightline_number(&server.recorder, "ambientLight", kNotANumber);
    EXPECT_EQ(sightline_commit(&server.recorder), 0);
    sightline_begin(&server.recorder, "unit");
    sightline_number(&server.recorder, "alertness", std::numeric_limits<double>::infinity());
    sightline_text(&server.recorder, "id", "c");
    sightline_text(&server.recorder, "team", "a");
    EXPECT_EQ(sightline_commit(&server.recorder), 0);
    server.play(0, 1, true);
    EXPECT_EQ(sightline_finish(&server.recorder, 1), 0);
    const Match match = matchFromLog(server.disk);
    EXPECT_EQ(match.tracks[0].poseAt(0)->position, (Vec3{0, 1234567.891, -0.001}));
    ASSERT_EQ(match.doubts.size(), 2);
    EXPECT_THAT(match.doubts[0].touches, ElementsAre(Touch{Doubted::Unit}));
    EXPECT_THAT(match.doubts[1].touches, ElementsAre(Touch{Doubted::Unit, 2}));
}

TEST(CRecorder, AnyOtherRecordWithABadNumberLeavesOneDoubtOfItsKind)
{
    Server server;
    const std::array nowhere{kNotANumber, 0.0, 0.0};
    for (const double time : {1, 2})
        EXPECT_EQ(sightline_sound(&server.recorder, time, "a", kNotANumber), 0);
    // The second is larger than the buffer, so a part of it is on the disk before its last number comes.
    for (const int vertices : {3, 3000}) {
        sightline_begin(&server.recorder, "solid");
        sightline_open(&server.recorder, "vertices", '[');
        for (int vertex = 1; vertex <= vertices; ++vertex)
            sightline_numbers(
                &server.recorder, nullptr, vertex < vertices ? std::array{1.0, 2.0, 3.0}.data() : nowhere.data(), 3);
        sightline_close(&server.recorder, ']');
        sightline_rows(&server.recorder, "triangles", std::array{0.0, 1.0, 2.0}.data(), 1, 3);
        EXPECT_EQ(sightline_commit(&server.recorder), 0);
    }
    EXPECT_EQ(sightline_event(&server.recorder, "destroyed", kNotANumber, "a"), 0);
    EXPECT_EQ(sightline_finish(&server.recorder, 3), 0);
    EXPECT_EQ(sightline_flush(&server.recorder), 1);
    EXPECT_EQ(server.recorder.doubted, 5);
    const Match match = matchFromLog(server.disk);
    ASSERT_EQ(match.doubts.size(), 3);
    EXPECT_THAT(match.doubts[0].touches, ElementsAre(Touch{Doubted::Sounds, kNoUnit, 30}));
    EXPECT_THAT(match.doubts[1].touches, ElementsAre(Touch{Doubted::Map}));
    EXPECT_THAT(match.doubts[2].touches, ElementsAre(Touch{Doubted::Unit, kNoUnit, 60}));
}

constexpr std::array kHere{1.0, 2.0, 3.0};
constexpr std::array kThere{4.0, 5.0, 6.0};
constexpr std::array kFacingEast{0.0, 0.707107, 0.0, 0.707107};

void declareEverything(sightline_recorder* rec)
{
    sightline_begin_match(rec, "unity", 50);
    sightline_unsigned(rec, "seed", UINT64_MAX);
    sightline_text(rec, "rulesToml", "[spotting]\ninside_solid = 'block'\n");
    sightline_open(rec, "vars", '{');
    sightline_flag(rec, "night", 1);
    sightline_close(rec, '}');
    sightline_commit(rec);
    sightline_begin_unit(rec, "a", "blue");
    sightline_number(rec, "viewRange", 400);
    sightline_texts(rec, "equipment", std::array{"net", "optics"}.data(), 2);
    sightline_rows(rec, "checkPoints", std::array{0.0, 1.0, 2.0}.data(), 1, 3);
    for (const auto& [object, name, number] : {std::tuple{"dims", "height", 2}, {"weapon", "magazine", 4}}) {
        sightline_open(rec, object, '{');
        sightline_number(rec, name, number);
        sightline_close(rec, '}');
    }
    sightline_commit(rec);
    sightline_begin_unit(rec, "b", "red");
    sightline_commit(rec);
    const std::array<double, 6> heights{0, 1, 2, 3, 4, kNotANumber};
    sightline_begin_terrain(rec, "ground", std::array{-10.0, -20.0}.data(), 50, heights.data(), 2, 3);
    sightline_commit(rec);
    sightline_begin_solid(rec, "wall", kHere.data(), kThere.data(), std::array{0.0, 0.0, 0.0, 1.0}.data());
    sightline_commit(rec);
    const std::array<double, 9> vertices{0, 0, 0, 0, 0, 1, 1, 0, 0};
    sightline_begin_mesh(rec, "rock", vertices.data(), 3, std::array{0U, 1U, 2U}.data(), 1);
    sightline_commit(rec);
    sightline_begin_foliage(rec, "bush", kHere.data(), kThere.data(), nullptr);
    sightline_text(rec, "kind", "sparse");
    sightline_commit(rec);
    sightline_begin_zone(rec, "tower", kHere.data(), kThere.data(), nullptr);
    sightline_commit(rec);
    sightline_begin_lamp(rec, "lamp", kHere.data(), 12);
    sightline_commit(rec);
    sightline_begin_guide(rec, "path");
    sightline_commit(rec);
    sightline_probe(rec, 0, kHere.data(), kThere.data(), 1);
    sightline_doubt(rec, "a crane is missing", "export it", "obstacle", nullptr, kHere.data(), 9);
}

void playEverything(sightline_recorder* rec)
{
    sightline_pose(rec, 0, "a", kHere.data(), kFacingEast.data(), 15, -2);
    sightline_pose_looking(rec, 0, "b", kThere.data(), kFacingEast.data(), 45, -10);
    sightline_fire(rec, 1, "a", kHere.data(), kThere.data());
    sightline_hit(rec, 1, "b", "a");
    sightline_burning(rec, 1, "b", 0);
    sightline_designate(rec, 1, "a", "b");
    sightline_damage(rec, 1, "b", "loader");
    sightline_begin_gunner(rec, 1, "a", "ammo");
    sightline_text(rec, "value", "heat");
    sightline_commit(rec);
    sightline_begin_smoke(rec, 2, kHere.data(), 12, 4);
    sightline_commit(rec);
    sightline_begin_set(rec, 2, "b");
    sightline_text(rec, "stance", "prone");
    sightline_open(rec, "dims", '{');
    sightline_number(rec, "height", 0.5);
    sightline_close(rec, '}');
    sightline_commit_set(rec);
    sightline_move(rec, 2, "wall", kThere.data(), 30);
    sightline_sound(rec, 2, "b", 18);
    sightline_share(rec, 2, "blue", "red", 1);
    sightline_switch(rec, 2, "lamp", 0);
    sightline_remove(rec, 3, "rock");
    sightline_claim(rec, 3, "blue", "b", 1);
    sightline_begin_check(rec, 3, "a", "b", 0);
    sightline_open(rec, "terms", '{');
    sightline_number(rec, "base", 0.25);
    sightline_number(rec, "firing", 0);
    sightline_close(rec, '}');
    sightline_open(rec, "rays", '[');
    sightline_ray(rec, kHere.data(), kThere.data(), 0);
    sightline_close(rec, ']');
    sightline_commit(rec);
    sightline_alert(rec, 3, "a", "b", "combat");
    sightline_impact(rec, 3, "a", kThere.data());
    sightline_expect(rec, 3, "a", "b", 1, "ticket 7");
    sightline_gap(rec, 4, 5);
    sightline_absent(rec, 6, "a");
    sightline_destroyed(rec, 6, "b", "a");
    sightline_spawn(rec, 7, "b");
}

TEST(CRecorder, HasACallForEveryRecord)
{
    Server server;
    sightline_flush(&server.recorder);
    server.disk.clear();
    declareEverything(&server.recorder);
    playEverything(&server.recorder);
    ASSERT_EQ(sightline_finish(&server.recorder, 8), 1);
    expectEveryCall(server.disk);
}

TEST(CRecorder, AUnitThatIsFlungPastTheLimitOfALogIsAbsent)
{
    for (const char* axes : {"unity", "unreal"}) {
        Server server;
        sightline_begin_match(&server.recorder, axes, 30);
        sightline_commit(&server.recorder);
        sightline_pose(&server.recorder, 0, "a", std::array{0.0, -2e8, 0.0}.data(), kFacingEast.data(), 0, 0);
        ASSERT_EQ(sightline_finish(&server.recorder, 1), 1);
        EXPECT_EQ(matchFromLog(server.disk).tracks[0].poseAt(0).has_value(), axes == std::string("unreal"));
    }
}

#ifndef _WIN32
TEST(CRecorder, IgnoresALocaleWithDecimalCommas)
{
    const Scratch scratch;
    ASSERT_EQ(runTool("localedef", {"-i", "de_DE", "-f", "ISO-8859-1", (scratch / "commas").string()}).status, 0);
    setenv("LOCPATH", (scratch / ".").c_str(), 1);
    ASSERT_NE(std::setlocale(LC_NUMERIC, "commas"), nullptr);
    Server server;
    server.play(0, 2, true);
    EXPECT_EQ(std::to_string(0.5), "0,500000");
    std::setlocale(LC_NUMERIC, "C");
    EXPECT_THAT(server.disk, HasSubstr(R"("pos":[0.25,-0.001,1234567.891])"));
}
#endif

TEST(CRecorder, AFullBufferBecomesAGapAndLosesNoDeath)
{
    Server server;
    server.play(0, 100, false);
    sightline_event(&server.recorder, "destroyed", 3.3, "b");
    EXPECT_EQ(server.writes, 0);
    server.play(100, 200, true);
    ASSERT_EQ(sightline_finish(&server.recorder, 7), 1);
    expectOneGapAndNoOtherLoss(matchFromLog(server.disk), 200);
    EXPECT_THAT(server.disk, HasSubstr("destroyed"));
}

TEST(CRecorder, AFullDiskBecomesAGap)
{
    Server server;
    server.room = 3001;
    server.play(0, 100, true);
    EXPECT_EQ(sightline_flush(&server.recorder), 0);
    server.room = std::string::npos;
    server.play(100, 200, true);
    ASSERT_EQ(sightline_finish(&server.recorder, 7), 1);
    expectOneGapAndNoOtherLoss(matchFromLog(server.disk), 200);
}

TEST(CRecorder, AServerKilledAtAnyByteLeavesALogThatOpens)
{
    Server server;
    server.play(0, 4, true);
    for (std::size_t size = server.disk.find("\n{\"type\":\"pose") + 1; size <= server.disk.size(); ++size) {
        const std::string left = server.disk.substr(0, size);
        const auto wholeLines = static_cast<std::size_t>(std::ranges::count(left, '}'));
        ASSERT_EQ(matchFromLog(left).poseCount(), wholeLines - 2) << size;
    }
}

// The driver's barrel leads, and the wall's edge at x = 20, y = 99 hides all up to x ≈ 40 at twice the distance.
TEST(CRecorder, TheExampleInCIsAMatchThatPlays)
{
    const Scratch scratch;
    const std::string log = (scratch / "example.jsonl").string();
    ASSERT_EQ(runTool((Path(SIGHTLINE_PROGRAM).parent_path() / "sightline-example-c").string(), {log}).status, 0);
    EXPECT_EQ(runProgram({"validate", log}).status, 0);
    const auto reasonAt = [&](const char* time) {
        return runProgram({"explain", log, "--at", time, "--observer", "watcher", "--target", "driver", "--json"})
            .json()["reason"];
    };
    EXPECT_EQ(reasonAt("3"), "blocked");
    EXPECT_EQ(reasonAt("6"), "seen");
}

} // namespace

} // namespace sightline
