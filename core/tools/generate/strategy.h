#pragma once

#include "core/tools/generate/director.h"
#include "core/tools/generate/generator.h"

namespace sightline {

/// Two armies of tanks, infantry, aircraft, ships and submarines, mingled over hills and channels. The land grows with
/// their number, so that they are always as dense.
class StrategyDirector : public Director {
public:
    StrategyDirector(Field& field, const GenerateOptions& options);

    Errand nextErrand(Bot& bot, Field& field) override;
    void play(Bot& bot, Field& field) override;

private:
    void layOutLand(Field& field, std::uint64_t seed, Random& random) const;
    Vec3 anywhere(Random& random) const;
    bool suits(UnitClass unitClass, const Vec3& place, const Field& field) const;

    double m_side;
    Bounds m_area;
};

} // namespace sightline
