#include "core/engine/ledger.h"

#include "core/rules/diff.h"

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

Ledger::Ledger(const Stage& stage)
    : m_stage(stage)
    , m_latest(stage.unitCount())
    , m_presence(stage.unitCount(), Presence::NotYet)
{
}

const Condition* Ledger::keep(const Moment& moment, UnitIndex unit)
{
    if (m_latest[unit] == nullptr || *m_latest[unit] != moment.conditions[unit])
        m_latest[unit] = &m_conditions.emplace_back(moment.conditions[unit]);
    return m_latest[unit];
}

bool Ledger::add(const Moment& moment)
{
    if (m_smoke.empty() || m_smoke.back() != moment.smoke)
        m_smoke.push_back(moment.smoke);
    const GunNews& news = moment.gunNews;
    const bool quiet = news.fired.empty() && news.shots.empty() && news.landings.empty() && news.notices.empty();
    KeptTick& tick = m_ticks.emplace_back(KeptTick{
        m_checks.size(), moment.checks.size(), &m_smoke.back(), quiet ? nullptr : &m_gunNews.emplace_back(news)});
    for (UnitIndex unit = 0; unit < m_presence.size(); ++unit) {
        if (std::exchange(m_presence[unit], moment.conditions[unit].presence) != moment.conditions[unit].presence)
            tick.changes.emplace_back(unit, moment.conditions[unit].presence);
    }
    for (const DueCheck& due : moment.checks)
        m_checks.push_back({due, keep(moment, due.observer), keep(moment, due.target)});

    constexpr std::size_t kBudgetBytes = std::size_t{256} << 20;
    return m_checks.size() * sizeof(KeptCheck) + m_conditions.size() * sizeof(Condition)
        + m_ticks.size() * sizeof(KeptTick)
        < kBudgetBytes;
}

bool Ledger::serves(const Stage& stage) const
{
    return stage.world == m_stage.world && stage.reach == m_stage.reach
        && std::ranges::all_of(changesBetween(*m_stage.rules, *stage.rules),
            [&](const RuleChange& change) { return leavesTheCourseAlone(change.key, *stage.rules); });
}

std::vector<Verdict> Ledger::verdictsUnder(const Stage& stage) const
{
    FoliageRules foliage = stage.rules->foliage;
    foliage.cap = m_stage.rules->foliage.cap; // It applies after the sum.
    const bool sameFoliage = foliage == m_stage.rules->foliage;
    std::vector<Verdict> verdicts(m_checks.size());
    tbb::parallel_for(std::size_t{0}, m_ticks.size(), [&](std::size_t tick) {
        const KeptTick& kept = m_ticks[tick];
        const Surroundings around{stage.match->map, *stage.world, *stage.rules, *kept.smoke, static_cast<Tick>(tick)};
        for (std::size_t index = kept.firstCheck; index < kept.firstCheck + kept.checks; ++index) {
            const auto& [due, observer, target] = m_checks[index];
            verdicts[index]
                = verdictOf({{stage.profiles[due.observer], *observer}, {stage.profiles[due.target], *target}, around,
                                stage.match->info.mode, due.turn},
                    due.verdict, sameFoliage);
        }
    });
    return verdicts;
}

void Ledger::replay(const Stage& stage, const std::function<void(Moment&)>& visit) const
{
    const std::vector<Verdict> verdicts = verdictsUnder(stage);
    Moment moment;
    moment.conditions.resize(stage.unitCount());
    for (const KeptTick& kept : m_ticks) {
        for (const auto& [unit, presence] : kept.changes)
            moment.conditions[unit].presence = presence;
        moment.gunNews = kept.gunNews != nullptr ? *kept.gunNews : GunNews{};
        moment.checks.clear();
        for (std::size_t index = kept.firstCheck; index < kept.firstCheck + kept.checks; ++index) {
            const auto& [due, observer, target] = m_checks[index];
            moment.checks.push_back({due.observer, due.target, due.turn, verdicts[index]});
            if (verdicts[index].outcome == Outcome::Passed) {
                moment.conditions[due.observer].pose.position = observer->pose.position;
                moment.conditions[due.target].pose.position = target->pose.position;
            }
        }
        visit(moment);
        ++moment.tick;
    }
}

} // namespace sightline
