#pragma once

#include "core/data/rules/diff.h"
#include "core/tools/compare/against.h"
#include "core/tools/compare/signals.h"
#include "core/tools/explain/explain.h"

namespace sightline {

struct RuleEffect {
    RuleChange change;
    std::size_t ran = 0; ///< Under A, or if never there, under B.
    std::size_t decided = 0; ///< A's checks whose verdict this change alone reverses.
    std::size_t differences = 0;
};

/// What one edit of the map or of a unit does.
struct EditEffect {
    std::string words;
    std::size_t differences = 0;
    std::map<UnitClass, std::int64_t> milliseconds = {}; ///< For which units are seen, B less A, in those differences.
};

using EditEffects = std::map<std::string, EditEffect>; ///< By key.

struct Comparison {
    std::vector<Difference> differences;
    std::vector<RuleEffect> rules;
    EditEffects edits = {};
    std::vector<std::string> warnings = {};
};

/// The differences alone, which needs no further re-execution.
std::vector<Difference> differencesOf(const Execution& a, const Execution& b);

/// Also finds their causes, by re-executing with one key or one edit at a time.
Comparison compare(const Execution& a, const Execution& b, const RunOptions& options = {});

/// The check that best shows a difference. The observer is kNoUnit where none does.
Question questionOf(const Difference& difference, const Execution& a, const Execution& b);

std::string differenceWords(const Difference& difference, const MatchContext& context);

} // namespace sightline
