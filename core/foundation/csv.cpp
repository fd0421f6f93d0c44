#include "core/foundation/csv.h"

#include "core/foundation/error.h"
#include "core/foundation/limits.h"
#include "core/foundation/text.h"

#include <algorithm>
#include <array>

namespace sightline {
namespace {

/// The header, and the way that numbers are spelt, are looked for in so many rows.
constexpr int kPreviewRows = 1000;

std::string headingKey(std::string_view heading)
{
    std::string key;
    for (const char letter : lowerAscii(heading.substr(0, heading.find_first_of("([")))) {
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9'))
            key += letter;
    }
    return key;
}

} // namespace

CsvReader::CsvReader(const Path& path, const std::vector<Column>& columns)
    : m_path(path)
    , m_stream(openFile(path))
{
    if (!findHeader(columns)) {
        Row first;
        restart();
        split(first);
        checkText(first);
        std::vector<std::string> names;
        names.reserve(columns.size());
        for (const Column& column : columns)
            names.emplace_back(column.front());
        refuse("{}: no header row; one row must name its columns, from {}", path.string(), listed(names));
    }
    checkText(m_headerRow);
    for (const Column& column : columns) {
        if (std::ranges::count(m_header, headingKey(column.front())) > 1)
            refuse("{}:{}: two columns are headed \"{}\"", path.string(), m_headerRow.line, column.front());
    }
    for (const std::string& heading : m_headerRow.cells)
        m_headings.emplace_back(trimmed(heading));

    Row row;
    DecimalMarks ofTable;
    m_marks.resize(m_header.size());
    for (int seen = 0; seen < kPreviewRows && next(row); ++seen) {
        for (std::size_t place = 0; place < m_marks.size(); ++place)
            m_marks[place].learn(textAt(row, place));
    }
    for (const DecimalMarks& marks : m_marks)
        ofTable = {ofTable.point || marks.point, ofTable.comma || marks.comma};
    std::ranges::replace_if(m_marks, [](const DecimalMarks& marks) { return !marks.any(); }, ofTable);
    rewind();
}

bool CsvReader::findHeader(const std::vector<Column>& columns)
{
    for (const char separator : {',', ';', '\t', '|'}) {
        m_separator = separator;
        restart();
        for (int seen = 0; seen < kPreviewRows && split(m_headerRow) == Split::Row; ++seen) {
            m_header.clear();
            std::ranges::transform(m_headerRow.cells, std::back_inserter(m_header), headingKey);
            if (std::ranges::count_if(columns, [&](const Column& column) { return has(column); }) >= 2)
                return true;
        }
    }
    return false;
}

void CsvReader::restart()
{
    std::string start(3, '\0');
    m_stream.clear();
    m_stream.seekg(0).read(start.data(), std::ssize(start));
    m_stream.clear();
    m_stream.seekg(std::ssize(start) - std::ssize(withoutByteOrderMark(start)));
    m_line = 1;
}

void CsvReader::rewind()
{
    restart();
    Row row;
    while (split(row) == Split::Row && row.line < m_headerRow.line) { }
}

CsvReader::Split CsvReader::split(Row& row)
{
    constexpr std::size_t kLongestRow = 1 << 20;
    std::streambuf& bytes = *m_stream.rdbuf();
    row.cells.clear();
    while (row.cells.empty() && bytes.sgetc() != EOF) {
        row.line = m_line;
        row.cells.emplace_back();
        bool quoted = false;
        std::size_t length = 0;
        for (int letter = bytes.sbumpc(); letter != EOF; letter = bytes.sbumpc()) {
            const bool endsLine = letter == '\n' || (letter == '\r' && bytes.sgetc() != '\n');
            m_line += endsLine ? 1 : 0;
            if (++length > kLongestRow)
                return quoted ? Split::OpenQuote : Split::TooLong;
            if (quoted && letter == '"' && bytes.sgetc() == '"')
                row.cells.back() += static_cast<char>(bytes.sbumpc());
            else if (letter == '"' && (quoted || trimmed(row.cells.back()).empty()))
                quoted = !quoted;
            else if (!quoted && letter == m_separator)
                row.cells.emplace_back();
            else if (!quoted && endsLine)
                break;
            else if (quoted || letter != '\r')
                row.cells.back() += static_cast<char>(letter);
        }
        if (quoted)
            return Split::OpenQuote;
        for (std::string& cell : row.cells)
            cell = withPlainSpaces(std::move(cell));
        while (!row.cells.empty() && trimmed(row.cells.back()).empty())
            row.cells.pop_back();
    }
    return row.cells.empty() ? Split::End : Split::Row;
}

void CsvReader::checkText(const Row& row) const
{
    if (!std::ranges::all_of(row.cells, isText))
        refuse("{}: is not UTF-8 text; save it as \"CSV UTF-8\"", m_path.string());
}

bool CsvReader::next(Row& row)
{
    Split result = split(row);
    while (result == Split::Row && row.cells == m_headerRow.cells)
        result = split(row);
    if (result == Split::OpenQuote)
        refuse("{}:{}: a quotation mark is never closed", m_path.string(), row.line);
    if (result == Split::TooLong)
        refuse("{}:{}: the row is longer than 1 MB", m_path.string(), row.line);
    checkText(row);
    return result == Split::Row;
}

CsvReader::Place CsvReader::find(const Column& column) const
{
    for (const std::string_view spelling : column) {
        if (const auto found = std::ranges::find(m_header, headingKey(spelling)); found != m_header.end())
            return static_cast<std::size_t>(found - m_header.begin());
    }
    return std::nullopt;
}

std::string_view CsvReader::textAt(const Row& row, Place place)
{
    return place && *place < row.cells.size() ? trimmed(row.cells[*place]) : std::string_view{};
}

std::optional<double> CsvReader::numberAt(const Row& row, Place place) const
{
    std::string_view cell = textAt(row, place);
    if (isPlaceholder(cell))
        return std::nullopt;
    const bool percent = cell.ends_with('%');
    cell = trimmed(cell.substr(0, cell.size() - (percent ? 1 : 0)));
    std::optional<double> value;
    try {
        value = parseNumeral(cell, m_marks[*place]);
    } catch (const InputError& error) {
        refuse("{} {}", m_headings[*place], error.what());
    }
    if (!value)
        refuse("{} is \"{}\", which is not a number", m_headings[*place], textAt(row, place));
    return percent ? *value / 100 : *value;
}

void CsvReader::checkWidth(const Row& row) const
{
    if (row.cells.size() > m_header.size())
        refuse("the row has {} cells but the header {}; quote a cell that holds the separator", row.cells.size(),
            m_header.size());
}

CsvTable::CsvTable(const Path& path, const std::vector<Column>& columns)
    : CsvReader(path, columns)
{
    checkSize(path, limits::kSmallFileBytes);
    for (Row row; next(row);)
        m_rows.push_back(row);
}

std::string csvLine(const std::vector<std::string>& cells)
{
    std::string line;
    for (const std::string& cell : cells) {
        line += line.empty() ? "\"" : ",\"";
        if (cell.find_first_of("=+-@\t\r") == 0 && !parseNumber(cell))
            line += '\'';
        for (const char letter : printable(cell, "\t\r\n"))
            line.append(letter == '"' ? 2 : 1, letter);
        line += '"';
    }
    return line + "\r\n";
}

} // namespace sightline
