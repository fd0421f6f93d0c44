#include "core/data/rules/toml_text.h"

#include "core/foundation/error.h"
#include "core/foundation/limits.h"
#include "core/foundation/text.h"

#include <algorithm>

namespace sightline {

namespace {

/// The place just after the string or the comment that begins at `start`.
std::size_t endOfProse(std::string_view text, std::size_t start)
{
    const char opening = text[start];
    if (opening == '#')
        return std::min(text.find('\n', start), text.size());
    const std::string triple(3, opening);
    const std::string quotes = text.substr(start, 3) == triple ? triple : std::string(1, opening);
    std::size_t place = start + quotes.size();
    while (place < text.size() && text.substr(place, quotes.size()) != quotes)
        place += opening == '"' && text[place] == '\\' ? 2 : 1;
    // A string of several lines may end in quotes of its own.
    return std::min(text.size(), quotes == triple ? text.find_first_not_of(opening, place) : place + 1);
}

/// The parser counts columns in letters, from 1.
std::size_t offsetOf(std::string_view text, const toml::source_position& position)
{
    std::size_t offset = text.size() - withoutByteOrderMark(text).size();
    for (toml::source_index line = 1; line < position.line; ++line)
        offset = text.find('\n', offset) + 1;
    for (toml::source_index column = 1; column < position.column && offset < text.size(); ++column) {
        do
            ++offset;
        while (offset < text.size() && (static_cast<unsigned char>(text[offset]) & 0xC0) == 0x80);
    }
    return offset;
}

/// The deepest node on the way to a dotted key, in any letter case, and the part of the key that lies below it.
std::pair<const toml::node*, std::string> deepestOn(const toml::table& table, const std::string& key)
{
    for (const auto& [name, node] : table) {
        if (equalsIgnoringCase(name.str(), key))
            return {&node, ""};
        if (node.is_table() && lowerAscii(key).starts_with(lowerAscii(name.str()) + "."))
            return deepestOn(*node.as_table(), key.substr(name.str().size() + 1));
    }
    return {&table, key};
}

std::string withReplaced(std::string text, const toml::node& node, const std::string& value)
{
    const std::size_t start = offsetOf(text, node.source().begin);
    const std::size_t end = offsetOf(text, node.source().end);
    // "# published" after a value vouches for it, and the new one is the user's own.
    const std::string rest = lowerAscii(text.substr(end, text.find('\n', end) - end));
    if (const std::size_t mark = std::min(rest.find("# published"), rest.find("# assumed")); mark != std::string::npos)
        text.insert(
            end + mark + 1, node.is_array() ? " was" : fmt::format(" was {},", text.substr(start, end - start)));
    return text.replace(start, end - start, value);
}

} // namespace

toml::table parseToml(std::string_view text)
{
    std::size_t parts = 1;
    for (std::size_t place = 0; place < text.size();) {
        const char letter = text[place];
        parts = letter == '\n' || letter == '=' || letter == ',' ? 1 : parts + (letter == '.' ? 1 : 0);
        if (parts > limits::kKeyParts) {
            const auto line = static_cast<toml::source_index>(std::ranges::count(text.substr(0, place), '\n') + 1);
            throw toml::parse_error(fmt::format("a key has more than {} dotted parts", limits::kKeyParts).c_str(),
                toml::source_position{line, 1});
        }
        place = letter == '"' || letter == '\'' || letter == '#' ? endOfProse(text, place) : place + 1;
    }
    return toml::parse(text);
}

std::string withTomlValue(const std::string& text, const std::string& key, const std::string& value)
{
    const toml::table root = parseToml(text);
    const auto [node, below] = deepestOn(root, key);
    if (below.empty())
        return withReplaced(text, *node, value);

    const std::string lineEnd = text.find("\r\n") != std::string::npos ? "\r\n" : "\n";
    const std::string ended = text + (text.empty() || text.ends_with('\n') ? "" : lineEnd);
    const auto inserted
        = [&](std::size_t place, const std::string& more) { return std::string(ended).insert(place, more); };
    const std::size_t start = offsetOf(ended, node->source().begin);
    if (node->as_table()->is_inline())
        return inserted(start + 1, fmt::format(" {} = {}{}", below, value, node->as_table()->empty() ? " " : ","));

    // A table is made by a header, by another's header or by dotted keys, and each takes a new key in another place.
    const std::size_t dot = key.rfind('.');
    std::vector<std::string> trials{inserted(
        ended.size(), fmt::format("{0}[{1}]{0}{2} = {3}{0}", lineEnd, key.substr(0, dot), key.substr(dot + 1), value))};
    for (std::string rest = below;; rest = key.substr(key.rfind('.', key.size() - rest.size() - 2) + 1)) {
        trials.push_back(inserted(ended.find('\n', start) + 1, fmt::format("{} = {}{}", rest, value, lineEnd)));
        if (rest == key)
            break;
    }
    if (node != &root)
        std::ranges::rotate(trials, trials.begin() + 1);
    for (const std::string& trial : trials) {
        try {
            if (const toml::table parsed = parseToml(trial); deepestOn(parsed, key).second.empty())
                return trial;
        } catch (const toml::parse_error&) {
            continue;
        }
    }
    refuse("there is no place for {} in that file as it is laid out; choose another name", key);
}

} // namespace sightline
