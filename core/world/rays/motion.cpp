#include "core/world/rays/motion.h"

namespace sightline {

Motion::Motion(const Box& declared)
    : m_declared(declared)
{
}

void Motion::add(Tick tick, const Move& move)
{
    const Stop last = m_stops.empty() ? Stop{tick, m_declared.center} : m_stops.back();
    if (!m_stops.empty() && last.tick == tick)
        m_stops.pop_back();
    m_stops.push_back({tick, move.center.value_or(last.center),
        move.yaw ? turnBetween(bearingOf(m_declared.axes[1]), *move.yaw) : last.turn});
}

Box Motion::at(Tick tick) const
{
    const auto next = std::ranges::upper_bound(m_stops, tick, {}, &Stop::tick);
    if (next == m_stops.begin())
        return m_declared;
    Stop now = *(next - 1);
    if (next != m_stops.end()) {
        const double share = static_cast<double>(tick - now.tick) / (next->tick - now.tick);
        now = {tick, mix(now.center, next->center, share), now.turn + turnBetween(now.turn, next->turn) * share};
    }
    const Basis turn = basisOf({now.turn, 0, 0});
    return {now.center, {turn(m_declared.axes[0]), turn(m_declared.axes[1]), turn(m_declared.axes[2])}};
}

Bounds Motion::bounds() const
{
    const Vec3 half = m_declared.bounds().size() / 2;
    const Vec3 reach{length(flat(half)), length(flat(half)), half.z};
    Bounds all = m_declared.bounds();
    for (const Stop& stop : m_stops)
        all.add(Bounds{stop.center - reach, stop.center + reach});
    return all;
}

} // namespace sightline
