#pragma once

#include "core/data/rules/keys.h"

#include <toml++/toml.h>

namespace sightline {

/// Gives a key the value of a TOML node, or refuses it with the likely cure.
void assign(const RuleKey& key, const toml::node& node);

/// The key's value as a rule file spells it.
std::string spelled(const RuleKey& key);

/// A TOML string.
std::string tomlQuoted(std::string_view text);

} // namespace sightline
