#pragma once

#include "core/match/match.h"

namespace sightline {

/// What a recording, a bot or a live server supplies for one tick.
struct TickInputs {
    Tick tick = 0;
    std::span<const std::optional<Pose>> poses; ///< By unit; nothing while its position is unknown.
    std::span<const Happening> happenings;
    std::span<const Claim> claims;
};

/// Reads a match's inputs tick after tick.
class InputReader {
public:
    InputReader(const Match& match, Tick first);

    /// Valid until the next call.
    TickInputs next();

private:
    const Match& m_match;
    Tick m_tick;
    std::vector<std::size_t> m_counts;
    std::vector<std::optional<Pose>> m_poses;
};

} // namespace sightline
