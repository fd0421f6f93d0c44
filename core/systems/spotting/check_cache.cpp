#include "core/systems/spotting/check_cache.h"

#include "core/data/rules/diff.h"
#include "core/systems/spotting/schedule.h"
#include "core/systems/spotting/spotting.h"

#include <tbb/parallel_for.h>

namespace sightline {

CheckCache::CheckCache(const MatchContext& context, std::shared_ptr<const SightSystem> spotting)
    : m_spotting(std::move(spotting))
    , m_reach(listingReach(*context.match, *context.rules))
    , m_rules(context.rules)
    , m_doubted(context.doubts().touchPairs())
    , m_latest(context.unitCount())
    , m_presence(context.unitCount())
{
}

std::uint32_t CheckCache::keep(const TickState& now, UnitIndex unit)
{
    if (m_states[m_latest[unit]] != now.unitStates[unit]) {
        m_latest[unit] = static_cast<std::uint32_t>(m_states.size());
        m_states.push_back(now.unitStates[unit]);
    }
    return m_latest[unit];
}

bool CheckCache::add(const TickState& now, const TickVerdicts& verdicts)
{
    constexpr std::size_t kChecksPerPage = 8192;
    constexpr std::size_t kBudgetBytes = std::size_t{256} << 20;
    if (m_pages.empty() || m_pages.back().checks.size() + verdicts.checks.size() > kChecksPerPage)
        m_pages.emplace_back(Page{now.tick}).checks.reserve(kChecksPerPage);
    Page& page = m_pages.back();
    if (m_smoke.empty() || m_smoke.back() != now.smoke) {
        m_smoke.push_back(now.smoke);
        m_bytes += now.smoke.size() * sizeof(Smoke);
    }

    KeptTick& tick = page.ticks.emplace_back(KeptTick{page.checks.size(), verdicts.checks.size(), &m_smoke.back()});
    if (std::exchange(m_teams, now.teams.get()) != now.teams.get())
        tick.teams = now.teams;
    for (UnitIndex unit = 0; now.presenceChanged && unit < m_presence.size(); ++unit) {
        const std::pair presence(now.unitStates[unit].presence, now.unitStates[unit].stats);
        if (std::exchange(m_presence[unit], presence) != presence)
            tick.changes.emplace_back(unit, keep(now, unit));
    }
    for (const DueCheck& due : verdicts.checks) {
        const UnitState& observer = now.unitStates[due.observer];
        page.checks.push_back({due, now.unitStates[due.target], observer.stats, observer.still,
            !observer.pose.turret || !now.unitStates[due.target].pose.turret, keep(now, due.observer),
            keep(now, due.target)});
    }
    m_bytes += sizeof(KeptTick) + verdicts.checks.size() * sizeof(KeptCheck);
    return m_bytes + m_states.size() * sizeof(UnitState) < kBudgetBytes;
}

bool CheckCache::serves(const MatchContext& context, Affects changed) const
{
    return listingReach(*context.match, *context.rules) == m_reach
        && !overlap(changed, Affects::LaterTicks | Affects::Geometry | Affects::Obstacles | Affects::Presence);
}

FoliageChange CheckCache::foliageChangeUnder(const Rules& rules, Affects changed) const
{
    FoliageChange change;
    if (!overlap(changed, Affects::Foliage))
        return change;
    Rules otherwise = rules;
    otherwise.foliage.value = m_rules->foliage.value;
    if (overlap(affectedBetween(*m_rules, otherwise), Affects::Foliage))
        return {0, kInfinity};
    for (const FoliageKind kind : allOf<FoliageKind>()) {
        const double before = m_rules->foliage.value[kind];
        const double factor = rules.foliage.value[kind] == before ? 1 : rules.foliage.value[kind] / before;
        change = {std::min(change.least, factor), std::max(change.most, factor)};
    }
    return change;
}

RerunCache::Preparer CheckCache::preparer(const MatchContext& context, Affects changed) const
{
    if (context.rules->spotting.spotters != m_rules->spotting.spotters
        || overlap(changed, Affects::Geometry | Affects::Obstacles | Affects::Presence))
        return {};
    return [this, &context, change = foliageChangeUnder(*context.rules, changed)](
               const TickState& now, TickVerdicts& verdicts) { prepare(now, context, change, verdicts); };
}

void CheckCache::prepare(
    const TickState& now, const MatchContext& context, const FoliageChange& change, TickVerdicts& verdicts) const
{
    const Page& page = *(std::ranges::upper_bound(m_pages, now.tick, {}, &Page::first) - 1);
    const KeptTick& tick = page.ticks[now.tick - page.first];
    std::span kept = std::span(page.checks).subspan(tick.firstCheck, tick.checks);
    const auto pairOf = [](const DueCheck& due) { return std::pair(due.observer, due.target); };
    for (DueCheck& due : verdicts.checks) {
        // Under another schedule, only some checks fall as they did.
        while (!kept.empty() && pairOf(kept.front().due) < pairOf(due))
            kept = kept.subspan(1);
        const Pairing pair = Pairing::of(context, now, due.observer, due.target, due.turn);
        const bool known = !kept.empty() && pairOf(kept.front().due) == pairOf(due) && !kept.front().lacksTurret
            && !m_doubted && !context.doubts().touchPairs()
            && (m_rules->spotting.spotters != SpotterUse::Alternate || kept.front().due.turn == due.turn);
        if (known) {
            due.verdict = kept.front().due.verdict;
            if (carryOver(due.verdict, checkOf(pair), due.distance, change))
                continue;
        }
        due.verdict = checkedVerdict(*m_spotting, pair, due.distance);
    }
}

void CheckCache::decide(
    const Page& page, const MatchContext& context, const FoliageChange& change, std::vector<Verdict>& verdicts) const
{
    const Mode mode = context.match->info.mode;
    const bool doubted = m_doubted || context.doubts().touchPairs();
    verdicts.resize(page.checks.size());
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, page.ticks.size(), 16), [&](const auto& range) {
        UnitState looking;
        UnitState seen;
        const TickState nobodyElse;
        for (std::size_t tick = range.begin(); tick < range.end(); ++tick) {
            const KeptTick& kept = page.ticks[tick];
            const Surroundings around{
                context.match->map, *context.world, *context.rules, *kept.smoke, page.first + static_cast<Tick>(tick)};
            for (std::size_t index = kept.firstCheck; index < kept.firstCheck + kept.checks; ++index) {
                const KeptCheck& check = page.checks[index];
                const auto between = [&](const UnitState& observer, const UnitState& target) {
                    return Check{{context.statsOf(observer), observer}, {context.statsOf(target), target}, around, mode,
                        check.due.turn};
                };
                if (check.lacksTurret || doubted) {
                    const Check whole = between(m_states[check.observer], m_states[check.target]);
                    verdicts[index] = checkedVerdict(*m_spotting,
                        {context, nobodyElse, check.due.observer, check.due.target, whole.observer, whole.target,
                            around, check.due.turn},
                        check.due.distance);
                    continue;
                }
                looking.stats = check.observerStats;
                looking.still = check.observerStill;
                static_cast<Conduct&>(seen) = check.conduct;
                verdicts[index] = check.due.verdict;
                if (!carryOver(verdicts[index], between(looking, seen), check.due.distance, change))
                    verdicts[index]
                        = verdictOf(between(m_states[check.observer], m_states[check.target]), check.due.distance);
            }
        }
    });
}

void CheckCache::replay(const MatchContext& context, Affects changed,
    const std::function<void(TickState&, const TickVerdicts&)>& visit) const
{
    const FoliageChange change = foliageChangeUnder(*context.rules, changed);
    std::vector<Verdict> decided;
    TickVerdicts verdicts;
    TickState now;
    now.unitStates.resize(context.unitCount());
    for (const Page& page : m_pages) {
        decide(page, context, change, decided);
        for (const KeptTick& kept : page.ticks) {
            now.presenceChanged = !kept.changes.empty() || kept.teams;
            for (const auto& [unit, state] : kept.changes)
                now.unitStates[unit] = m_states[state];
            if (kept.teams)
                now.teams = kept.teams;
            verdicts.checks.clear();
            for (std::size_t index = kept.firstCheck; index < kept.firstCheck + kept.checks; ++index)
                verdicts.checks.emplace_back(page.checks[index].due).verdict = decided[index];
            visit(now, verdicts);
            ++now.tick;
        }
    }
}

} // namespace sightline
