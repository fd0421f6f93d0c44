#pragma once

#include "core/tools/json/match_json.h"

namespace sightline {

enum class Unfairness { TooShort, SkippedState, EarlyShot };
constexpr auto namesOf(Unfairness)
{
    return std::array{"too-short", "skipped-state", "early-shot"};
}

/// One guard over one enemy, from leaving idle until it is idle again or destroyed.
struct Encounter {
    UnitIndex guard = kNoUnit;
    UnitIndex target = kNoUnit;
    Tick from = 0;
    Tick until = kNever;
    std::vector<Timed<Alert>> states = {};
    std::optional<Tick> peak = {}; ///< When the meter was first full.
    UnitIndex toldBy = kNoUnit; ///< Whose bark began it.
    std::vector<Alert> skipped = {};
    std::vector<Tick> earlyShots = {};
    std::vector<Unfairness> flags = {};
    bool known = true; ///< False once the guard's state has been unknown. It then has no stretch and no flags.

    /// The stretched second.
    std::optional<Tick> stretch() const { return peak ? std::optional(*peak - from) : std::nullopt; }
};

/// In order of their start.
std::vector<Encounter> encountersOf(const Execution& execution);

std::string encounterWords(const Encounter& encounter, const MatchContext& context);
Json toJson(const Encounter& encounter, const MatchContext& context);

} // namespace sightline
