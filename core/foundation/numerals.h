#pragma once

#include <optional>
#include <string>
#include <string_view>

/// Numbers as spreadsheets spell them, with either mark for decimals and perhaps one for thousands.
namespace sightline {

/// The decimal marks that some numbers were seen to use.
struct DecimalMarks {
    bool point = false;
    bool comma = false;

    /// Takes in a cell, if it is a number that can be read only one way.
    void learn(std::string_view cell);
    bool any() const { return point || comma; }
};

/// Whether a cell is empty, or holds what data frames write for a missing value.
bool isPlaceholder(std::string_view cell);

/// Nothing if it is no number. One such as "1,250" is read by `marks`, and refused where they do not settle it.
std::optional<double> parseNumeral(std::string_view cell, const DecimalMarks& marks);

} // namespace sightline
