#pragma once

#include "core/world/knowledge/timeline.h"

namespace sightline {

/// A match that has been played to its end, as a system may read it.
class History {
public:
    virtual ~History() = default;

    virtual const MatchContext& context() const = 0;
    virtual const Timeline& timeline() const = 0;

    /// Visits each tick of a stretch, for the price of one seek. It casts no ray.
    virtual void sweep(Tick first, Tick last, const std::function<void(const TickState&)>& visit) const = 0;
};

} // namespace sightline
