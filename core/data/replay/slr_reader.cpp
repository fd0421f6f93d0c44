#include "core/data/replay/capnp_in.h"
#include "core/data/replay/chunks.h"
#include "core/data/replay/pose_columns.h"
#include "core/data/replay/slr.h"
#include "core/data/replay/spelling.h"
#include "core/foundation/json.h"
#include "core/foundation/limits.h"

#include <capnp/serialize.h>

namespace sightline {
namespace {

class ReplayReader {
public:
    explicit ReplayReader(std::istream& stream)
        : m_frames(stream)
    {
    }

    Match read(const std::string& name, const Progress& progress, bool headerOnly = false)
    {
        using enum FrameReader::Status;
        FrameReader::Status status = Whole;
        while (!m_finished && (status = m_frames.next()) == Whole) {
            readMessage();
            m_finished = m_finished || (headerOnly && m_hasHeader);
            report(progress, m_frames.share());
        }
        if (!m_hasHeader)
            refuse(
                "is {} its header, so nothing can be read", status == Damaged ? "damaged in" : "cut before the end of");
        if (!m_finished)
            m_match.markCut(fmt::format("{}: the replay is {} after {}", name, status == Damaged ? "damaged" : "cut",
                m_match.clock().format(m_end)));
        m_match.settle(m_end);
        noteMisspellings(m_match);
        return std::move(m_match);
    }

private:
    /// Each message gets a reader of its own, because the traversal limit counts every read.
    void readMessage()
    {
        constexpr std::uint64_t kReadsPerWord = 8;
        capnp::ReaderOptions options;
        options.traversalLimitInWords = kReadsPerWord * m_frames.words().size() + 1024;
        try {
            capnp::FlatArrayMessageReader reader(m_frames.words(), options);
            const auto message = reader.getRoot<stored::Message>();
            if (!message.isHeader() && !message.isChunk() && !message.isIndex())
                return;
            if (message.isHeader() == m_hasHeader)
                refuse("its header is missing or repeated");
            if (message.isHeader())
                readHeader(message.getHeader());
            else if (message.isChunk())
                readWholeChunk(message.getChunk());
            else
                readIndex(message.getIndex());
        } catch (const kj::Exception&) {
            refuse("is not a valid replay: a message is malformed");
        } catch (const InputError& error) {
            refuse("is not a valid replay: {}", error.what());
        }
    }

    /// Format 1 kept this among a plant's unknown fields.
    static void takeUpApproximate(Foliage& foliage)
    {
        if (foliage.extra.text.find("\"approximate\":true") == std::string::npos)
            return;
        Json extra = Json::parse(foliage.extra.text);
        if (extra["approximate"] != true)
            return;
        extra.erase("approximate");
        foliage.extra.text = extra.empty() ? "" : extra.dump();
        foliage.approximate = true;
    }

    void readHeader(stored::Header::Reader header)
    {
        if (header.getUnits().size() > limits::kUnits)
            refuse("it has more than {} units", limits::kUnits);
        CapnpIn in(header, m_match);
        in.list("units", m_match.units);
        m_match.tracks.resize(m_match.units.size());
        in.nested("match", m_match.info);
        in.list("expectations", m_match.expectations);
        in.list("doubts", m_match.doubts);
        for (Doubt& doubt : m_match.doubts)
            doubt.refound = false;
        CapnpIn map(header.getMap(), m_match);
        forEachList(m_match.map, [&](const char*, const char* field, auto& list) { map.list(field, list); });
        std::ranges::for_each(m_match.map.foliage, takeUpApproximate);
        for (const auto other : header.getOtherRecords())
            m_match.otherRecords.push_back(CapnpIn::jsonFrom(other, true));
        m_hasHeader = true;
    }

