#pragma once

#include "core/tools/generate/director.h"
#include "core/tools/generate/generator.h"

namespace sightline {

/// A depot at night: huts between lamp-lit lanes. Guards act on their meters alone. Intruders creep from hut to hut,
/// and run when a guard comes for them.
class RaidDirector : public Director {
public:
    RaidDirector(Field& field, const GenerateOptions& options);

    Errand nextErrand(Bot& bot, Field& field) override;
    void play(Bot& bot, Field& field) override;

private:
    void layOutDepot(Field& field, Random& random) const;
    void takeLevel(Field& field, const Map& map);
    Vec3 crossing(int east, int north) const;
    Vec3 crossingNear(const Vec3& place) const;
    void go(Bot& bot, Field& field, const Errand& errand) const;
    void guard(Bot& bot, Field& field);
    void intrude(Bot& bot, Field& field);

    int m_blocks; ///< Along each side.
    std::vector<Vec3> m_crossings; ///< On a user's level, the places that stand in for the lanes' crossings.
    std::map<UnitIndex, std::pair<Alert, Tick>> m_moods; ///< Each guard's highest state, and since when.
};

} // namespace sightline
