#include "core/data/replay/fields.h"
#include "core/data/replay/log.h"
#include "core/foundation/limits.h"

#include <nlohmann/json.hpp>

namespace sightline {
namespace {

/// The codec that writes one JSON object. It joins text, since extra fields arrive as text and must stay as they are.
class JsonOut {
public:
    explicit JsonOut(const Match& match)
        : m_match(match)
    {
    }

    template <class Value>
    void need(std::string_view name, const Value& value, Quantity = Quantity::Any)
    {
        begin(name);
        write(value);
    }

    template <class Value>
    void may(std::string_view name, const Value& value, Quantity = Quantity::Any)
    {
        if (isStated(value))
            need(name, value);
    }

    template <class Value>
    void added(std::string_view name, const Value& value)
    {
        may(name, value);
    }

    void addedFlag(std::string_view name, bool usuallyFalse)
    {
        if (usuallyFalse)
            need(name, true);
    }

    void added(std::string_view name, bool usuallyTrue)
    {
        if (!usuallyTrue)
            need(name, false);
    }

    template <class Record>
    void nested(std::string_view name, const Record& record)
    {
        JsonOut inner(m_match);
        describe(inner, record);
        if (!inner.m_text.empty())
            need(name, JsonText{inner.finish()});
    }

    void list(std::string_view name, const auto& records)
    {
        std::vector<JsonText> items;
        for (const auto& record : records) {
            JsonOut inner(m_match);
            describe(inner, record);
            items.push_back({inner.finish()});
        }
        may(name, items);
    }

    void addedList(std::string_view name, const auto& records) { list(name, records); }

    void alternative(const InputEvent::What& what)
    {
        std::visit([this](const auto& kind) { describe(*this, kind); }, what);
    }

    void extra(const JsonText& extra)
    {
        if (extra.text.size() > 2)
            m_text += (m_text.empty() ? "" : ",") + extra.text.substr(1, extra.text.size() - 2);
    }

    void geometry(const Box& box)
    {
        need("center", box.center);
        need("axes", box.axes);
    }

    void geometry(const Solid& solid)
    {
        if (!solid.mesh)
            return geometry(solid.box);
        need("vertices", solid.mesh->vertices);
        begin("triangles");
        m_text += nlohmann::json(solid.mesh->triangles).dump();
    }

    void geometry(const TerrainTile& tile)
    {
        const HeightGrid& grid = *tile.heights;
        std::vector<std::span<const double>> rows;
        rows.reserve(grid.rows);
        for (std::size_t row = 0; row < grid.rows; ++row)
            rows.push_back(std::span(grid.values).subspan(row * grid.columns, grid.columns));
        need("origin", std::array{tile.origin.x, tile.origin.y});
        need("cell", tile.cell);
        need("heights", rows);
    }

    void write(const Vars& vars)
    {
        m_text += '{';
        for (bool first = true; const auto& [name, value] : vars) {
            m_text += std::exchange(first, false) ? "" : ",";
            write(name);
            m_text += ':';
            std::visit([this](const auto& held) { this->write(held); }, value);
        }
        m_text += '}';
    }

    const std::string& fields() const { return m_text; }
    std::string finish() const { return "{" + m_text + "}"; }

private:
    template <class Value>
    static bool isStated(const Value& value)
    {
        if constexpr (std::is_same_v<Value, Tick>)
            return value != 0;
        else if constexpr (std::is_same_v<Value, UnitIndex>)
            return value != kNoUnit;
        else if constexpr (std::is_same_v<Value, JsonText>)
            return !value.text.empty();
        else if constexpr (std::is_same_v<Value, Channels>)
            return value.bits != Channels{}.bits;
        else if constexpr (requires { value.has_value(); })
            return value.has_value();
        else if constexpr (requires { value.empty(); })
            return !value.empty();
        else
            return true;
    }

    void begin(std::string_view name)
    {
        fmt::format_to(std::back_inserter(m_text), "{}\"{}\":", m_text.empty() ? "" : ",", name);
    }

    void write(std::monostate /*unknown*/) { m_text += "null"; }
    void write(const Look& look) { write(std::array{look.bearing, look.elevation}); }

    void write(const StatedDims& dims)
    {
        JsonOut inner(m_match);
        describe(inner, dims);
        m_text += inner.finish();
    }

    void write(const JsonText& json) { m_text += json.text; }
    void write(UnitIndex unit) { write(m_match.units[unit].id); }
    void write(const Vec3& vector) { write(std::array{vector.x, vector.y, vector.z}); }
    void write(double number) { m_text += std::isnan(number) ? "null" : fmt::to_string(number + 0.0); }

