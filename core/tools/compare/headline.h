#pragma once

#include "core/tools/compare/comparison.h"
#include "core/tools/compare/measures.h"

namespace sightline {

/// How one measure moves from A to B, for all units or for one class.
struct MeasureShift {
    Metric metric = Metric::TimeSpotted;
    Group group;
    std::array<Sample, 2> sides;
    bool mayBeChance = false; ///< Its interval holds zero, or it rests on too few of a corpus's matches to have one.
};

/// What a comparison has found, in one sentence: the measure that moves most, and the rule behind most differences.
/// `caused` is how many of those each changed key causes. Where an edit causes more, it tells what that does in each
/// of the `matches`.
std::string headlineOf(std::span<const MeasureShift> shifts, std::size_t differences,
    std::map<std::string, std::size_t> caused, const EditEffects& edits = {}, std::size_t matches = 1);

std::string headlineOf(const Execution& a, const Execution& b, const Comparison& comparison);

/// "light tanks".
std::string_view pluralOf(UnitClass unitClass);

/// What B changes: "foliage.bush 0.3 → 0.1", or for many keys, its name and how many.
std::string editWords(const MatchContext& a, const MatchContext& b);

/// "exposes light tanks for 41 s more a match", of the class that it moves most; empty if it moves none.
std::string exposureWords(const EditEffect& effect, std::size_t matches);

} // namespace sightline
