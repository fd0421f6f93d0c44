#include "core/data/match/doubt.h"

#include <algorithm>

namespace sightline {

std::string_view lackWords(Doubted value)
{
    constexpr std::array<std::string_view, kCountOf<Doubted>> kWords{"records of the unit that can be trusted",
        "the way that it faced", "the tilt of its hull or gun", "the turret angle", "its speed",
        "the times of its shots", "the times at which it burnt", "the times at which it was designated",
        "the true figures and equipment", "the light", "the smoke", "a part of the map", "a map that fits",
        "the true shapes of plants", "members of the team", "some of the server's claims", "some expectations",
        "the value of a variable", "where it looked", "the sounds that it made", "tags"};
    return kWords[static_cast<std::size_t>(value)];
}

void addDoubt(Doubts& doubts, Doubt doubt)
{
    const auto same = std::ranges::find(doubts, doubt.cause, &Doubt::cause);
    if (same == doubts.end())
        return doubts.push_back(std::move(doubt));
    if (same->touches != doubt.touches)
        same->touches.insert(same->touches.end(), doubt.touches.begin(), doubt.touches.end());
}

Doubt storedDoubt(std::string kind, std::string cause, std::string cure, std::vector<Touch> touches)
{
    return {std::move(kind), std::move(cause), std::move(cure), std::move(touches), Severity::Warning, false};
}

} // namespace sightline
