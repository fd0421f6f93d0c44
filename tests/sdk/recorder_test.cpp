#include "core/data/import/source.h"
#include "sdk/c/sightline_recorder.h"
#include "tests/app/cli/program.h"
#include "tests/support/scenario.h"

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

/// Every pose is as played, but for one stretch that the log owns up to.
void expectOneGapAndNoOtherLoss(const Match& match, Tick ticks)
{
    const auto isGap = [](const InputEvent& inputEvent) { return inputEvent.as<Gap>() != nullptr; };
    ASSERT_EQ(std::ranges::count_if(match.inputEvents, isGap), 1);
    const InputEvent& gap = *std::ranges::find_if(match.inputEvents, isGap);
    EXPECT_LT(gap.as<Gap>()->until, ticks);
    for (const Track& track : match.tracks) {
        for (Tick tick = 0; tick < ticks; ++tick) {
            if (tick >= gap.tick && tick < gap.as<Gap>()->until)
                continue;
            ASSERT_EQ(between(track.samples, tick, tick).size(), 1) << tick;
            ASSERT_EQ(track.poseAt(tick)->position.x, tick * 0.25);
        }
    }
}

TEST(CRecorder, WritesOnlyWhenFlushedAndKeepsTextAndNumbers)
{
    Server server;
    server.play(0, 10, false);
    const std::array nowhere{std::nan(""), 0.0, 0.0, 1.0};
    EXPECT_EQ(sightline_pose(&server.recorder, 0.4, "a", nowhere.data(), nowhere.data(), 0, 0), 0);
    EXPECT_EQ(server.writes, 0);
    ASSERT_EQ(sightline_finish(&server.recorder, 1), 1);
    const Match match = matchFromLog(server.disk);
    EXPECT_EQ(match.units[0].name, "\"Тигр\"\\ ?");
    EXPECT_EQ(match.tracks[0].samples.back().pose().position, (Vec3{2.25, -0.001, 1234567.891}));
    EXPECT_EQ(match.tracks[0].samples.back().pose().turret, -12.5);
}

TEST(CRecorder, WritesVariablesLooksMovesSoundsAndShares)
{
    Server server;
    sightline_recorder* recorder = &server.recorder;
    const std::array place{1.0, 2.0, 3.0};
    const std::array rotation{0.0, 0.0, 0.0, 1.0};
    sightline_begin(recorder, "solid");
    sightline_text(recorder, "id", "door");
    sightline_numbers(recorder, "center", place.data(), 3);
    sightline_numbers(recorder, "size", place.data(), 3);
    sightline_commit(recorder);
    sightline_pose_looking(recorder, 0, "a", place.data(), rotation.data(), 45, -10);
    sightline_begin_set(recorder, 1, nullptr);
    sightline_flag(recorder, "night", 1);
    sightline_commit_set(recorder);
    sightline_move(recorder, 2, "door", place.data(), 90);
    sightline_sound(recorder, 3, "a", 18);
    sightline_share(recorder, 4, "a", "b", 1);
    ASSERT_EQ(sightline_finish(recorder, 5), 1);

    const Match match = matchFromLog(server.disk);
    ASSERT_EQ(match.inputEvents.size(), 4);
    EXPECT_EQ(match.tracks[0].samples[0].pose().look, (Look{45, -10}));
    EXPECT_EQ(match.inputEvents[0].as<SetVars>()->vars, (Vars{{"night", true}}));
    EXPECT_EQ(match.inputEvents[1].as<Move>()->yaw, 90);
    EXPECT_EQ(match.inputEvents[2].as<Sound>()->loudness, 18);
    EXPECT_EQ(match.inputEvents[3].as<Share>()->to, "b");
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
