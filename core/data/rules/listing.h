#pragma once

#include "core/data/rules/keys.h"

namespace sightline {

/// One rule as it is shown to people.
struct ListedRule {
    std::string key;
    std::string value; ///< As a rule file spells it.
    Standing standing = Standing::Custom;
    std::string unit; ///< Or the choices.
    std::string help;
    Measure measure;
    std::vector<std::string> choices;
};

std::vector<ListedRule> listRules(const Rules& rules);

/// A commented rule file that needs no other, and reads back as the same rules.
std::string printRules(const Rules& rules);

} // namespace sightline
