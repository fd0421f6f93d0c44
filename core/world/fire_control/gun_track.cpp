#include "core/world/fire_control/gun_track.h"

namespace sightline {

bool GunTrack::add(const GunTick& guns)
{
    constexpr std::size_t kBudgetBytes = std::size_t{128} << 20;
    const bool quiet = guns.fired.empty() && guns.thrown.empty() && guns.shots.empty() && guns.landings.empty()
        && guns.notices.empty();
    if (!quiet)
        m_events.push_back({guns.fired, guns.thrown, {}, guns.shots, guns.landings, guns.notices});
    m_turrets.insert(m_turrets.end(), guns.turrets.begin(), guns.turrets.end());
    m_ticks.push_back(
        {quiet ? 0 : static_cast<std::uint32_t>(m_events.size() - 1), static_cast<std::uint32_t>(m_turrets.size())});
    return m_ticks.size() * sizeof(Entry) + m_turrets.size() * sizeof(TurretAngles) < kBudgetBytes;
}

void GunTrack::readEvents(Tick tick, GunTick& guns) const
{
    if (tick == 0 || m_ticks[tick].events != m_ticks[tick - 1].events)
        guns = m_events[m_ticks[tick].events];
}

void GunTrack::read(Tick tick, GunTick& guns) const
{
    guns = m_events[m_ticks[tick].events];
    guns.turrets.assign(m_turrets.begin() + (tick == 0 ? 0 : m_ticks[tick - 1].turretsEnd),
        m_turrets.begin() + m_ticks[tick].turretsEnd);
}

} // namespace sightline
