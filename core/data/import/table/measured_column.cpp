#include "core/data/import/table/measured_column.h"

#include "core/foundation/error.h"
#include "core/foundation/math/angles.h"
#include "core/foundation/text.h"

namespace sightline {
namespace {

struct StatedUnit {
    Dimension dimension;
    double factor;
    const char* names;
};

constexpr std::array kStatedUnits{StatedUnit{Dimension::Length, 1, "m metre metres meter meters"},
    StatedUnit{Dimension::Length, 0.01, "cm centimetres centimeters"},
    StatedUnit{Dimension::Length, 0.001, "mm millimetres millimeters"},
    StatedUnit{Dimension::Length, 1000, "km kilometres kilometers"},
    StatedUnit{Dimension::Length, 0.0254, "in inch inches"}, StatedUnit{Dimension::Length, 0.3048, "ft foot feet"},
    StatedUnit{Dimension::Length, 0.9144, "yd yard yards"}, StatedUnit{Dimension::Length, 1609.344, "mi miles"},
    StatedUnit{Dimension::Length, 1852, "nmi"}, StatedUnit{Dimension::Time, 1, "s sec secs second seconds"},
    StatedUnit{Dimension::Time, 1e-3, "ms msec millis milliseconds"},
    StatedUnit{Dimension::Time, 1e-6, "us µs μs usec micros microseconds"},
    StatedUnit{Dimension::Time, 1e-9, "ns nsec nanos nanoseconds"}, StatedUnit{Dimension::Time, 60, "min minutes"},
    StatedUnit{Dimension::Time, 3600, "h hours"}, StatedUnit{Dimension::Time, 86400, "days"},
    StatedUnit{Dimension::Angle, 1, "deg degree degrees °"},
    StatedUnit{Dimension::Angle, 1 / kRadiansPerDegree, "rad radian radians"},
    StatedUnit{Dimension::Fraction, 0.01, "% percent pct"}};

} // namespace

MeasuredColumn::MeasuredColumn(std::initializer_list<std::string_view> names, Dimension dimension)
    : m_dimension(dimension)
    , m_column(names)
{
    for (const StatedUnit& unit : kStatedUnits) {
        for (const std::string& word : split(unit.dimension == dimension ? unit.names : "", " ")) {
            for (const std::string_view name : names)
                m_column.push_back(m_spellings.emplace_back(fmt::format("{} {}", name, word)));
        }
    }
}

void MeasuredColumn::locate(const CsvReader& table)
{
    m_place = table.find(m_column);
    const std::string heading = m_place ? table.headings()[*m_place] : "";
    std::string spaced;
    for (const char letter : heading) {
        if (letter == '%' || (lowerAscii(letter) != letter && !spaced.empty() && spaced.back() >= 'a'))
            spaced += ' ';
        spaced += letter;
    }
    const std::vector<std::string> words = split(lowerAscii(spaced), " _-.,()[]");
    for (const StatedUnit& unit : kStatedUnits) {
        for (const std::string& name : split(unit.dimension == m_dimension && !words.empty() ? unit.names : "", " ")) {
            // "x (in m)" is in metres.
            if (words.size() > 1 && words.back() == name)
                m_factor = unit.factor;
        }
    }
    const bool isRemark = !words.empty() && (words.back() == "utc" || m_dimension == Dimension::Fraction);
    m_unitIsUnknown = !m_factor && !isRemark && heading.find_first_of("([") != std::string::npos;
}

std::optional<double> MeasuredColumn::read(const CsvReader& table, const CsvReader::Row& row, double usual) const
{
    const auto value = table.numberAt(row, m_place);
    if (!value)
        return std::nullopt;
    if (m_unitIsUnknown)
        refuse("the unit of the column \"{}\" is not known; head it with one such as ({})", table.headings()[*m_place],
            m_dimension == Dimension::Length     ? "m"
                : m_dimension == Dimension::Time ? "s"
                                                 : "deg");
    if (!(std::abs(*value) < 1e20))
        refuse("{} is {}, which is too large", m_column.front(), *value);
    // Dividing keeps 17 % exactly 0.17.
    const double factor = CsvReader::textAt(row, m_place).ends_with('%') ? 1 : m_factor.value_or(usual);
    return factor == 0.01 ? *value / 100 : *value * factor;
}

} // namespace sightline
