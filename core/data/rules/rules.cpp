#include "core/data/rules/rules.h"

namespace sightline {

double Rules::longestInterval() const
{
    double longest = std::ranges::max(spotting.intervals, {}, &IntervalRow::seconds).seconds;
    for (const auto& entry : studio.senses)
        longest = std::max(longest, entry.second.interval);
    return longest;
}

double Rules::longestAfterglow() const
{
    double longest = spotting.linger;
    for (const auto& entry : studio.senses)
        longest = std::max(longest, entry.second.linger.value_or(0));
    return longest + spotting.fade;
}

} // namespace sightline
