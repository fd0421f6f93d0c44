#pragma once

#include "core/foundation/csv.h"

#include <deque>

namespace sightline {

enum class Dimension { Length, Time, Angle, Fraction };

/// A column whose heading may end in its unit: "x (cm)" or "x_cm".
class MeasuredColumn {
public:
    MeasuredColumn(std::initializer_list<std::string_view> names, Dimension dimension);
    MeasuredColumn(const MeasuredColumn&) = delete;
    MeasuredColumn& operator=(const MeasuredColumn&) = delete;

    const CsvReader::Column& column() const { return m_column; }
    CsvReader::Place place() const { return m_place; }
    bool statesUnit() const { return m_factor.has_value(); }

    void locate(const CsvReader& table);
    /// In metres, seconds, degrees or as a fraction. `usual` is the factor where the heading states no unit.
    std::optional<double> read(const CsvReader& table, const CsvReader::Row& row, double usual = 1) const;

private:
    Dimension m_dimension;
    std::deque<std::string> m_spellings;
    CsvReader::Column m_column;
    CsvReader::Place m_place;
    std::optional<double> m_factor;
    bool m_unitIsUnknown = false;
};

} // namespace sightline
