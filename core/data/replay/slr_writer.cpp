#include "core/data/replay/chunks.h"
#include "core/data/replay/fields.h"
#include "core/data/replay/pose_columns.h"
#include "core/data/replay/slr.h"
#include "core/foundation/bytes.h"
#include "core/foundation/limits.h"

#include "replay.capnp.h"

#include <capnp/dynamic.h>

#include <simdjson.h>

namespace sightline {
namespace {

capnp::Text::Reader storedText(const std::string& text)
{
    // A name that came from a file's own name need not be, and the reader would refuse it.
    if (!simdjson::validate_utf8(text))
        refuse("a name is not UTF-8 text: {}", text);
    return {text.c_str(), text.size()};
}

/// The codec that fills one Cap'n Proto struct, by field name.
class CapnpOut {
public:
    explicit CapnpOut(capnp::DynamicStruct::Builder builder)
        : m_builder(builder)
    {
    }

    template <class Value>
    void need(const char* name, const Value& value, Quantity = Quantity::Any)
    {
        write(name, value);
    }

    template <class Value>
    void may(const char* name, const Value& value, Quantity = Quantity::Any)
    {
        write(name, value);
    }

    void added(const char* name, const auto& value) { write(name, value); }
    void addedFlag(const char* name, bool value) { write(name, value); }

    void nested(const char* name, const auto& record)
    {
        CapnpOut inner(m_builder.init(name).as<capnp::DynamicStruct>());
        describe(inner, record);
    }

    void list(const char* name, const auto& records)
    {
        checkListLength(name, records.size(), limits::kRecordsInList);
        auto items = m_builder.init(name, records.size()).template as<capnp::DynamicList>();
        for (unsigned index = 0; index < records.size(); ++index) {
            CapnpOut item(items[index].template as<capnp::DynamicStruct>());
            describe(item, records[index]);
        }
    }

    void addedList(const char* name, const auto& records)
    {
        if (!records.empty())
            list(name, records);
    }

    void alternative(const InputEvent::What& what)
    {
        std::visit([&](const auto& kind) { nested(InputEvent::kTypes[what.index()], kind); }, what);
    }

    void extra(const JsonText& extra) { write("extra", extra); }

    void geometry(const Box& box)
    {
        write("center", box.center);
        write("axes", std::vector(box.axes.begin(), box.axes.end()));
    }

    void geometry(const Solid& solid)
    {
        if (!solid.mesh)
            return geometry(solid.box);
        write("vertices", solid.mesh->vertices);
        auto corners = m_builder.as<stored::Solid>().initTriangles(solid.mesh->triangles.size() * 3);
        for (unsigned index = 0; index < corners.size(); ++index)
            corners.set(index, solid.mesh->triangles[index / 3][index % 3]);
    }

    void geometry(const TerrainTile& tile)
    {
        write("origin", tile.origin);
        write("cell", tile.cell);
        auto terrain = m_builder.as<stored::Terrain>();
        terrain.setColumns(tile.heights->columns);
        terrain.setHeights(kj::arrayPtr(tile.heights->values.data(), tile.heights->values.size()));
    }

private:
    static void fill(stored::Vec3::Builder builder, const Vec3& vector)
    {
        builder.setX(vector.x + 0.0); // A log has no negative zero, and both ways must give one file.
        builder.setY(vector.y + 0.0);
        builder.setZ(vector.z + 0.0);
    }

    void write(const char* name, const JsonText& json) { write(name, json.text); }
    void write(const char* name, const Vars& vars) { write(name, vars.empty() ? std::string() : textOfVars(vars)); }
    void write(const char* name, Channels channels) { write(name, channels.bits); }
    void write(const char* name, const Vec3& vector) { fill(m_builder.init(name).as<stored::Vec3>(), vector); }

    void write(const char* name, const std::string& text)
    {
        if (!text.empty())
            m_builder.set(name, storedText(text));
    }

    void write(const char* name, const std::vector<Vec3>& points)
    {
        checkListLength(name, points.size(), limits::kMeshValues);
        auto items = m_builder.init(name, points.size()).as<capnp::List<stored::Vec3>>();
        for (unsigned index = 0; index < points.size(); ++index)
            fill(items[index], points[index]);
    }

    void write(const char* name, const std::vector<std::string>& texts)
    {
        checkListLength(name, texts.size(), limits::kRecordsInList);
        auto items = m_builder.init(name, texts.size()).as<capnp::List<capnp::Text>>();
        for (unsigned index = 0; index < texts.size(); ++index)
            items.set(index, storedText(texts[index]));
    }

    template <class Value>
    void write(const char* name, const Value& value)
    {
        if constexpr (Named<Value>)
            m_builder.set(name, static_cast<std::uint16_t>(value));
        else if constexpr (std::is_arithmetic_v<Value>)
            m_builder.set(name, value);
        else if (value)
            write(name, *value);
    }

