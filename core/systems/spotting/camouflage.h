#pragma once

#include "core/world/units/unit_state.h"

namespace sightline {

/// The terms of own camouflage. Penalties are positive.
struct CamouflageTerms {
    double base = 0;
    double equipment = 0;
    double movement = 0;
    double firing = 0;
    double burning = 0;
    double designation = 0;
    double handicap = 0;
    bool zeroed = false; ///< A string's second shot has cost all of base and equipment.
};

CamouflageTerms camouflageTermsOf(const Actor& target, double base, const Rules& rules);
double ownCamouflage(const CamouflageTerms& terms, const CamouflageRules& rules);

/// The least and the most that a value can be, given what the recording lacks.
struct Range {
    double least = 0;
    double most = 0;
};

Range ownCamouflageRange(const Actor& target, const Rules& rules);

/// The movement penalty one tick later.
double nextMovementPenalty(
    double penalty, double speed, const UnitStats& stats, const MovementRules& rules, const Clock& clock);

} // namespace sightline
