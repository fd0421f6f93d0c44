#pragma once

#include "core/base/files.h"

#include <optional>
#include <vector>

namespace sightline {

/// A spreadsheet as people save it: any of , ; or tab between cells, a title above the header, empty rows.
class CsvTable {
public:
    /// The spellings that may head one column. Letter case, spaces, punctuation and "(units)" do not count.
    using Column = std::vector<std::string_view>;

    struct Row {
        std::size_t line = 0;
        std::vector<std::string> cells;
    };

    /// The header is the first row that names at least two of `columns`.
    CsvTable(const Path& path, const std::vector<Column>& columns);

    const std::vector<std::string>& headings() const { return m_headings; }
    const std::vector<Row>& rows() const { return m_rows; }
    bool has(const Column& column) const { return find(column).has_value(); }

    /// The trimmed cell; empty where the column or the cell is missing.
    std::string_view text(const Row& row, const Column& column) const;

    /// A number with a decimal point or comma, perhaps in per cent; nothing for an empty cell.
    std::optional<double> number(const Row& row, const Column& column) const;

    /// Refuses a row that has more cells than the header, as an unquoted decimal comma leaves it.
    void checkWidth(const Row& row) const;

private:
    std::optional<std::size_t> find(const Column& column) const;

    std::vector<std::string> m_headings;
    std::vector<std::string> m_header; ///< The headings as they are compared.
    std::vector<Row> m_rows;
};

/// One line of CSV in which no cell can be taken for a formula.
std::string csvLine(const std::vector<std::string>& cells);

} // namespace sightline
