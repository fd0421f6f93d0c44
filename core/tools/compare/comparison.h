#pragma once

#include "core/data/rules/diff.h"
#include "core/tools/compare/signals.h"
#include "core/tools/explain/explain.h"

namespace sightline {

/// Side B as a user names it.
struct Against {
    std::string rules; ///< A preset or a file; empty for A's rules.
    std::vector<std::string> settings;

    bool given() const { return !rules.empty() || !settings.empty(); }
    Rules appliedTo(const Rules& a) const;
    friend bool operator==(const Against&, const Against&) = default;
};

/// The same match and world under other rules. Checks always fall when the rules say, never when the server made them:
/// the server's times belong to its own rules. Figures that were typical of the old rules become typical of the new.
MatchContext contextUnder(const MatchContext& context, Rules rules);

struct RuleEffect {
    RuleChange change;
    std::size_t ran = 0; ///< Under A, or under B if that is more.
    std::size_t decided = 0; ///< A's checks whose verdict this change alone reverses.
    std::size_t differences = 0;
};

struct Comparison {
    std::vector<Difference> differences;
    std::vector<RuleEffect> rules;
};

/// The differences alone, which needs no further re-execution.
std::vector<Difference> differencesOf(const Execution& a, const Execution& b);

/// Also finds their causes, by re-executing with one key changed at a time.
Comparison compare(const Execution& a, const Execution& b, const RunOptions& options = {});

/// The check that best shows a difference. The observer is kNoUnit where none does.
Question questionOf(const Difference& difference, const Execution& a, const Execution& b);

std::string differenceWords(const Difference& difference, const MatchContext& context);

} // namespace sightline
