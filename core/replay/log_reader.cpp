#include "core/base/limits.h"
#include "core/replay/json_in.h"
#include "core/replay/log.h"

#include <set>

namespace sightline {
namespace {

/// Hands out a stream's lines from a buffer that keeps the slack which simdjson reads past their end.
class LineSource {
public:
    explicit LineSource(std::istream& stream)
        : m_stream(stream)
    {
        m_stream.clear();
        m_size = static_cast<double>(m_stream.seekg(0, std::ios::end).tellg());
        m_stream.seekg(0);
    }

    std::optional<std::string_view> next()
    {
        ++m_number;
        std::size_t end = m_buffer.find('\n', m_start);
        while (end == std::string::npos && m_stream) {
            m_buffer.erase(0, std::exchange(m_start, 0));
            const std::size_t kept = m_buffer.size();
            if (kept > limits::kLineBytes)
                refuse("the line is longer than {} MB", limits::kLineBytes >> 20);
            m_buffer.resize(kept + kBlock + simdjson::SIMDJSON_PADDING);
            m_stream.read(m_buffer.data() + kept, kBlock);
            m_buffer.resize(kept + static_cast<std::size_t>(m_stream.gcount()));
            end = m_buffer.find('\n', kept);
        }
        if (m_start >= m_buffer.size())
            return std::nullopt;
        m_unterminated = end == std::string::npos;
        const std::string_view line = std::string_view(m_buffer).substr(m_start, end - m_start);
        m_start += line.size() + 1;
        m_done += static_cast<double>(line.size() + 1);
        return trimmed(withoutByteOrderMark(line));
    }

    std::size_t number() const { return m_number; }
    double share() const { return m_done / m_size; }
    bool unterminated() const { return m_unterminated; }

private:
    static constexpr std::size_t kBlock = 1 << 20;

    std::istream& m_stream;
    std::string m_buffer;
    std::size_t m_start = 0;
    std::size_t m_number = 0;
    double m_done = 0;
    double m_size = 0;
    bool m_unterminated = false;
};

/// Whether the line could be a record of this type. It spares a pass that wants one type from parsing the others.
bool mayBeOfType(std::string_view line, std::string_view type)
{
    for (std::size_t quote = line.find('"'); quote != std::string_view::npos; quote = line.find('"', quote + 1)) {
        const std::string_view rest = line.substr(quote + 1);
        if (rest.size() > type.size() && rest[type.size()] == '"'
            && equalsIgnoringCase(rest.substr(0, type.size()), type))
            return true;
    }
    return false;
}

std::string whyNotJson(std::string_view line, simdjson::error_code error)
{
    const std::string text = lowerAscii(line);
    for (const std::string& token : split(text, "[]{},: ")) {
        for (const std::string_view word : {"nan", "-nan", "inf", "-inf", "infinity", "-infinity"}) {
            if (token == word)
                return "a number is NaN or infinite; every number must be finite";
        }
    }
    if (error == simdjson::UTF8_ERROR)
        return "the line is not UTF-8 text; save the log as UTF-8";
    if (line.find("}\r{") != std::string_view::npos)
        return "its lines end in a carriage return alone; save the log with line feeds";
    if (error == simdjson::NUMBER_ERROR)
        return "bad JSON: a number is malformed or too large";
    if (error == simdjson::DEPTH_ERROR)
        return "bad JSON: it is nested too deeply";
    if (!line.starts_with('{') || !line.ends_with('}'))
        return "bad JSON: each line must be one whole object, from { to }";
    return "bad JSON: look for a missing or extra comma, quote or bracket";
}

class LogReader {
public:
    LogReader(std::istream& stream, const Path& path, MapFileReader readMapFile)
        : m_stream(stream)
        , m_name(path.string())
    {
        m_context.folder = path.parent_path();
        m_context.readMapFile = readMapFile;
    }

    /// Any record may come before the match and unit records that give it meaning, so those are read first.
    const Match& readRoster(const Progress& progress)
    {
        forEachLine(progress, [&](std::string_view line, const LineSource& source) {
            if (mayBeOfType(line, "unit") || mayBeOfType(line, "match"))
                m_declarations.emplace_back(source.number(), line);
        });
        declare();
        return m_match;
    }

