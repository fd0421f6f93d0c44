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
/// `caused` is how many of those each changed key causes.
std::string headlineOf(
    std::span<const MeasureShift> shifts, std::size_t differences, const std::map<std::string, std::size_t>& caused);

std::string headlineOf(const Execution& a, const Execution& b, const Comparison& comparison);

/// "light tanks".
std::string_view pluralOf(UnitClass unitClass);

/// What B changes: "foliage.bush 0.3 → 0.1", or for many keys, its name and how many.
std::string editWords(const Rules& a, const Rules& b);

} // namespace sightline
