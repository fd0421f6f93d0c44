#include "app/workbench/session/tracing.h"

#include <bit>

namespace sightline {

void Tracing::follow(
    const std::shared_ptr<const Execution>& a, const std::shared_ptr<const Execution>& b, TraceRequest wanted)
{
    constexpr unsigned kMostInView = 2000;
    const auto [first, last] = wanted.range;
    wanted.stride = static_cast<Tick>(std::bit_ceil(static_cast<unsigned>(last - first) / kMostInView + 1));
    const bool same = a == m_sides[0] && wanted.isAboutSame(m_asked);
    if (same && b == m_sides[1] && wanted.stride >= m_asked.stride && first >= m_asked.range.first
        && last <= m_asked.range.last)
        return;
    // The names of figures belong to the rules, so none may outlive its side.
    if (!same)
        m_traced = {};
    m_traced.pairUnderB.resize(b == m_sides[1] ? m_traced.pairUnderB.size() : 0);
    m_sides = {a, b};
    wanted.range = {std::max(0, first - (last - first) / 2), std::min(a->match().end, last + (last - first))};
    m_asked = wanted;
    m_worker.cancel();
    if (wanted.observer == kNoUnit && wanted.gunner == kNoUnit)
        return;
    m_worker.submit([this, a, b, wanted](const Progress& progress) -> std::function<void()> {
        const auto valuesUnder = [&](const Execution* side) {
            return side != nullptr && wanted.observer != kNoUnit
                ? pairValuesOver(*side, wanted.observer, wanted.target, wanted.range, wanted.stride, progress)
                : std::vector<PairValues>{};
        };
        const auto traced = std::make_shared<Traced>(Traced{wanted, valuesUnder(a.get()), valuesUnder(b.get()), {}});
        if (wanted.gunner != kNoUnit)
            traced->gun = gunValuesOver(*a, wanted.gunner, wanted.range, wanted.stride, progress);
        return [this, traced] {
            m_traced = std::move(*traced);
            Q_EMIT changed();
        };
    });
}

} // namespace sightline
