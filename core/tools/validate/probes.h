#pragma once

#include "core/tools/validate/inspection.h"
#include "core/world/rays/world.h"

namespace sightline {

enum class ProbeVerdict {
    Agrees, ///< Or would, a few centimetres to one side; or our map does not know.
    MissingHere, ///< The game's ray was blocked and ours is open.
    ExtraHere,
};

struct JudgedProbe {
    ProbeVerdict verdict = ProbeVerdict::Agrees;
    std::optional<Obstacle> blocker; ///< Ours.
};

JudgedProbe judge(const Probe& probe, const World& world);

void checkProbes(const Match& match, const World& world, Doubts& doubts);

} // namespace sightline
