#pragma once

#include <toml++/toml.h>

#include <string_view>

namespace sightline {

/// Throws toml::parse_error, also for a key of so many parts that the parser's recursion would overflow the stack.
toml::table parseToml(std::string_view text);

/// The text of a rule file with a key set to `value`, as a rule file spells it. All else stays as it was typed.
std::string withTomlValue(const std::string& text, const std::string& key, const std::string& value);

} // namespace sightline
