#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sightline {

constexpr char lowerAscii(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

std::string lowerAscii(std::string_view text);
std::string upperAscii(std::string_view text);
bool equalsIgnoringCase(std::string_view left, std::string_view right);
/// For comparing names in any script: without letter case, accents or differences of width.
std::string folded(std::string_view text);

std::string_view trimmed(std::string_view text);
std::string_view withoutByteOrderMark(std::string_view text);
/// With a plain space for each no-break or thin one, and without those that have no width.
std::string withPlainSpaces(std::string text);

/// The trimmed, non-empty pieces between any of `separators`.
std::vector<std::string> split(std::string_view text, std::string_view separators);

/// A finite number that fills the whole text, whatever the locale.
std::optional<double> parseNumber(std::string_view text);

/// The same with a point or a comma.
std::optional<double> parseDecimal(std::string_view text);

/// Whether it is UTF-8 with no NUL.
bool isText(std::string_view bytes);

/// The text with `?` for all that would steer a terminal or turn round the writing near it: control characters other
/// than those of `allowed`, marks of direction, and bytes that are not UTF-8.
std::string printable(std::string_view text, std::string_view allowed = {});

/// The same for JSON or TOML, whose strings keep their meaning through \u escapes.
std::string printableDocument(std::string_view text);

/// In columns of a terminal.
std::size_t displayWidth(std::string_view text);

/// How many letters must be added, dropped or changed, whatever their case.
std::size_t editDistance(std::string_view left, std::string_view right);

/// The candidate that `word` is most likely a slip for, if any is near.
std::optional<std::string> nearest(std::string_view word, const std::vector<std::string>& candidates);

/// `; did you mean "x"?`, or nothing when no candidate is near.
std::string didYouMean(std::string_view word, const std::vector<std::string>& candidates);

/// "a", "a and b", "a, b and c".
std::string listed(const std::vector<std::string>& items, std::string_view conjunction = "and");

/// "0.30", "0.102", "0.1687": two decimals, and up to two more where they are not zero.
std::string fractionText(double fraction);

/// "1 ray", "2 rays".
std::string counted(std::size_t count, std::string_view singular, std::string_view plural = {});

} // namespace sightline
