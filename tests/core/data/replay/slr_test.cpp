#include "core/data/import/source.h"
#include "core/data/replay/chunks.h"
#include "core/data/replay/slr.h"
#include "core/data/replay/spool.h"
#include "core/data/rules/rule_file.h"
#include "core/foundation/bytes.h"
#include "tests/support/random_match.h"
#include "tests/support/scenario.h"
#include <sstream>
#include <xxhash.h>

namespace sightline {
namespace {

Match sampleMatch()
{
    return matchFromLog(contentOf(projectFile("tests/samples/format-1/every-record.jsonl")));
}

TEST(ReleasedFormats, Version1StillOpensWhole)
{
    Match stored = readRecording(projectFile("tests/samples/format-1/every-record.slr"));
    EXPECT_EQ(
        parseRules(std::exchange(stored.info.rulesToml, {}), "embedded").firing.strings, ShotStrings::SecondZeroes);
    EXPECT_EQ(logOf(stored), logOf(sampleMatch()));
    EXPECT_EQ(
        loadRules(projectFile("tests/samples/format-1/rules.toml").string()).equipment.at("net").camouflage, 0.08);
}

TEST(ReleasedFormats, Version2OpensWhole)
{
    Match stored = readRecording(projectFile("tests/samples/format-2/every-record.slr"));
    EXPECT_EQ(parseRules(std::exchange(stored.info.rulesToml, {}), "embedded").program().senses.size(), 2);
    const std::string log = contentOf(projectFile("tests/samples/format-2/every-record.jsonl"));
    EXPECT_EQ(logOf(stored), logOf(matchFromLog(log)));
    for (const char* type : InputEvent::kTypes)
        EXPECT_GT(std::ranges::count(stored.inputEvents, type, &InputEvent::type), 0) << type;
    EXPECT_EQ(stored.tracks[0].samples[0].pose().look, (Look{20, -5}));
}

// Unit b's poses lie in different chunks, so a cut file can place it between them only by looking ahead.
TEST(Replay, CutAtAnyByteKeepsEveryWholeChunkExactly)
{
    const Match whole = sampleMatch();
    const std::string bytes = replayOf(whole);
    std::vector<Tick> ends;
    for (std::size_t size = 8; size < bytes.size(); ++size) {
        Match cut;
        const std::string refusal = refusalOf([&] { cut = matchFromReplay(bytes.substr(0, size)); });
        if (cut.units.empty()) {
            ASSERT_THAT(refusal, HasSubstr("is cut before the end of its header")) << size;
            continue;
        }
        ASSERT_FALSE(cut.info.complete);
        ASSERT_THAT(messagesOf(cut.doubts), ElementsAre(HasSubstr("is cut after")));
        if (!ends.empty() && ends.back() == cut.end)
            continue;
        ends.push_back(cut.end);
        for (Tick tick = 1; tick <= cut.end; ++tick)
            ASSERT_TRUE(cut.tracks[1].poseAt(tick) == whole.tracks[1].poseAt(tick)) << tick;
    }
    EXPECT_THAT(ends, ElementsAre(0, 159, 319, 400));
}

TEST(Replay, ASmallFileOfVeryManyChunksCannotFillTheMemory)
{
    const auto refusalOfMany = [](const Match& match) {
        std::ostringstream file;
        writeFrames(file, match, std::vector<Tick>(30'000),
            [chunk = chunkFrame(match, 0, true, Effort::Thorough)](Tick) { return chunk; });
        return refusalOf([&] { matchFromReplay(file.str()); });
    };
    Match match = matchFromLog(Scenario{}.log());
    EXPECT_THAT(refusalOfMany(match), HasSubstr("more than 20000 chunks"));
    match.tracks[0].samples.resize(1);
    match.info.clock.tickRate = 1000;
    match.tracks.resize(64, match.tracks[0]);
    while (match.units.size() < match.tracks.size()) {
        match.units.push_back(match.units[0]);
        match.units.back().id = std::to_string(match.units.size());
    }
    for (Track& track : match.tracks) {
        for (Tick tick = 1; tick < 8000; ++tick)
            track.samples.push_back(PoseSample::of(tick, track.samples[0].pose()));
    }
    EXPECT_THAT(refusalOfMany(match), HasSubstr("inflates to more"));
}

TEST(Replay, NoFlippedBitIsReadSilently)
{
    const std::string bytes = replayOf(sampleMatch());
    for (std::size_t index = 12; index < bytes.size(); ++index) {
        std::string damaged = bytes;
        damaged[index] ^= static_cast<char>(1 << index % 8);
        std::string message;
        const std::string refusal = refusalOf([&] { message = matchFromReplay(damaged).doubts.at(0).cause; });
        ASSERT_THAT(message + refusal, HasSubstr("damaged")) << index;
    }
}

TEST(Replay, SpooledInPartsInAnyOrderIsTheSameFile)
{
    const Match whole = randomMatch(5);
    Spool spool;
    for (const Tick first : {1200, 0, 600}) {
        Match part = whole;
        const auto outside = [&](const auto& record) { return record.tick < first || record.tick >= first + 600; };
        std::erase_if(part.inputEvents, outside);
        std::erase_if(part.claims, outside);
        for (Track& track : part.tracks)
            std::erase_if(track.samples, outside);
        spool.take(part);
    }
    Match last = whole;
    const auto early = [](const auto& record) { return record.tick < 1800; };
    std::erase_if(last.inputEvents, early);
    std::erase_if(last.claims, early);
    for (Track& track : last.tracks)
        std::erase_if(track.samples, early);
    std::ostringstream spooled;
    spool.write(spooled, last);
    EXPECT_TRUE(spooled.str() == replayOf(whole));
}

/// A frame as the manual lays it out. Its zstd, after RFC 8878, has no content size and a raw block for each byte.
std::string plainestFrameOf(std::string_view message)
{
    std::string packed("\x28\xB5\x2F\xFD\0\0", 6);
    for (const char byte : message)
        packed += {8, 0, 0, byte};
    packed += {1, 0, 0};
    const std::array<std::uint32_t, 3> sizes{
        static_cast<std::uint32_t>(packed.size()), static_cast<std::uint32_t>(message.size()), 0};
    std::string frame;
    appendBytes(frame,
        std::array{sizes[0], sizes[1], static_cast<std::uint32_t>(XXH3_64bits(sizes.data(), sizeof sizes)), sizes[2]});
    appendBytes(frame, XXH3_64bits(packed.data(), packed.size()));
    return frame + packed;
}

TEST(Replay, AnotherWriterMayUseAnyZstdAndPutUnknownMessagesAnywhere)
{
    const std::string ours = replayOf(sampleMatch());
    // One segment of two words: a pointer to a struct of one word, whose union has the tag 77.
    std::string unknown;
    appendBytes(unknown, std::array<std::uint32_t, 6>{0, 2, 0, 1, 77, 0});
    std::string theirs = ours.substr(0, 12);
    std::istringstream stream(ours);
    for (FrameReader frames(stream); frames.next() == FrameReader::Status::Whole;) {
        const auto message = frames.words().asChars();
        theirs += plainestFrameOf(unknown) + plainestFrameOf({message.begin(), message.size()});
    }
    EXPECT_EQ(logOf(matchFromReplay(theirs)), logOf(matchFromReplay(ours)));
    std::istringstream roster(theirs);
    EXPECT_EQ(readReplayRoster(roster, "theirs.slr").units.size(), sampleMatch().units.size());
}

TEST(Replay, TooNewAndNotOursAreToldApart)
{
    std::string bytes = replayOf(sampleMatch());
    bytes[8] = 99;
    EXPECT_THAT(refusalOf([&] { matchFromReplay(bytes); }), HasSubstr("version 99, which is too new"));
    EXPECT_THAT(refusalOf([] { matchFromReplay("GIF89a, at some length"); }), HasSubstr("is not a Sightline replay"));
}

} // namespace
} // namespace sightline
