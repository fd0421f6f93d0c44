#include "core/foundation/text.h"

#include <fmt/ranges.h>
#include <simdjson.h>
#include <utf8proc.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <memory>
#include <numeric>
#include <utility>

namespace sightline {
std::size_t editDistance(std::string_view left, std::string_view right)
{
    std::vector<std::size_t> row(right.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : left) {
        std::size_t diagonal = row[0]++;
        for (std::size_t column = 1; column < row.size(); ++column) {
            const bool differs = lowerAscii(letter) != lowerAscii(right[column - 1]);
            const std::size_t best = std::min({row[column] + 1, row[column - 1] + 1, diagonal + (differs ? 1 : 0)});
            diagonal = std::exchange(row[column], best);
        }
    }
    return row.back();
}

namespace {

bool steers(utf8proc_int32_t letter)
{
    const auto within = [&](int first, int last) { return letter >= first && letter <= last; };
    return letter < ' ' || within(0x7F, 0x9F) || letter == 0x61C || within(0x200E, 0x200F) || within(0x2028, 0x202E)
        || within(0x2066, 0x2069);
}

std::string withoutSteering(std::string_view text, std::string_view allowed, bool escape)
{
    std::string safe;
    safe.reserve(text.size());
    while (!text.empty()) {
        utf8proc_int32_t letter = -1;
        const auto size = std::max<utf8proc_ssize_t>(
            1, utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &letter));
        if (!steers(letter) || allowed.find(text.front()) != std::string_view::npos)
            safe += text.substr(0, size);
        else
            safe += escape && letter >= 0 ? fmt::format("\\u{:04x}", letter) : "?";
        text.remove_prefix(size);
    }
    return safe;
}

} // namespace

std::string lowerAscii(std::string_view text)
{
    std::string lowered(text);
    for (char& letter : lowered)
        letter = lowerAscii(letter);
    return lowered;
}

std::string upperAscii(std::string_view text)
{
    std::string upper(text);
    for (char& letter : upper)
        letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    return upper;
}

bool equalsIgnoringCase(std::string_view left, std::string_view right)
{
    return std::ranges::equal(left, right, [](char a, char b) { return lowerAscii(a) == lowerAscii(b); });
}

std::string folded(std::string_view text)
{
    constexpr auto kOptions
        = static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK);
    utf8proc_uint8_t* bytes = nullptr;
    const utf8proc_ssize_t size
        = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &bytes, kOptions);
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(bytes, std::free);
    return size < 0 ? std::string(text) : std::string(bytes, bytes + size);
}

std::string_view trimmed(std::string_view text)
{
    const auto isBlank
        = [](char letter) { return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n'; };
    while (!text.empty() && isBlank(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isBlank(text.back()))
        text.remove_suffix(1);
    return text;
}

std::string_view withoutByteOrderMark(std::string_view text)
{
    return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

std::string withPlainSpaces(std::string text)
{
    if (std::ranges::all_of(text, [](char letter) { return static_cast<signed char>(letter) >= 0; }))
        return text;
    std::string plain;
    for (std::string_view rest = text; !rest.empty();) {
        utf8proc_int32_t letter = -1;
        const auto size = std::max<utf8proc_ssize_t>(
            1, utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(rest.data()), std::ssize(rest), &letter));
        if (letter != 0x200B && letter != 0xFEFF)
            plain += letter >= 0 && utf8proc_category(letter) == UTF8PROC_CATEGORY_ZS ? " " : rest.substr(0, size);
        rest.remove_prefix(size);
    }
    return plain;
}

std::vector<std::string> split(std::string_view text, std::string_view separators)
{
    std::vector<std::string> pieces;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of(separators), text.size());
        if (const std::string_view piece = trimmed(text.substr(0, end)); !piece.empty())
            pieces.emplace_back(piece);
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return pieces;
}

std::optional<double> parseNumber(std::string_view text)
{
    text = trimmed(text);
    if (text.starts_with('+'))
        text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value))
        return std::nullopt;
    return value;
}

std::optional<double> parseDecimal(std::string_view text)
{
    std::string pointed(text);
    std::ranges::replace(pointed, ',', '.');
    return parseNumber(pointed);
}

bool isText(std::string_view bytes)
{
    const auto isPlain = [](char letter) { return static_cast<signed char>(letter) > 0; };
    return std::ranges::all_of(bytes, isPlain)
        || (simdjson::validate_utf8(bytes) && bytes.find('\0') == std::string_view::npos);
}

std::string printable(std::string_view text, std::string_view allowed)
{
    return withoutSteering(text, allowed, false);
}

std::string printableDocument(std::string_view text)
{
    return withoutSteering(text, "\n", true);
}

std::size_t displayWidth(std::string_view text)
{
    std::size_t width = 0;
    while (!text.empty()) {
        utf8proc_int32_t letter = 0;
        const utf8proc_ssize_t size
            = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &letter);
        width += size > 1 ? utf8proc_charwidth(letter) : 1;
        text.remove_prefix(std::max<utf8proc_ssize_t>(size, 1));
    }
    return width;
}

std::optional<std::string> nearest(std::string_view word, const std::vector<std::string>& candidates)
{
    constexpr std::size_t kLongestSlip = 100;
    if (word.size() > kLongestSlip)
        return std::nullopt;
    std::optional<std::string> best;
    std::size_t bestDistance = std::max<std::size_t>(2, word.size() / 4) + 1;
    for (const std::string& candidate : candidates) {
        const std::size_t distance = editDistance(word, candidate);
        if (distance < bestDistance && distance < word.size()) {
            best = candidate;
            bestDistance = distance;
        }
    }
    return best;
}

std::string didYouMean(std::string_view word, const std::vector<std::string>& candidates)
{
    const auto best = nearest(word, candidates);
    return best ? fmt::format("; did you mean \"{}\"?", *best) : std::string{};
}

std::string listed(const std::vector<std::string>& items, std::string_view conjunction)
{
    if (items.size() < 2)
        return items.empty() ? std::string{} : items.front();
    return fmt::format("{} {} {}", fmt::join(items.begin(), items.end() - 1, ", "), conjunction, items.back());
}

std::string fractionText(double fraction)
{
    std::string text = fmt::format("{:.4f}", std::abs(fraction) < 0.00005 ? 0.0 : fraction);
    for (int spare = 0; spare < 2 && text.ends_with('0'); ++spare)
        text.pop_back();
    return text;
}

std::string counted(std::size_t count, std::string_view singular, std::string_view plural)
{
    if (count == 1)
        return fmt::format("1 {}", singular);
    return plural.empty() ? fmt::format("{} {}s", count, singular) : fmt::format("{} {}", count, plural);
}

} // namespace sightline
