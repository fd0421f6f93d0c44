#pragma once

#include "core/data/match/match.h"

namespace sightline {

/// What a recording, a bot or a live server supplies for one tick.
struct TickInputs {
    Tick tick = 0;
    std::span<const std::optional<Pose>> poses; ///< By unit; nothing while its position is unknown.
    std::span<const InputEvent> inputEvents;
    std::span<const Claim> claims;
    std::span<const UnitIndex> goneAbsent = {}; ///< On this tick, which a unit can do before it has had a pose.
    std::span<const UnitIndex> placedAnew = {}; ///< Their pose on this tick is the first since a `spawn`.
    /// The others have the pose of the tick before. Nothing if that is not known.
    std::optional<std::span<const UnitIndex>> moved = {};

    bool isEmpty() const { return inputEvents.empty() && claims.empty() && moved && moved->empty(); }
};

/// Reads a match's inputs tick after tick.
class InputReader {
public:
    explicit InputReader(const Match& match);

    /// A reader of the same match that starts on this tick.
    InputReader from(Tick first) const;

    /// Valid until the next call.
    TickInputs next();
    /// No tick before it has any input.
    Tick nextInput() const;
    /// No further than nextInput().
    void skipTo(Tick tick) { m_tick = tick; }

private:
    std::optional<Pose> poseOf(const Track& track, std::size_t count, Tick tick) const;

    void read(UnitIndex unit, Tick tick);

    const Match* m_match;
    std::vector<std::pair<Tick, Tick>> m_gaps;
    std::vector<UnitIndex> m_goneAbsent;
    std::vector<UnitIndex> m_placedAnew;
    std::vector<UnitIndex> m_moved;
    Tick m_tick = 0;
    std::span<const InputEvent> m_inputEvents; ///< From that tick on.
    std::span<const Claim> m_claims;
    std::vector<std::size_t> m_counts;
    std::vector<Tick> m_heldUntil; ///< The first tick on which a unit's pose may differ from the one that is read.
    std::vector<std::optional<Pose>> m_poses;
};

} // namespace sightline
