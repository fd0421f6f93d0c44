#include "core/world/knowledge/sense_log.h"

namespace sightline {

namespace {

Tick lastCheckOf(const SenseLog::Run& run, Tick through)
{
    return run.tick + (std::min(through, run.last) - run.tick) / run.step * run.step;
}

} // namespace

void SenseLog::add(Tick tick, const SenseCheck& check)
{
    std::vector<Run>& own = m_runs[(check.observer * m_units + check.target) * m_senses + check.sense];
    if (own.empty() || check.first || own.back().value != check.outcome
        || (own.back().last != own.back().tick && tick - own.back().last != own.back().step))
        return own.push_back({tick, tick, 1, check.outcome, check.first});
    own.back().step = tick - std::exchange(own.back().last, tick);
}

std::optional<Timed<Outcome>> SenseLog::latest(UnitIndex observer, UnitIndex target, std::size_t sense, Tick tick) const
{
    const auto own = runs(observer, target, sense);
    const auto after = std::ranges::upper_bound(own, tick, {}, &Run::tick);
    if (after == own.begin())
        return std::nullopt;
    return Timed<Outcome>{lastCheckOf(*(after - 1), tick), (after - 1)->value};
}

SenseMemory SenseLog::memoryBefore(UnitIndex observer, UnitIndex target, std::size_t sense, Tick tick) const
{
    const auto own = runs(observer, target, sense);
    const auto end = std::ranges::lower_bound(own, tick, {}, &Run::tick);
    SenseMemory memory;
    if (end == own.begin() || (end != own.end() && end->tick == tick && end->first))
        return memory;
    auto run = end - 1;
    while (!run->first && rankOf(run->value) == 0)
        --run;
    for (; run != end; ++run)
        memory.take(lastCheckOf(*run, tick - 1), run->value);
    return memory;
}

} // namespace sightline
