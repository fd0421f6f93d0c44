#include "core/systems/spotting/check_cache.h"

#include "core/data/rules/diff.h"

#include <tbb/parallel_for.h>

namespace sightline {
namespace {

/// Whether a rule is read only by checks and by what follows from them. One that is not listed counts as steering.
bool leavesTheCourseAlone(std::string_view key, const Rules& rules)
{
    constexpr std::array kStarts{"spotting.proximity", "spotting.distance", "spotting.max_distance",
        "spotting.highest_view_range", "spotting.cone_", "spotting.linger", "spotting.fade", "foliage.", "camouflage.",
        "firing.", "indicator.", "pve."};
    constexpr std::array kClassEnds{"camouflage", "view_range", "_penalty", "typical_camo"};
    if (key == "camouflage.designation_time" || key == "firing.window")
        return false;
    if (key.starts_with("equipment."))
        return !rules.fcs.trackingBreaks;
    if (key.starts_with("class."))
        return std::ranges::any_of(kClassEnds, [&](const char* end) { return key.ends_with(end); });
    return std::ranges::any_of(kStarts, [&](const char* start) { return key.starts_with(start); });
}

} // namespace

CheckCache::CheckCache(const MatchContext& context)
    : m_context(context)
    , m_latest(context.unitCount())
    , m_presence(context.unitCount(), Presence::NotYet)
{
}

const UnitState* CheckCache::keep(const TickState& moment, UnitIndex unit)
{
    if (m_latest[unit] == nullptr || *m_latest[unit] != moment.unitStates[unit])
        m_latest[unit] = &m_unitStates.emplace_back(moment.unitStates[unit]);
    return m_latest[unit];
}

bool CheckCache::add(const TickState& moment)
{
    constexpr std::size_t kChecksPerPage = 8192;
    if (m_pages.empty() || m_pages.back().checks.size() + moment.checks.size() > kChecksPerPage)
        m_pages.emplace_back(Page{moment.tick}).checks.reserve(kChecksPerPage);
    Page& page = m_pages.back();
    if (m_smoke.empty() || m_smoke.back() != moment.smoke)
        m_smoke.push_back(moment.smoke);
    const GunTick& news = moment.guns;
    const bool quiet = news.fired.empty() && news.shots.empty() && news.landings.empty() && news.notices.empty();
    KeptTick& tick = page.ticks.emplace_back(KeptTick{
        page.checks.size(), moment.checks.size(), &m_smoke.back(), quiet ? nullptr : &m_guns.emplace_back(news)});
    for (UnitIndex unit = 0; moment.presenceChanged && unit < m_presence.size(); ++unit) {
        if (std::exchange(m_presence[unit], moment.unitStates[unit].presence) != moment.unitStates[unit].presence)
            tick.changes.emplace_back(unit, moment.unitStates[unit].presence);
    }
    for (const DueCheck& due : moment.checks) {
        const UnitState& target = moment.unitStates[due.target];
        page.checks.push_back({due,
            {target.movementPenalty, target.shotsInString, moment.unitStates[due.observer].still, target.still,
                target.burning, target.designatedBy != kNoUnit},
            keep(moment, due.observer), keep(moment, due.target)});
    }
    constexpr std::size_t kBudgetBytes = std::size_t{256} << 20;
    m_bytes += sizeof(KeptTick) + moment.checks.size() * sizeof(KeptCheck);
    return m_bytes + m_unitStates.size() * sizeof(UnitState) < kBudgetBytes;
}

bool CheckCache::serves(const MatchContext& context) const
{
    return context.world == m_context.world && context.reach == m_context.reach
        && std::ranges::all_of(changesBetween(*m_context.rules, *context.rules),
            [&](const RuleChange& change) { return leavesTheCourseAlone(change.key, *context.rules); });
}

void CheckCache::decide(const Page& page, const MatchContext& context, std::vector<Verdict>& verdicts) const
{
    FoliageRules foliage = context.rules->foliage;
    foliage.cap = m_context.rules->foliage.cap; // It applies after the sum.
    const bool sameFoliage = foliage == m_context.rules->foliage;
    const Mode mode = context.match->info.mode;
    verdicts.resize(page.checks.size());
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, page.ticks.size(), 16), [&](const auto& range) {
        UnitState looking;
        UnitState seen;
        for (std::size_t tick = range.begin(); tick < range.end(); ++tick) {
            const KeptTick& kept = page.ticks[tick];
            const Surroundings around{
                context.match->map, *context.world, *context.rules, *kept.smoke, page.first + static_cast<Tick>(tick)};
            for (std::size_t index = kept.firstCheck; index < kept.firstCheck + kept.checks; ++index) {
                const KeptCheck& check = page.checks[index];
                const auto checkOf = [&](const UnitState& observer, const UnitState& target) {
                    return Check{{context.unitStats[check.due.observer], observer},
                        {context.unitStats[check.due.target], target}, around, mode, check.due.turn};
                };
                looking.still = check.footing.observerStill;
                seen.still = check.footing.still;
                seen.burning = check.footing.burning;
                seen.designatedBy = check.footing.designated ? check.due.observer : kNoUnit;
                seen.shotsInString = check.footing.shotsInString;
                seen.movementPenalty = check.footing.movementPenalty;
                verdicts[index] = check.due.verdict;
                if (!carryOver(verdicts[index], checkOf(looking, seen), check.due.distance, sameFoliage))
                    verdicts[index] = verdictOf(checkOf(*check.observer, *check.target), check.due.distance);
            }
        }
    });
}

void CheckCache::replay(const MatchContext& context, const std::function<void(TickState&)>& visit) const
{
    std::vector<Verdict> verdicts;
    TickState moment;
    moment.unitStates.resize(context.unitCount());
    for (const Page& page : m_pages) {
        decide(page, context, verdicts);
        for (const KeptTick& kept : page.ticks) {
            moment.presenceChanged = !kept.changes.empty();
            for (const auto& [unit, presence] : kept.changes)
                moment.unitStates[unit].presence = presence;
            moment.guns = kept.guns != nullptr ? *kept.guns : GunTick{};
            moment.checks.clear();
            for (std::size_t index = kept.firstCheck; index < kept.firstCheck + kept.checks; ++index)
                moment.checks.emplace_back(page.checks[index].due).verdict = verdicts[index];
            visit(moment);
            ++moment.tick;
        }
    }
}

} // namespace sightline
