#include "core/data/replay/log.h"
#include "core/data/replay/record_reader.h"
#include "core/data/replay/spelling.h"
#include "core/foundation/limits.h"
#include "core/foundation/line_source.h"

namespace sightline {
namespace {

static_assert(LineSource::kSlack >= simdjson::SIMDJSON_PADDING);

/// Whether the line could be a record of this type. It spares a pass that wants one type from parsing the others.
bool mayBeOfType(std::string_view line, std::string_view type)
{
    if (line.starts_with(R"({"type":"pose")"))
        return false;
    for (std::size_t quote = line.find('"'); quote != std::string_view::npos; quote = line.find('"', quote + 1)) {
        const std::string_view rest = line.substr(quote + 1);
        if (rest.size() > type.size() && rest[type.size()] == '"'
            && equalsIgnoringCase(rest.substr(0, type.size()), type))
            return true;
    }
    return false;
}

/// Whether every brace closes. A last line that is whole but wrong is a mistake, not a cut.
bool closesEveryBrace(std::string_view line)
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

class LogReader {
public:
    LogReader(std::istream& stream, const Path& path, const NamedMapReader& readMapFile, const Overflow& overflow)
        : m_stream(stream)
        , m_name(path.string())
        , m_records(readMapFile, overflow)
    {
        if (m_parser.allocate(0, limits::kNesting) != simdjson::SUCCESS)
            throw std::bad_alloc();
    }

    /// Any record may come before the match and unit records that give it meaning, so those are read first.
    const Match& readRoster(const Progress& progress)
    {
        forEachLine(progress, [&](std::string_view line, const LineSource& source) {
            simdjson::dom::object record;
            if (!mayBeOfType(line, "unit") && !mayBeOfType(line, "match") && !mayBeOfType(line, "set"))
                return;
            // A line that does not parse is left for the second pass to report.
            if (m_parser.parse(line.data(), line.size(), false).get(record) != simdjson::SUCCESS)
                return;
            const std::string type = m_records.typeOf(record);
            if (type == "match")
                m_records.declareClock(record);
            if (type == "set")
                m_records.declareTeam(record);
            if (type == "match" || type == "unit")
                (type == "match" ? m_matchLine : m_unitLines).emplace_back(source.number(), line);
            if (m_unitLines.size() > limits::kUnits)
                refuse("there are more than {} units, the limit for one match", limits::kUnits);
        });
        declare(m_unitLines, &RecordReader::declareUnit);
        declare(m_matchLine, &RecordReader::declareMatch);
        return m_records.intake().match();
    }

    Match read(const Progress& progress)
    {
        const Match& match = readRoster(stageOf(progress, 0, 0.1));
        forEachLine(stageOf(progress, 0.1, 1),
            [&](std::string_view line, const LineSource& source) { readLine(line, source); });
        if (m_records.knownRecords() == 0)
            refuse("{}: holds no record of a match log{}", m_name, match.info.complete ? "" : " before it is cut");
        Match whole = m_records.finish();
        if (whole.info.complete && !whole.units.empty() && !m_records.hasEnd())
            whole.markCut(fmt::format("{}: the log stops at {} with no \"end\" record, so it may be cut", m_name,
                whole.clock().format(whole.end)));
        noteMisspellings(whole);
        return whole;
    }

private:
    using Lines = std::vector<std::pair<std::size_t, std::string>>;

    void forEachLine(const Progress& progress, const auto& handle)
    {
        constexpr std::size_t kLinesPerReport = 4096;
        LineSource source(m_stream, limits::kLineBytes);
        try {
            while (const auto line = source.next()) {
                if (source.number() % kLinesPerReport == 0)
                    report(progress, source.share());
                if (const std::string_view text = trimmed(*line); !text.empty())
                    handle(text, source);
            }
        } catch (const InputError& error) {
            refuse("{}:{}: {}", m_name, source.number(), error.what());
        }
    }

    void declare(const Lines& lines, void (RecordReader::*how)(simdjson::dom::object))
    {
        for (const auto& line : lines)
            at(fmt::format("{}:{}", m_name, line.first),
                [&] { (m_records.*how)(m_parser.parse(line.second).get_object()); });
    }

    void readLine(std::string_view line, const LineSource& source)
    {
        if (line.starts_with('#') || line.starts_with("//"))
            return;
        simdjson::dom::object record;
        if (const auto error = m_parser.parse(line.data(), line.size(), false).get(record);
            error == simdjson::SUCCESS) {
            m_records.read(record);
        } else if (source.unterminated() && line.starts_with('{') && !closesEveryBrace(line)) {
            m_records.intake().match().markCut(
                fmt::format("{}:{}: the log is cut in this line", m_name, source.number()));
        } else if (m_records.knownRecords() == 0 && line.find_first_of("{}[]") == std::string_view::npos) {
            return; // A title above the records.
        } else {
            refuse("{}", whyNotJson(line, error));
        }
    }

    std::istream& m_stream;
    std::string m_name;
    simdjson::dom::parser m_parser;
    RecordReader m_records;
    Lines m_matchLine;
    Lines m_unitLines;
};

} // namespace

Match readLogRoster(std::istream& stream, const Path& path)
{
    return LogReader(stream, path, nullptr, {}).readRoster({});
}

bool declaresUnits(std::istream& stream)
{
    LineSource source(stream, limits::kLineBytes);
    while (const auto line = source.next()) {
        if (mayBeOfType(*line, "unit"))
            return true;
    }
    return false;
}

Match readLog(std::istream& stream, const Path& path, const NamedMapReader& readMapFile, const Progress& progress,
    const Overflow& overflow)
{
    return LogReader(stream, path, readMapFile, overflow).read(progress);
}

} // namespace sightline
