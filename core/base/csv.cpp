#include "core/base/csv.h"

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/base/text.h"

#include <simdjson.h>

#include <algorithm>

namespace sightline {
namespace {

std::string headingKey(std::string_view heading)
{
    std::string key;
    for (const char letter : lowerAscii(heading.substr(0, heading.find_first_of("([")))) {
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9'))
            key += letter;
    }
    return key;
}

struct SplitRows {
    std::vector<CsvTable::Row> rows;
    std::optional<std::size_t> unclosedQuoteLine;
};

SplitRows splitRows(std::string_view text, char separator)
{
    SplitRows result;
    std::size_t line = 1;
    CsvTable::Row row{line, {""}};
    const auto finishRow = [&] {
        while (!row.cells.empty() && trimmed(row.cells.back()).empty())
            row.cells.pop_back();
        if (!row.cells.empty())
            result.rows.push_back(std::move(row));
        row = {line, {""}};
    };
    bool quoted = false;
    for (std::size_t index = 0; index < text.size(); ++index) {
        const char letter = text[index];
        const char next = index + 1 < text.size() ? text[index + 1] : '\0';
        const bool endsLine = letter == '\n' || (letter == '\r' && next != '\n');
        line += endsLine ? 1 : 0;
        if (quoted && letter == '"' && next == '"')
            row.cells.back() += text[++index];
        else if (letter == '"' && (quoted || trimmed(row.cells.back()).empty()))
            quoted = !quoted;
        else if (!quoted && letter == separator)
            row.cells.emplace_back();
        else if (!quoted && endsLine)
            finishRow();
        else
            row.cells.back() += letter;
    }
    if (quoted)
        result.unclosedQuoteLine = row.line;
    finishRow();
    return result;
}

} // namespace

CsvTable::CsvTable(const Path& path, const std::vector<Column>& columns)
{
    const std::string text = readFile(path, limits::kSmallFileBytes);
    if (!simdjson::validate_utf8(text) || text.find('\0') != std::string::npos)
        refuse("{}: is not UTF-8 text; save it as \"CSV UTF-8\"", path.string());
    for (const char separator : {',', ';', '\t', '|'}) {
        auto [rows, unclosedQuoteLine] = splitRows(withoutByteOrderMark(text), separator);
        for (auto row = rows.begin(); row != rows.end(); ++row) {
            m_header.clear();
            std::ranges::transform(row->cells, std::back_inserter(m_header), headingKey);
            if (std::ranges::count_if(columns, [&](const Column& column) { return has(column); }) < 2)
                continue;
            if (unclosedQuoteLine)
                refuse("{}:{}: a quotation mark is never closed", path.string(), *unclosedQuoteLine);
            for (const Column& column : columns) {
                if (std::ranges::count(m_header, headingKey(column.front())) > 1)
                    refuse("{}:{}: two columns are headed \"{}\"", path.string(), row->line, column.front());
            }
            for (const std::string& heading : row->cells)
                m_headings.emplace_back(trimmed(heading));
            const auto repeatsHeader = [&](const Row& other) { return other.cells == row->cells; };
            std::remove_copy_if(row + 1, rows.end(), std::back_inserter(m_rows), repeatsHeader);
            return;
        }
    }
    std::vector<std::string> names;
    names.reserve(columns.size());
    for (const Column& column : columns)
        names.emplace_back(column.front());
    refuse("{}: no header row; one row must name its columns, from {}", path.string(), listed(names));
}

std::optional<std::size_t> CsvTable::find(const Column& column) const
{
    for (const std::string_view spelling : column) {
        if (const auto found = std::ranges::find(m_header, headingKey(spelling)); found != m_header.end())
            return static_cast<std::size_t>(found - m_header.begin());
    }
    return std::nullopt;
}

std::string_view CsvTable::text(const Row& row, const Column& column) const
{
    const auto index = find(column);
    return index && *index < row.cells.size() ? trimmed(row.cells[*index]) : std::string_view{};
}

std::optional<double> CsvTable::number(const Row& row, const Column& column) const
{
    std::string cell(text(row, column));
    if (cell.empty())
        return std::nullopt;
    const bool percent = cell.ends_with('%');
    if (percent)
        cell.pop_back();
    if (const std::size_t comma = cell.find(',');
        comma != std::string::npos && cell.size() - comma == 4 && cell[0] != '0')
        refuse("{} is \"{}\", where the comma could mark thousands or decimals; write it without one", column.front(),
            cell);
    std::ranges::replace(cell, ',', '.');
    const auto value = parseNumber(cell);
    if (!value)
        refuse("{} is \"{}\", which is not a number", column.front(), text(row, column));
    return percent ? *value / 100 : *value;
}

void CsvTable::checkWidth(const Row& row) const
{
    if (row.cells.size() > m_header.size())
        refuse("the row has {} cells but the header {}; quote a cell that holds the separator", row.cells.size(),
            m_header.size());
}

std::string csvLine(const std::vector<std::string>& cells)
{
    std::string line;
    for (const std::string& cell : cells) {
        line += line.empty() ? "\"" : ",\"";
        if (cell.find_first_of("=+-@\t\r") == 0 && !parseNumber(cell))
            line += '\'';
        for (const char letter : cell)
            line.append(letter == '"' ? 2 : 1, letter);
        line += '"';
    }
    return line + "\r\n";
}

} // namespace sightline
