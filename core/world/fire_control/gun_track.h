#pragma once

#include "core/world/fire_control/shot.h"

#include <deque>

namespace sightline {

/// What fire control did on each tick of a run. A run under rules that guns do not read takes it in place of working
/// the guns again.
class GunTrack {
public:
    /// Takes each tick in turn. Returns false once it has outgrown its budget.
    bool add(const GunTick& guns);

    /// Overwrites `guns`, and reuses its storage.
    void read(Tick tick, GunTick& guns) const;

    /// The same without the turrets, for a run that needs no poses. `guns` must be that of the tick before.
    void readEvents(Tick tick, GunTick& guns) const;

private:
    struct Entry {
        std::uint32_t events = 0; ///< The first are those of every quiet tick.
        std::uint32_t turretsEnd = 0;
    };

    std::vector<Entry> m_ticks;
    std::deque<GunTick> m_events{1};
    std::deque<TurretAngles> m_turrets;
};

} // namespace sightline
