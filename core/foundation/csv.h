#pragma once

#include "core/foundation/files.h"
#include "core/foundation/numerals.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sightline {

/// A spreadsheet as people save it: any of , ; or tab between cells, a title above the header, empty rows.
/// It is read a row at a time, so it may be of any length.
class CsvReader {
public:
    /// The spellings that may head one column. Letter case, spaces, punctuation and "(units)" do not count.
    using Column = std::vector<std::string_view>;
    /// Where a column is, if the table has it.
    using Place = std::optional<std::size_t>;

    struct Row {
        std::size_t line = 0;
        std::vector<std::string> cells;
    };

    /// The header is the first row that names at least two of `columns`.
    CsvReader(const Path& path, const std::vector<Column>& columns);

    /// False after the last row.
    bool next(Row& row);
    /// Back to the first row under the header.
    void rewind();

    const std::vector<std::string>& headings() const { return m_headings; }
    Place find(const Column& column) const;
    bool has(const Column& column) const { return find(column).has_value(); }

    /// The trimmed cell; empty where the column or the cell is missing.
    static std::string_view textAt(const Row& row, Place place);
    std::string_view text(const Row& row, const Column& column) const { return textAt(row, find(column)); }

    /// A number with a decimal point or comma, perhaps grouped or in per cent; nothing for an empty cell, or one such
    /// as "NaN".
    std::optional<double> numberAt(const Row& row, Place place) const;
    std::optional<double> number(const Row& row, const Column& column) const { return numberAt(row, find(column)); }

    /// Refuses a row that has more cells than the header, as an unquoted decimal comma leaves it.
    void checkWidth(const Row& row) const;

private:
    enum class Split { Row, End, OpenQuote, TooLong };

    void restart();
    Split split(Row& row);
    bool findHeader(const std::vector<Column>& columns);
    void checkText(const Row& row) const;

    Path m_path;
    std::ifstream m_stream;
    char m_separator = ',';
    std::size_t m_line = 1;
    Row m_headerRow;
    std::vector<std::string> m_headings;
    std::vector<std::string> m_header; ///< The headings as they are compared.
    std::vector<DecimalMarks> m_marks; ///< For each column: its own, or if it shows none, the table's.
};

/// A small table, held whole.
class CsvTable : public CsvReader {
public:
    CsvTable(const Path& path, const std::vector<Column>& columns);

    const std::vector<Row>& rows() const { return m_rows; }

private:
    std::vector<Row> m_rows;
};

/// One line of CSV in which no cell can be taken for a formula.
std::string csvLine(const std::vector<std::string>& cells);

} // namespace sightline
