#pragma once

#include "core/data/rules/key_list.h"

/// The keys of variables, modifiers and senses, which exist only once a rule file names them.
namespace sightline {

void addStudioKeys(KeyList& keys, StudioRules& rules);

/// Whether the dotted name lies under `vars`, `modifier` or `sense`.
bool isStudioKey(std::string_view typed);

/// Makes room for what a key or a table of that name belongs to, and returns the name as keysOf spells it: our own
/// parts in lower case, and the studio's as they were first written.
std::string declareStudioKey(StudioRules& rules, std::string_view typed);

/// Refuses a setting that would add a variable, modifier or sense where a slip is likelier.
void checkNoSlip(const StudioRules& rules, std::string_view typed);

/// Adds what only `other` has, with its modifiers and senses turned off, so that both have the same keys.
void addDormant(StudioRules& rules, const StudioRules& other);

} // namespace sightline
