#pragma once

#include "core/data/match/unit.h"
#include "core/foundation/math/random.h"

#include <map>

namespace sightline {

/// The index of a point of interest near `from`, other than the one it stands at. Each is as likely as the next,
/// so crowded places draw more traffic without being told to.
std::optional<std::size_t> pickInterest(std::span<const Vec3> interests, const Vec3& from, Random& random);

/// Decides, once for each meeting of two AI tanks, whether they fight.
class Encounters {
public:
    Encounters(std::uint64_t seed, double fightChance, int forgetAfter)
        : m_seed(seed)
        , m_fightChance(fightChance)
        , m_forgetAfter(forgetAfter)
    {
    }

    struct Meeting {
        bool fresh = false;
        bool fight = false;
    };

    /// The two are in contact on this tick. It is a new meeting if they have been out of contact for long enough.
    Meeting meet(UnitIndex first, UnitIndex second, int tick);

private:
    struct Memory {
        int lastContact = 0;
        bool fight = false;
    };

    std::uint64_t m_seed;
    double m_fightChance;
    int m_forgetAfter;
    std::map<std::pair<UnitIndex, UnitIndex>, Memory> m_memories;
};

} // namespace sightline
