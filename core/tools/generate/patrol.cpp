#include "core/tools/generate/patrol.h"

namespace sightline {

std::optional<std::size_t> pickInterest(std::span<const Vec3> interests, const Vec3& from, Random& random)
{
    constexpr double kStandingAt = 35;
    constexpr double kNearby = 450;
    std::vector<std::size_t> near;
    for (std::size_t index = 0; index < interests.size(); ++index) {
        if (const double away = groundDistance(interests[index], from); away > kStandingAt && away <= kNearby)
            near.push_back(index);
    }
    return near.empty() ? std::nullopt : std::optional(random.oneOf(near));
}

Encounters::Meeting Encounters::meet(UnitIndex first, UnitIndex second, int tick)
{
    const auto [entry, strangers] = m_memories.try_emplace(std::minmax(first, second));
    Memory& memory = entry->second;
    const bool fresh = strangers || tick - memory.lastContact > m_forgetAfter;
    if (fresh)
        memory.fight = Random(m_seed, 'm', entry->first.first, entry->first.second, tick).chance(m_fightChance);
    memory.lastContact = tick;
    return {fresh, memory.fight};
}

} // namespace sightline
