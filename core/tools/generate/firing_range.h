#pragma once

#include "core/tools/generate/director.h"
#include "core/tools/generate/generator.h"

namespace sightline {

/// Lanes side by side, each with a gunner and a target. They take the drills in turn: a stale range, an override, and
/// tracking through smoke.
class RangeDirector : public Director {
public:
    RangeDirector(Field& field, const GenerateOptions& options);

    Errand nextErrand(Bot& bot, Field& field) override;
    void play(Bot& bot, Field& field) override;

private:
    UnitIndex m_lanes;
    std::vector<Vec3> m_markers; ///< For each lane, something nearer than its target to lase.
};

} // namespace sightline