    Match read(const Progress& progress)
    {
        readRoster(stageOf(progress, 0, 0.2));
        forEachLine(stageOf(progress, 0.2, 1),
            [&](std::string_view line, const LineSource& source) { readLine(line, source); });
        if (m_knownRecords == 0)
            refuse("{}: holds no record of a match log{}", m_name, m_match.info.complete ? "" : " before it is cut");
        m_match.settle(m_end);
        return std::move(m_match);
    }

private:
    void forEachLine(const Progress& progress, const auto& handle)
    {
        constexpr std::size_t kLinesPerReport = 4096;
        LineSource source(m_stream);
        try {
            while (const auto line = source.next()) {
                if (source.number() % kLinesPerReport == 0)
                    report(progress, source.share());
                if (!line->empty())
                    handle(*line, source);
            }
        } catch (const InputError& error) {
            refuse("{}:{}: {}", m_name, source.number(), error.what());
        }
    }

    static std::string typeOf(JsonIn& json)
    {
        std::string type;
        json.need("type", type);
        return lowerAscii(type);
    }

    /// Lines that do not parse are left for the second pass to report.
    void forEachDeclaration(std::string_view type, const auto& handle)
    {
        for (const auto& [number, line] : m_declarations) {
            simdjson::dom::object object;
            if (m_parser.parse(line).get(object) != simdjson::SUCCESS)
                continue;
            at(fmt::format("{}:{}", m_name, number), [&] {
                JsonIn json(object, m_context);
                if (typeOf(json) == type)
                    handle(json);
            });
        }
    }

    void declare()
    {
        int matchRecords = 0;
        forEachDeclaration("match", [&](JsonIn& json) {
            if (++matchRecords > 1)
                refuse("a second \"match\" record; one log holds one match");
            json.may("axes", m_context.axes);
            json.may("tickRate", m_context.clock.tickRate, Quantity::TickRate);
        });
        forEachDeclaration("unit", [&](JsonIn& json) {
            Unit unit = recordFrom<Unit>(json);
            if (!m_context.units.emplace(unit.id, m_match.units.size()).second)
                refuse("unit \"{}\" is declared twice; give a unit that respawns a new id", unit.id);
            m_teams.insert(unit.team);
            m_match.addUnit(std::move(unit));
        });
        forEachDeclaration("match", [&](JsonIn& json) {
            json.take("axes");
            describe(json, m_match.info);
        });
    }

    template <class Record>
    static Record recordFrom(JsonIn& json, Record record = {})
    {
        describe(json, record);
        checkRecord(record);
        return record;
    }

    void readLine(std::string_view line, const LineSource& source)
    {
        if (line.starts_with('#') || line.starts_with("//"))
            return;
        simdjson::dom::object object;
        if (const auto error = m_parser.parse(line.data(), line.size(), false).get(object);
            error != simdjson::SUCCESS) {
            if (!source.unterminated() || !line.starts_with('{') || isWhole(line))
                refuse("{}", whyNotJson(line, error));
            m_match.info.complete = false;
            m_match.warnings.push_back(
                fmt::format("{}:{}: the log is cut in this line; all before it was read", m_name, source.number()));
            return;
        }
        JsonIn json(object, m_context);
        const std::string type = typeOf(json);
        if (readRecord(type, json)) {
            ++m_knownRecords;
            return;
        }
        m_match.otherRecords.push_back({simdjson::minify(object)});
        if (m_unknownTypes.insert(type).second)
            warnOfType(type, source.number());
    }

    /// Whether every brace closes. A last line that is whole but wrong is a mistake, not a cut.
    static bool isWhole(std::string_view line)
    {
        int depth = 0;
        bool quoted = false;
        for (std::size_t index = 0; index < line.size(); ++index) {
            if (line[index] == '\\')
                ++index;
            else if (line[index] == '"')
                quoted = !quoted;
            else if (!quoted && (line[index] == '{' || line[index] == '}'))
                depth += line[index] == '{' ? 1 : -1;
        }
        return depth <= 0;
    }

