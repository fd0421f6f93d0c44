#pragma once

#include "core/data/rules/keys.h"
#include "core/data/rules/rules.h"
#include "core/foundation/files.h"

namespace sightline {

/// One key with two values, each as a rule file spells it.
struct RuleChange {
    std::string key;
    std::string from;
    std::string to;
    Affects affects = Affects::Nothing;

    friend auto operator<=>(const RuleChange&, const RuleChange&) = default;
};

/// With room for all that only `other` has: equipment with no effect, and modifiers and senses that are turned off.
/// They are not compiled anew.
Rules alignedWith(Rules rules, const Rules& other);

/// In the order of the manual, between the two as they are once aligned.
std::vector<RuleChange> changesBetween(const Rules& from, const Rules& to);

/// All that those changes affect.
Affects affectedBetween(const Rules& from, const Rules& to);

Rules withValue(Rules rules, std::string_view key, std::string_view value);

/// What the rules are an edit of: the preset that they began as, or what their file extends. For rules out of a
/// recording it is the nearest preset.
std::string parentOf(const Rules& rules);

/// A rule file for that path, which extends the parent and holds only what differs from it. `remarks` are by key.
std::string overlayText(const Rules& rules, const Path& path, const std::map<std::string, std::string>& remarks = {});

/// Writes a rule file that extends the parent and holds only what differs from it. In a rule file that is already
/// there, only the values that differ are changed, so that its name, comments and order stay.
void saveOverlay(const Rules& rules, const Path& path);

} // namespace sightline
