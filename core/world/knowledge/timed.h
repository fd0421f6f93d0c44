#pragma once

#include "core/data/match/clock.h"

#include <algorithm>
#include <span>

namespace sightline {

/// A value that holds from a tick on, or that a check had on that tick.
template <class Value>
struct Timed {
    Tick tick = 0;
    Value value{};
};

/// The last entry at or before `tick`, if any.
template <class Value>
const Timed<Value>* latestOf(std::span<const Timed<Value>> entries, Tick tick)
{
    const auto after = std::ranges::upper_bound(entries, tick, {}, &Timed<Value>::tick);
    return after == entries.begin() ? nullptr : &*(after - 1);
}

} // namespace sightline
