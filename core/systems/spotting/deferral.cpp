#include "core/systems/spotting/deferral.h"

#include "core/systems/spotting/spotting.h"

namespace sightline {
namespace {

bool isUndecided(const DueCheck& due)
{
    return due.verdict.outcome == Deferral::kUndecided.outcome && due.verdict.rays == 0;
}

bool mayBeUnknown(const Pairing& pair)
{
    return pair.mayBeOpen() || !pair.observer.stats.viewRange || !pair.target.stats.camo;
}

} // namespace

void Deferral::Hold::drop(UnitIndex observer)
{
    const auto found = std::ranges::find(observers, observer);
    if (found == observers.end())
        return;
    std::swap(waiting[found - observers.begin()], waiting.back());
    *found = observers.back();
    waiting.pop_back();
    observers.pop_back();
}

void Deferral::Hold::handOver(const MatchContext& context, TickVerdicts& verdicts)
{
    for (holder = kNoUnit; holder == kNoUnit && !waiting.empty(); waiting.pop_back(), observers.pop_back()) {
        auto& [due, tick, observer, target, smoke] = waiting.back();
        due.verdict = verdictOf(
            {{context.statsOf(observer), observer}, {context.statsOf(target), target},
                {context.match->map, *context.world, *context.rules, smoke, tick}, context.match->info.mode, due.turn},
            due.distance);
        if (due.verdict.outcome == Outcome::Passed)
            holder = verdicts.overdue.emplace_back(due).observer;
    }
}

void Deferral::advance(
    const SightSystem& system, const TickState& now, const MatchContext& context, TickVerdicts& verdicts)
{
    const std::size_t teams = now.teams->count();
    m_holds.resize(now.unitStates.size() * teams);
    // Any pass may be about to be void, or to be shared with another team.
    for (Hold& hold : now.presenceChanged ? std::span(m_holds) : std::span<Hold>{}) {
        while (hold.holder != kNoUnit)
            hold.handOver(context, verdicts);
    }

    const auto holdOn
        = [&](const DueCheck& due) -> Hold& { return m_holds[due.target * teams + now.teams->ofUnit[due.observer]]; };
    const auto pairOf
        = [&](const DueCheck& due) { return Pairing::of(context, now, due.observer, due.target, due.turn); };
    const auto passes = [&](DueCheck& due) {
        if (isUndecided(due))
            due.verdict = checkedVerdict(system, pairOf(due), due.distance);
        return due.verdict.outcome == Outcome::Passed;
    };
    // Holders first. One that takes over may have a check on this tick too.
    for (bool handedOver = true; std::exchange(handedOver, false);) {
        for (DueCheck& due : verdicts.checks) {
            if (Hold& hold = holdOn(due); hold.holder == due.observer && !passes(due)) {
                hold.handOver(context, verdicts);
                handedOver = true;
            }
        }
    }
    for (DueCheck& due : verdicts.checks) {
        Hold& hold = holdOn(due);
        hold.drop(due.observer);
        if (hold.holder != kNoUnit && isUndecided(due) && !hold.hadUnknown && !mayBeUnknown(pairOf(due))) {
            due.verdict = {};
            hold.observers.push_back(due.observer);
            hold.waiting.push_back(
                {due, now.tick, now.unitStates[due.observer], now.unitStates[due.target], now.smoke});
        } else if (passes(due) && (hold.holder == kNoUnit || due.verdict.rays == 0)) {
            hold.holder = due.observer; // One who needs no ray holds it for nothing.
        }
        hold.hadUnknown = hold.hadUnknown || due.verdict.outcome == Outcome::Unknown;
    }
}

} // namespace sightline
