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

/// The first and the last of a stream's first `size` bytes, by which a file that was replaced is told.
std::string sampleOf(std::istream& stream, std::streamoff size)
{
    const std::streamoff each = std::min<std::streamoff>(size, 1 << 16);
    std::string sample(2 * each, '\0');
    stream.clear();
    stream.seekg(0).read(sample.data(), each);
    stream.seekg(size - each).read(sample.data() + each, each);
    return sample;
}

} // namespace

class LogReader {
public:
    LogReader(const Path& path, const NamedMapReader& readMapFile, const Overflow& overflow)
        : m_name(path.string())
        , m_records(readMapFile, overflow)
    {
        if (m_parser.allocate(0, limits::kNesting) != simdjson::SUCCESS)
            throw std::bad_alloc();
    }

    /// Any record may come before the match and unit records that give it meaning, so those are read first.
    const Match& readRoster(std::istream& stream, const Progress& progress)
    {
        stream.clear();
        m_size = stream.seekg(0, std::ios::end).tellg();
        forEachLine(stream, progress, [&](std::string_view line, std::size_t number, bool) {
            simdjson::dom::object record;
            if (!mayBeOfType(line, "unit") && !mayBeOfType(line, "match") && !mayBeOfType(line, "set"))
                return;
            // A line that does not parse is left for the second pass to report.
            if (m_parser.parse(line.data(), line.size(), false).get(record) != simdjson::SUCCESS)
                return;
            const std::string type = m_records.typeOf(record);
            if (type == "match" && m_done.bytes > 0)
                refuse("the match record comes after others that were already read");
            if (type == "match")
                m_records.declareClock(record);
            if (type == "set")
                m_records.declareTeam(record);
            if (type == "match" || type == "unit")
                (type == "match" ? m_matchLine : m_unitLines).emplace_back(number, line);
            if (m_unitLines.size() > limits::kUnits)
                refuse("there are more than {} units, the limit for one match", limits::kUnits);
        });
        declare(std::exchange(m_unitLines, {}), &RecordReader::declareUnit);
        declare(std::exchange(m_matchLine, {}), &RecordReader::declareMatch);
        return m_records.intake().match();
    }

    Match read(std::istream& stream, const Progress& progress)
    {
        readNewLines(stream, progress, false);
        return completed(m_records.finish());
    }

    Match readMore(std::istream& stream, const Progress& progress)
    {
        readNewLines(stream, progress, true);
        return completed(m_records.soFar());
    }

    std::streamoff bytesRead() const { return m_done.bytes; }

private:
    struct Place {
        std::streamoff bytes = 0;
        std::size_t lines = 0;
    };

    void readNewLines(std::istream& stream, const Progress& progress, bool growing)
    {
        m_growing = growing;
        const Match& match = readRoster(stream, stageOf(progress, 0, 0.1));
        m_done = forEachLine(
            stream, stageOf(progress, 0.1, 1), [&](std::string_view line, std::size_t number, bool unterminated) {
                readLine(line, number, unterminated);
            });
        if (m_records.knownRecords() == 0)
            refuse("{}: holds no record of a match log{}", m_name, match.info.complete ? "" : " before it is cut");
    }

    Match completed(Match whole) const
    {
        if (whole.info.complete && !whole.units.empty() && !m_records.hasEnd())
            whole.markCut(fmt::format("{}: the log stops at {} with no \"end\" record, so it may be cut", m_name,
                whole.clock().format(whole.end)));
        noteMisspellings(whole);
        return whole;
    }
    using Lines = std::vector<std::pair<std::size_t, std::string>>;

    /// Those after m_done. Returns where the next reading is to begin.
    Place forEachLine(std::istream& stream, const Progress& progress, const auto& handle)
    {
        constexpr std::size_t kLinesPerReport = 4096;
        stream.clear();
        stream.seekg(m_done.bytes);
        std::streamoff left = m_size - m_done.bytes;
        LineSource source(
            [&](char* bytes, std::size_t room) {
                left -= stream.read(bytes, std::min(left, static_cast<std::streamoff>(room))).gcount();
                return static_cast<std::size_t>(stream.gcount());
            },
            limits::kLineBytes);
        Place next{m_size, m_done.lines};
        try {
            while (const auto line = source.next()) {
                if (source.number() % kLinesPerReport == 0)
                    report(progress, 1 - static_cast<double>(left) / static_cast<double>(m_size - m_done.bytes));
                const std::string_view text = trimmed(*line);
                next.lines += source.unterminated() ? 0 : 1;
                if (m_growing && source.unterminated() && !(text.ends_with('}') && closesEveryBrace(text)))
                    next.bytes -= std::ssize(*line);
                else if (!text.empty())
                    handle(text, m_done.lines + source.number(), source.unterminated());
            }
        } catch (const InputError& error) {
            refuse("{}:{}: {}", m_name, m_done.lines + source.number(), error.what());
        }
        return next;
    }

    void declare(const Lines& lines, void (RecordReader::*how)(simdjson::dom::object))
    {
        for (const auto& line : lines)
            at(fmt::format("{}:{}", m_name, line.first),
                [&] { (m_records.*how)(m_parser.parse(line.second).get_object()); });
    }

    void readLine(std::string_view line, std::size_t number, bool unterminated)
    {
        if (line.starts_with('#') || line.starts_with("//"))
            return;
        simdjson::dom::object record;
        if (const auto error = m_parser.parse(line.data(), line.size(), false).get(record);
            error == simdjson::SUCCESS) {
            m_records.read(record);
        } else if (unterminated && line.starts_with('{') && !closesEveryBrace(line)) {
            m_records.intake().match().markCut(fmt::format("{}:{}: the log is cut in this line", m_name, number));
        } else if (m_records.knownRecords() == 0 && line.find_first_of("{}[]") == std::string_view::npos) {
            return; // A title above the records.
        } else {
            refuse("{}", whyNotJson(line, error));
        }
    }

    std::string m_name;
    bool m_growing = false;
    Place m_done;
    std::streamoff m_size = 0; ///< Both passes stop here, however the file grows meanwhile.
    simdjson::dom::parser m_parser;
    RecordReader m_records;
    Lines m_matchLine;
    Lines m_unitLines;
};

GrowingLog::GrowingLog() = default;
GrowingLog::~GrowingLog() = default;

Match GrowingLog::read(
    std::istream& stream, const Path& path, const NamedMapReader& readMapFile, const Progress& progress)
{
    const std::scoped_lock lock(m_mutex);
    // A reader that is stopped midway is not kept.
    const auto readOn = [&](std::unique_ptr<LogReader> reader) {
        Match match = reader->readMore(stream, progress);
        m_sample = sampleOf(stream, reader->bytesRead());
        m_reader = std::move(reader);
        return match;
    };
    try {
        if (auto reader = std::move(m_reader); reader && sampleOf(stream, reader->bytesRead()) == m_sample)
            return readOn(std::move(reader));
    } catch (const InputError&) { // NOLINT(bugprone-empty-catch): a reading of the whole says whether it is a mistake.
    }
    return readOn(std::make_unique<LogReader>(path, readMapFile, Overflow{}));
}

Match readLogRoster(std::istream& stream, const Path& path)
{
    return LogReader(path, nullptr, {}).readRoster(stream, {});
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
    return LogReader(path, readMapFile, overflow).read(stream, progress);
}

} // namespace sightline
