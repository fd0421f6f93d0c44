#pragma once

#include "core/systems/system.h"
#include "core/world/words/phrases.h"

namespace sightline {

/// What a term is worked out from.
struct TermInputs {
    const UnitStats& stats;
    const Conduct& conduct;
    const Rules& rules;
    double base = 0; ///< The unit's figure, or a bound where the recording lacks it.
    double bonuses = 0; ///< For a penalty: all that there is to lose.
};

/// Where a term's value came from, in words.
struct TermSource {
    std::string words;
    std::string key; ///< The rule that gives it, which may be our guess.
    std::string value = {}; ///< In place of the number.
};

struct CamouflageTerm {
    std::string_view name; ///< In JSON, and among a server's terms.
    std::string_view label;
    int sign = -1; ///< Penalties are positive numbers with a sign of −1.
    double (*value)(const TermInputs&) = nullptr;
    TermSource (*source)(const Pairing&) = nullptr; ///< Null for the two that are listed item by item.
    OtherConduct without = {}; ///< How the target could have avoided it.
};

/// Whether a string's second shot has cost all of the bonuses.
inline bool isZeroed(const Conduct& conduct, const Rules& rules)
{
    return conduct.shotsInString > 1 && rules.firing.strings == ShotStrings::SecondZeroes;
}

double firingPenalty(const TermInputs& of);
TermSource firingSource(const Pairing& pair);

/// "on this tick" or "1.5 s ago".
std::string agoWords(Tick then, const Pairing& pair);

/// The terms of a target's own camouflage. The sum, the explanation, the audit and the flips all walk this table.
inline constexpr std::array kCamouflageTerms{
    CamouflageTerm{"base", "base", +1, [](const TermInputs& of) { return of.base; }},
    CamouflageTerm{"equipment", "equipment", +1,
        [](const TermInputs& of) { return (of.conduct.still ? of.stats.whenStill : of.stats.whenMoving).camouflage; }},
    CamouflageTerm{"movement", "movement", -1,
        [](const TermInputs& of) {
            return !of.stats.movingPenalty ? of.conduct.movementPenalty
                : of.conduct.still         ? 0
                                           : *of.stats.movingPenalty;
        },
        [](const Pairing& pair) {
            return TermSource{
                pair.target.state.still ? "has just stopped" : fmt::format("{:.1f} m/s", pair.target.state.speed),
                pair.target.stats.movingPenalty ? "" : "movement.penalty"};
        },
        {"standing still",
            [](UnitState& state) {
                state.still = true;
                state.movementPenalty = 0;
            }}},
    CamouflageTerm{"firing", "firing", -1,
        [](const TermInputs& of) { return of.conduct.firedRecently() ? firingPenalty(of) : 0; }, firingSource,
        {"holding fire", [](UnitState& state) { state.shotsInString = 0; }}},
    CamouflageTerm{"burning", "burning", -1,
        [](const TermInputs& of) { return of.conduct.burning ? of.rules.camouflage.burning : 0; },
        [](const Pairing&) { return TermSource{"on fire", "camouflage.burning"}; },
        {"not burning", [](UnitState& state) { state.burning = false; }}},
    CamouflageTerm{"designation", "designation", -1,
        [](const TermInputs& of) { return of.conduct.designatedBy != kNoUnit ? of.rules.camouflage.designation : 0; },
        [](const Pairing& pair) {
            const UnitState& state = pair.target.state;
            return TermSource{
                fmt::format("by {}, {}", pair.context.label(state.designatedBy), agoWords(state.lastDesignation, pair)),
                "camouflage.designation"};
        },
        {"not designated", [](UnitState& state) { state.designatedBy = kNoUnit; }}},
    CamouflageTerm{"handicap", "AI handicap", -1, [](const TermInputs& of) { return of.stats.handicap.camouflage; },
        [](const Pairing& pair) {
            const std::string difficulty(nameOf(*pair.context.match->info.difficulty));
            return TermSource{difficulty, "pve." + difficulty + ".camouflage"};
        }},
};

} // namespace sightline
