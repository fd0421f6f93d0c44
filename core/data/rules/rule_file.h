#pragma once

#include "core/data/rules/rules.h"
#include "core/foundation/files.h"
#include "core/foundation/references.h"

namespace sightline {

std::vector<std::string> presetNames();
bool isPreset(std::string_view name);

/// The text of a commented rule file that gives the same results as the preset.
std::string startingFile(const std::string& preset);

/// A preset by name, or a rule file by its path from `folder`. It, and all that it names, must be among `references`.
Rules loadRules(const std::string& presetOrFile, const Path& folder = {}, const References& references = {});

/// Rules from text that came inside another file, and so may extend presets only. `place` names it in errors.
Rules parseRules(std::string_view toml, const std::string& place);

/// Applies one `key=value`. Errors begin with `flag` and the setting, unless `flag` is empty.
void applySetting(Rules& rules, std::string_view setting, std::string_view flag = "--set");

} // namespace sightline
