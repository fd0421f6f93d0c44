#pragma once

#include "core/data/import/source.h"
#include "core/world/state/match_context.h"

namespace sightline {

/// Side B as a user names it.
struct Against {
    std::string rules; ///< A preset or a file; empty for A's rules.
    std::vector<std::string> settings; ///< Of rules and of units.
    std::vector<Path> maps = {}; ///< Laid over A's.
    std::vector<std::string> stats = {};

    bool given() const { return !rules.empty() || !settings.empty() || editsMatch(); }
    bool editsMatch() const;
    Rules appliedTo(const Rules& a) const;

    /// Those that B's maps place. A needs room for them.
    std::vector<Unit> placedUnits() const;

    /// As flags, each with its value.
    std::vector<std::pair<std::string, std::string>> flags() const;

    friend bool operator==(const Against&, const Against&) = default;
};

/// The same match and world under other rules. Checks always fall when the rules say, never when the server made them:
/// the server's times belong to its own rules. Figures that were typical of the old rules become typical of the new.
MatchContext contextUnder(const MatchContext& context, Rules rules);

/// A with B's maps and units, under A's rules. `source` is A's, and says how heightmaps and meshes are placed.
MatchContext editedAs(const Against& against, const MatchContext& a, const Source& source);

inline MatchContext sideB(const Against& against, const MatchContext& a, const Source& source)
{
    return contextUnder(editedAs(against, a, source), against.appliedTo(*a.rules));
}

/// What a user must know of B's edits before they trust a figure.
std::vector<std::string> warningsOf(const MatchContext& a, const MatchContext& b);

} // namespace sightline
