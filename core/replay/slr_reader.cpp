#include "core/base/limits.h"
#include "core/replay/capnp_in.h"
#include "core/replay/frames.h"
#include "core/replay/pose_columns.h"
#include "core/replay/slr.h"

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
            m_finished = m_finished || headerOnly;
            report(progress, m_frames.share());
        }
        if (!m_hasHeader)
            refuse(
                "is {} its header, so nothing can be read", status == Damaged ? "damaged in" : "cut before the end of");
        if (!m_finished) {
            m_match.info.complete = false;
            m_match.warnings.push_back(fmt::format("{}: the replay is {} after {}; all before that was read", name,
                status == Damaged ? "damaged" : "cut", m_match.clock().format(m_end)));
        }
        m_match.settle(m_end);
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
            if (message.isHeader() == m_hasHeader)
                refuse("its header is missing or repeated");
            if (message.isHeader())
                readHeader(message.getHeader());
            else if (message.isChunk())
                readChunk(message.getChunk());
            else if (message.isIndex())
                readIndex(message.getIndex());
        } catch (const kj::Exception&) {
            refuse("is not a valid replay: a message is malformed");
        } catch (const InputError& error) {
            refuse("is not a valid replay: {}", error.what());
        }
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
        CapnpIn map(header.getMap(), m_match);
        forEachList(m_match.map, [&](const char*, const char* field, auto& list) { map.list(field, list); });
        for (const auto other : header.getOtherRecords())
            m_match.otherRecords.push_back(CapnpIn::jsonFrom(other, true));
        m_hasHeader = true;
    }

    void readChunk(stored::Chunk::Reader chunk)
    {
        CapnpIn in(chunk, m_match);
        in.need("playedThrough", m_end);
        in.list("happenings", m_match.happenings);
        in.list("claims", m_match.claims);

        std::vector<std::size_t> lengths;
        for (const auto run : chunk.getRuns())
            lengths.push_back(run.getCount());
        const auto columns = chunk.getPoseColumns().asChars();
        const std::vector<PoseSample> samples = unpackPoses({columns.begin(), columns.size()}, lengths);
        auto sample = samples.begin();
        unsigned extras = 0;
        for (const auto run : chunk.getRuns()) {
            in.checkUnit(run.getUnit());
            std::vector<PoseSample>& track = m_match.tracks[run.getUnit()].samples;
            if (!track.empty() && track.back().tick >= chunk.getFirstTick())
                track.pop_back(); // The sample that the unit's last run looked ahead to.
            for (std::size_t index = 0; index < run.getCount(); ++index, ++sample) {
                in.checkTick(sample->tick);
                checkPoint("pos", sample->pose().position);
                track.push_back(*sample);
                if (sample->extra != 0)
                    track.back().extra = keepExtra(chunk.getPoseExtras(), extras++);
            }
        }
    }

    std::uint32_t keepExtra(capnp::List<capnp::Text>::Reader extras, unsigned index)
    {
        if (index >= extras.size())
            refuse("a pose's extra fields are missing");
        m_match.poseExtras.push_back(CapnpIn::jsonFrom(extras[index], true));
        return static_cast<std::uint32_t>(m_match.poseExtras.size());
    }

    void readIndex(stored::Index::Reader index)
    {
        CapnpIn(index, m_match).need("end", m_end);
        m_match.endExtra = CapnpIn::jsonFrom(index.getEndExtra(), true);
        m_finished = true;
    }

    FrameReader m_frames;
    Match m_match;
    Tick m_end = 0;
    bool m_hasHeader = false;
    bool m_finished = false;
};

} // namespace

bool startsLikeReplay(std::string_view firstBytes)
{
    return firstBytes.starts_with(kReplaySignature);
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