    /// Microseconds name the tick at any tick rate, and keep 61.433333333333 out of the file.
    void write(Tick tick) { write(std::round(m_match.clock().seconds(tick) * 1e6) / 1e6); }

    void write(Channels channels)
    {
        std::vector<Channel> list;
        std::ranges::copy_if(
            allOf<Channel>(), std::back_inserter(list), [&](Channel channel) { return channels.has(channel); });
        write(list);
    }

    template <class Value>
    void write(const Value& value)
    {
        if constexpr (Named<Value>) {
            write(nameOf(value));
        } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
            m_text += nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
        } else if constexpr (std::is_integral_v<Value>) {
            m_text += fmt::format("{}", value);
        } else if constexpr (requires { value.has_value(); }) {
            write(*value);
        } else {
            m_text += '[';
            for (const auto& item : value) {
                if (!m_text.ends_with('['))
                    m_text += ',';
                write(item);
            }
            m_text += ']';
        }
    }

    const Match& m_match;
    std::string m_text;
};

class LogWriter {
public:
    LogWriter(std::ostream& stream, const Match& match)
        : m_stream(stream)
        , m_match(match)
    {
    }

    void write(const MatchInfo& info)
    {
        record("match", info);
        forEachList(m_match.map, [&](const char* type, const char*, const auto& list) {
            for (const auto& object : list)
                record(type, object);
        });
        for (const Unit& unit : m_match.units)
            record("unit", unit);
        for (const Expectation& expectation : m_match.expectations)
            record("expect", expectation);
        for (const Doubt& doubt : storedDoubtsOf(m_match))
            record("doubt", doubt);
        for (const JsonText& other : m_match.otherRecords)
            m_stream << other.text << '\n';
        timedRecords();
        line("end", [&](JsonOut& json) {
            json.need("t", m_match.end);
            json.extra(m_match.endExtra);
        });
    }

private:
    void line(std::string_view type, const auto& fill)
    {
        JsonOut json(m_match);
        json.need("type", type);
        fill(json);
        const std::string text = json.finish();
        if (text.size() > limits::kLineBytes)
            refuse("a {} record would be longer than {} MB, the limit for a line; write a .slr instead", type,
                limits::kLineBytes >> 20);
        m_stream << text << '\n';
    }

    void record(std::string_view type, const auto& record)
    {
        line(type, [&](JsonOut& json) { describe(json, record); });
    }

    void pose(UnitIndex unit, const PoseSample& sample)
    {
        line(sample.absent() ? "absent" : "pose", [&](JsonOut& json) {
            json.need("t", sample.tick);
            json.need("id", unit);
            if (!sample.absent()) {
                const Pose pose = sample.pose();
                json.need("pos", pose.position);
                json.need("yaw", pose.hull.yaw);
                json.need("pitch", pose.hull.pitch);
                json.need("roll", pose.hull.roll);
                json.may("turret", pose.turret);
                json.may("gun", pose.gun);
                json.may("light", pose.light);
                json.may("look", pose.look);
                json.may("velocity", sample.velocity());
            }
            if (sample.extra != 0)
                json.extra(m_match.poseExtras[sample.extra - 1]);
        });
    }

    /// In time order, so that a cut log still holds the first part of the match.
    void timedRecords()
    {
        std::vector<std::span<const PoseSample>> tracks;
        tracks.reserve(m_match.tracks.size());
        for (const Track& track : m_match.tracks)
            tracks.emplace_back(track.samples);
        std::span inputEvents(m_match.inputEvents);
        std::span claims(m_match.claims);
        for (Tick tick = 0, next = 0; tick != kNever; tick = next) {
            next = kNever;
            const auto drain = [&](auto& records, const auto& emit) {
                for (; !records.empty() && records.front().tick == tick; records = records.subspan(1))
                    emit(records.front());
                if (!records.empty())
                    next = std::min(next, records.front().tick);
            };
            for (UnitIndex unit = 0; unit < tracks.size(); ++unit)
                drain(tracks[unit], [&](const PoseSample& sample) { pose(unit, sample); });
            drain(inputEvents, [&](const InputEvent& inputEvent) { record(inputEvent.type(), inputEvent); });
            drain(claims, [&](const Claim& claim) { record("claim", claim); });
        }
    }

    std::ostream& m_stream;
    const Match& m_match;
};

} // namespace

std::string textOfVars(const Vars& vars)
{
    const Match none;
    JsonOut json(none);
    json.write(vars);
    return json.fields();
}

void writeLog(std::ostream& stream, const Match& match, const MatchInfo& info)
{
    LogWriter(stream, match).write(info);
}

} // namespace sightline
