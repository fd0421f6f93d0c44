#pragma once

#include "core/systems/evaluation.h"
#include "core/systems/explanation.h"

namespace sightline {

/// What a sense's rays found, under each thing that can be asked of them.
struct SenseRays {
    RayFigures certain;
    RayFigures possible; ///< Were every uncertain ray open.
    RayFigures butForSmoke;
};

/// Only as many as the sense's formulas need: they give the same for these figures as for the whole.
SenseRays castForVerdict(const CompiledSense& sense, Evaluation& values);

/// Every ray, traced alone and listed.
SenseRays castEveryRay(const CompiledSense& sense, const Pairing& pair, RayTable& table);

} // namespace sightline
