#pragma once

#include "core/tools/audit/audit.h"

namespace sightline {

/// The few numbers of ticks by which the disputed claims most often lag behind like changes of ours, the likeliest
/// first. `scheduled` is the match on the rules' own schedule.
std::vector<Tick> likelyClockOffsets(const Execution& scheduled, const Audit& findings);

/// The keys with the most votes, the most first.
template <class Key>
std::vector<Key> mostVoted(const std::map<Key, int>& votes, std::size_t count)
{
    std::vector<Key> keys;
    keys.reserve(votes.size());
    for (const auto& [key, number] : votes)
        keys.push_back(key);
    std::ranges::stable_sort(keys, std::greater{}, [&](const Key& key) { return votes.at(key); });
    keys.resize(std::min(count, keys.size()));
    return keys;
}

} // namespace sightline