    void warnOfType(const std::string& type, std::size_t line)
    {
        std::vector<std::string> types{"match", "unit", "pose", "absent", "claim", "expect", "end"};
        types.insert(types.end(), Happening::kTypes.begin(), Happening::kTypes.end());
        forEachList(m_match.map, [&](const char* listType, const char*, const auto&) { types.emplace_back(listType); });
        m_match.warnings.push_back(fmt::format(
            "{}:{}: records of type \"{}\" are kept but not used{}", m_name, line, type, didYouMean(type, types)));
    }

    bool readRecord(const std::string& type, JsonIn& json)
    {
        if (type == "pose" || type == "absent") {
            readPose(json, type == "absent");
        } else if (type == "claim") {
            readClaim(json);
        } else if (auto what = happeningOfType(type)) {
            m_match.happenings.push_back(recordFrom(json, Happening{0, std::move(*what)}));
        } else if (type == "expect") {
            m_match.expectations.push_back(recordFrom<Expectation>(json));
        } else if (type == "end") {
            json.need("t", m_end);
            m_match.endExtra = {};
            json.extra(m_match.endExtra);
        } else if (type != "unit" && type != "match") {
            return readMapRecord(type, json);
        }
        return true;
    }

    bool readMapRecord(const std::string& type, JsonIn& json)
    {
        bool known = false;
        forEachList(m_match.map, [&]<class Record>(const char* listType, const char*, std::vector<Record>& list) {
            if (type != listType)
                return;
            known = true;
            list.push_back(recordFrom<Record>(json));
            if constexpr (std::is_base_of_v<MapObject, Record>) {
                if (list.back().id.empty())
                    list.back().id = fmt::format("{}#{}", type, list.size());
            }
        });
        std::ranges::copy(json.foliageFromFile(), std::back_inserter(m_match.map.foliage));
        return known;
    }

    void readPose(JsonIn& json, bool absent)
    {
        Tick tick = 0;
        UnitIndex unit = kNoUnit;
        json.need("t", tick);
        json.need("id", unit);
        PoseSample sample = PoseSample::absentFrom(tick);
        if (!absent) {
            Pose pose;
            json.need("pos", pose.position);
            pose.hull = json.attitude();
            json.may("turret", pose.turret);
            json.may("gun", pose.gun);
            json.may("light", pose.light, Quantity::NonNegative);
            pose.light = pose.light ? std::optional(std::min(*pose.light, 1.0)) : std::nullopt;
            sample = PoseSample::of(tick, pose);
        }
        JsonText extra;
        json.extra(extra);
        if (!extra.text.empty()) {
            m_match.poseExtras.push_back(std::move(extra));
            sample.extra = static_cast<std::uint32_t>(m_match.poseExtras.size());
        }
        m_match.tracks[unit].samples.push_back(sample);
    }

    void readClaim(JsonIn& json)
    {
        Claim blank;
        blank.means = json.has("observer") ? ClaimKind::Check : ClaimKind::Team;
        const Claim claim = recordFrom(json, blank);
        if ((claim.means == ClaimKind::Check || claim.means == ClaimKind::Team) && !json.has("spotted"))
            refuse("a claim that means \"{}\" needs \"spotted\"", nameOf(claim.means));
        if (claim.means == ClaimKind::Team && !m_teams.contains(claim.team))
            refuse("unknown team \"{}\"; the units belong to {}", claim.team, listed({m_teams.begin(), m_teams.end()}));
        m_match.claims.push_back(claim);
    }

    std::istream& m_stream;
    std::string m_name;
    simdjson::dom::parser m_parser;
    LogContext m_context;
    std::vector<std::pair<std::size_t, std::string>> m_declarations;
    std::set<std::string> m_teams;
    std::set<std::string> m_unknownTypes;
    std::size_t m_knownRecords = 0;
    std::optional<Tick> m_end;
    Match m_match;
};

} // namespace

Match readLogRoster(std::istream& stream, const Path& path)
{
    return LogReader(stream, path, nullptr).readRoster({});
}

bool declaresUnits(std::istream& stream)
{
    for (std::string line; std::getline(stream, line);) {
        if (mayBeOfType(line, "unit"))
            return true;
    }
    return false;
}

Match readLog(std::istream& stream, const Path& path, MapFileReader readMapFile, const Progress& progress)
{
    return LogReader(stream, path, readMapFile).read(progress);
}

} // namespace sightline