    capnp::DynamicStruct::Builder m_builder;
};

Frame headerFrame(const Match& match)
{
    capnp::MallocMessageBuilder message;
    auto header = message.initRoot<stored::Message>().initHeader();
    CapnpOut out(capnp::toDynamic(header));
    out.nested("match", match.info);
    out.list("units", match.units);
    out.list("expectations", match.expectations);
    out.list("doubts", storedDoubtsOf(match));
    CapnpOut map(capnp::toDynamic(header.initMap()));
    forEachList(match.map, [&](const char*, const char* field, const auto& list) { map.list(field, list); });
    auto others = header.initOtherRecords(match.otherRecords.size());
    for (unsigned index = 0; index < others.size(); ++index)
        others.set(index, storedText(match.otherRecords[index].text));
    return frameOf(message);
}

void fillPoses(stored::Chunk::Builder chunk, const Match& match, bool lookAhead)
{
    std::vector<UnitIndex> units;
    std::vector<std::span<const PoseSample>> runs;
    std::vector<std::string> extras;
    for (UnitIndex unit = 0; unit < match.tracks.size(); ++unit) {
        const std::vector<PoseSample>& samples = match.tracks[unit].samples;
        const auto inside = between(samples, chunk.getFirstTick(), chunk.getLastTick());
        if (inside.empty())
            continue;
        units.push_back(unit);
        runs.emplace_back(inside.data(), inside.size() + (lookAhead && &inside.back() != &samples.back() ? 1 : 0));
        for (const PoseSample& sample : runs.back()) {
            if (sample.extra != 0)
                extras.push_back(match.poseExtras[sample.extra - 1].text);
        }
    }
    auto storedRuns = chunk.initRuns(runs.size());
    for (unsigned index = 0; index < runs.size(); ++index) {
        storedRuns[index].setUnit(units[index]);
        storedRuns[index].setCount(runs[index].size());
    }
    const std::string columns = packPoses(runs);
    chunk.setPoseColumns(kj::arrayPtr(columns.data(), columns.size()).asBytes());
    CapnpOut(capnp::toDynamic(chunk)).need("poseExtras", extras);
}

/// The first tick from `tick` on that has a record, or kNever.
Tick nextRecordFrom(const Match& match, Tick tick)
{
    Tick next = kNever;
    const auto consider = [&](const auto& records) {
        if (const auto rest = between(records, tick, kNever); !rest.empty())
            next = std::min(next, rest.front().tick);
    };
    consider(match.inputEvents);
    consider(match.claims);
    for (const Track& track : match.tracks)
        consider(track.samples);
    return next;
}

} // namespace

Tick ticksInChunk(const Clock& clock)
{
    constexpr double kChunkSeconds = 8;
    return std::max(1, clock.ticks(kChunkSeconds));
}

std::vector<Tick> chunkStarts(const Match& match)
{
    const Tick length = ticksInChunk(match.clock());
    std::vector<Tick> starts;
    for (Tick tick = nextRecordFrom(match, 0); tick != kNever; tick = nextRecordFrom(match, starts.back() + length))
        starts.push_back(tick - tick % length);
    return starts;
}

Frame chunkFrame(const Match& match, Tick first, bool lookAhead, Effort effort)
{
    const Tick last = first + ticksInChunk(match.clock()) - 1;
    capnp::MallocMessageBuilder message;
    auto chunk = message.initRoot<stored::Message>().initChunk();
    chunk.setFirstTick(first);
    chunk.setLastTick(last);
    chunk.setPlayedThrough(std::min(last, match.end));
    fillPoses(chunk, match, lookAhead);
    CapnpOut out(capnp::toDynamic(chunk));
    out.list("happenings", between(match.inputEvents, first, last));
    out.list("claims", between(match.claims, first, last));
    return frameOf(message, effort);
}

void writeFrames(std::ostream& stream, const Match& match, const std::vector<Tick>& starts,
    const std::function<Frame(Tick)>& chunkAt)
{
    const auto put = [&](const std::string& bytes) { stream.write(bytes.data(), std::ssize(bytes)); };
    std::string opening(kReplaySignature);
    appendBytes(opening, kReplayVersion);
    put(opening);
    put(headerFrame(match));

    for (const Tick first : starts)
        put(chunkAt(first));

    capnp::MallocMessageBuilder message;
    auto index = message.initRoot<stored::Message>().initIndex();
    index.setEnd(match.end);
    index.setEndExtra(storedText(match.endExtra.text));
    put(frameOf(message));
}

void writeReplay(std::ostream& stream, const Match& match)
{
    writeFrames(stream, match, chunkStarts(match),
        [&](Tick first) { return chunkFrame(match, first, true, Effort::Thorough); });
}

} // namespace sightline
