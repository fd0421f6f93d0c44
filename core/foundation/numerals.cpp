#include "core/foundation/numerals.h"

#include "core/foundation/error.h"
#include "core/foundation/text.h"

#include <algorithm>
#include <array>

namespace sightline {
namespace {

/// With that mark for decimals, and any other between groups of three digits.
std::optional<double> numeralWith(std::string_view cell, char decimal)
{
    constexpr std::string_view kMinus = "−";
    constexpr std::string_view kDigits = "0123456789";
    std::string plain = cell.starts_with('-') || cell.starts_with(kMinus) ? "-" : "";
    cell.remove_prefix(cell.starts_with(kMinus)              ? kMinus.size()
            : cell.starts_with('-') || cell.starts_with('+') ? 1
                                                             : 0);
    const std::size_t lead = std::min(cell.find_first_not_of(kDigits), cell.size());
    plain += cell.substr(0, lead);
    const bool mayGroup = lead >= 1 && lead <= 3 && cell[0] != '0';
    cell.remove_prefix(lead);
    const char group = cell.empty() ? decimal : cell[0];
    while (mayGroup && group != decimal && std::string_view(",.' ").find(group) != std::string_view::npos
        && cell.starts_with(group) && std::min(cell.find_first_not_of(kDigits, 1), cell.size()) == 4) {
        plain += cell.substr(1, 3);
        cell.remove_prefix(4);
    }
    if (cell.find(decimal == '.' ? ',' : '.') != std::string_view::npos || cell.starts_with('-')
        || cell.starts_with('+'))
        return std::nullopt;
    return parseDecimal(plain += cell);
}

} // namespace

bool isPlaceholder(std::string_view cell)
{
    constexpr std::array kWords{"", "nan", "na", "n/a", "<na>", "null", "none"};
    return std::ranges::any_of(kWords, [&](const char* word) { return equalsIgnoringCase(cell, word); });
}

void DecimalMarks::learn(std::string_view cell)
{
    const bool byPoint = numeralWith(cell, '.').has_value();
    const bool byComma = numeralWith(cell, ',').has_value();
    point = point || (byPoint && !byComma);
    comma = comma || (byComma && !byPoint);
}

std::optional<double> parseNumeral(std::string_view cell, const DecimalMarks& marks)
{
    if (const auto plain = marks.comma ? std::nullopt : parseNumber(cell))
        return plain;
    const auto byPoint = numeralWith(cell, '.');
    const auto byComma = numeralWith(cell, ',');
    if (!byPoint || !byComma || byPoint == byComma)
        return byPoint ? byPoint : byComma;
    if (marks.point == marks.comma)
        refuse("is \"{}\", where the {} could mark thousands or decimals; write it without one", cell,
            cell.find(',') != std::string_view::npos ? "comma" : "point");
    return marks.point ? byPoint : byComma;
}

} // namespace sightline
