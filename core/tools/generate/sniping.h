#pragma once

#include "core/tools/generate/director.h"
#include "core/tools/generate/generator.h"

namespace sightline {

/// Snipers fire on a camp from perches round it, and move on when the countersnipers' fire comes close.
class SniperDirector : public Director {
public:
    SniperDirector(Field& field, const GenerateOptions& options);

    Errand nextErrand(Bot& bot, Field& field) override;
    void play(Bot& bot, Field& field) override;

private:
    void layOutValley(Field& field, std::uint64_t seed, Random& random);
    void takeLevel(Field& field, const Map& map);

    std::vector<Vec3> m_perches;
    Vec3 m_camp;
    std::function<Vec3(const Vec3&)> m_onGround; ///< The place to stand that is nearest to one so far from the camp.
};

} // namespace sightline
