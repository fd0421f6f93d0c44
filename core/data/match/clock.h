#pragma once

#include "core/foundation/math/vec.h"

#include <cstdint>
#include <limits>
#include <optional>
#include <string>

namespace sightline {

using Tick = std::int32_t;

constexpr Tick kNever = std::numeric_limits<Tick>::max();

/// Seconds, `m:ss.s` or `h:mm:ss`.
std::optional<double> parseSeconds(std::string_view text);

/// Converts between a match's ticks and seconds.
struct Clock {
    double tickRate = 30;

    /// The nearest whole number of ticks, halves up.
    Tick ticks(double seconds) const { return static_cast<Tick>(std::floor(seconds * tickRate + 0.5 + kTolerance)); }
    double seconds(Tick tick) const { return tick / tickRate; }

    /// "1:01.43".
    std::string format(Tick tick) const;

    /// Reads seconds, `m:ss.s`, `h:mm:ss` or `#tick`.
    Tick parse(std::string_view text) const;
};

} // namespace sightline