    /// Records that are all alike compress to nothing, so a small file could ask for any amount of memory. Units that
    /// stand still are the most that a true match comes to.
    void weigh(stored::Chunk::Reader chunk)
    {
        constexpr std::uint64_t kAlwaysAllowed = std::uint64_t{200} << 20;
        constexpr std::uint64_t kMostForEachByte = 8000;
        constexpr std::size_t kMostChunks = 20'000;
        m_held += chunk.getHappenings().size() * sizeof(InputEvent) + chunk.getClaims().size() * sizeof(Claim);
        m_held += m_frames.words().size() * sizeof(capnp::word);
        for (const auto run : chunk.getRuns())
            m_held += run.getCount() * sizeof(PoseSample);
        if (m_held > kAlwaysAllowed && m_held / kMostForEachByte > m_frames.bytesRead())
            refuse("it inflates to more than {} times its size", kMostForEachByte);
        if (++m_chunks > kMostChunks)
            refuse("it has more than {} chunks, and the longest match has fewer", kMostChunks);
    }

    void readWholeChunk(stored::Chunk::Reader chunk)
    {
        weigh(chunk);
        CapnpIn(chunk, m_match).need("playedThrough", m_end);
        readChunk(chunk, m_match, true);
    }

    void readIndex(stored::Index::Reader index)
    {
        CapnpIn(index, m_match).need("end", m_end);
        m_match.endExtra = CapnpIn::jsonFrom(index.getEndExtra(), true);
        m_finished = true;
    }

    FrameReader m_frames;
    Match m_match;
    std::uint64_t m_held = 0;
    std::size_t m_chunks = 0;
    Tick m_end = 0;
    bool m_hasHeader = false;
    bool m_finished = false;
};

} // namespace

void readChunk(stored::Chunk::Reader chunk, Match& match, bool lookAhead)
{
    CapnpIn in(chunk, match);
    in.list("happenings", match.inputEvents);
    in.list("claims", match.claims);

    std::vector<std::size_t> lengths;
    for (const auto run : chunk.getRuns())
        lengths.push_back(run.getCount());
    const auto columns = chunk.getPoseColumns().asChars();
    std::vector<PoseSample> samples = unpackPoses({columns.begin(), columns.size()}, lengths);
    const Tick latest = match.clock().ticks(limits::kSeconds);
    const auto isFar = [](std::int64_t millimetres) {
        return std::abs(static_cast<double>(millimetres)) > limits::kCoordinate * 1000;
    };
    unsigned extras = 0;
    for (PoseSample& sample : samples) {
        if (sample.tick < 0 || sample.tick > latest || std::ranges::any_of(sample.millimetres, isFar))
            refuse("a pose is outside any match");
        if (sample.extra == 0)
            continue;
        if (extras >= chunk.getPoseExtras().size())
            refuse("a pose's extra fields are missing");
        match.poseExtras.push_back(CapnpIn::jsonFrom(chunk.getPoseExtras()[extras++], true));
        sample.extra = static_cast<std::uint32_t>(match.poseExtras.size());
    }

    auto next = samples.begin();
    for (const auto run : chunk.getRuns()) {
        in.checkUnit(run.getUnit());
        std::vector<PoseSample>& track = match.tracks[run.getUnit()].samples;
        if (lookAhead && !track.empty() && track.back().tick >= chunk.getFirstTick())
            track.pop_back(); // The sample that the unit's last run looked ahead to.
        if (track.size() + run.getCount() > track.capacity())
            track.reserve(4 * track.size() + run.getCount()); // Pages cost nothing until they are touched.
        track.insert(track.end(), next, next + run.getCount());
        next += run.getCount();
    }
}

bool startsLikeReplay(std::string_view firstBytes)
{
    return !firstBytes.empty() && kReplaySignature.starts_with(firstBytes.substr(0, kReplaySignature.size()));
}

Match readReplayRoster(std::istream& stream, const Path& path)
{
    return at(path.string(), [&] { return ReplayReader(stream).read(path.string(), {}, true); });
}

Match readReplay(std::istream& stream, const Path& path, const Progress& progress)
{
    return at(path.string(), [&] { return ReplayReader(stream).read(path.string(), progress); });
}

} // namespace sightline
