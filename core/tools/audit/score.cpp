#include "core/tools/audit/score.h"

#include "core/tools/audit/alerts.h"
#include "core/tools/audit/impacts.h"
#include "core/tools/audit/matching.h"
#include "core/tools/explain/explain.h"

namespace sightline {
namespace {

int sureness(Outcome outcome)
{
    return rankOf(outcome);
}

int sureness(Visibility visibility)
{
    return isShown(visibility) ? 2 : visibility == Visibility::Unknown ? 1 : 0;
}

/// Visits each stretch in which one certainly sees and the other certainly does not.
template <class Value>
void forEachOpposed(std::span<const Timed<Value>> one, std::span<const Timed<Value>> other, Tick end, const auto& visit)
{
    std::array<int, 2> states{};
    std::optional<Tick> since;
    while (!one.empty() || !other.empty()) {
        const Tick tick
            = std::min(one.empty() ? kNever : one.front().tick, other.empty() ? kNever : other.front().tick);
        for (std::size_t side = 0; auto* entries : {&one, &other}) {
            for (; !entries->empty() && entries->front().tick == tick; *entries = entries->subspan(1))
                states[side] = sureness(entries->front().value);
            ++side;
        }
        if (std::abs(states[0] - states[1]) == 2)
            since = since.value_or(tick);
        else if (since)
            visit(*std::exchange(since, std::nullopt), tick);
    }
    if (since)
        visit(*since, end);
}

class Scorer {
public:
    explicit Scorer(const Execution& execution)
        : m_execution(execution)
        , m_match(execution.match())
        , m_clock(m_match.clock())
        , m_score{std::vector(m_match.claims.size(), ClaimFit::Open)}
    {
    }

    Score run()
    {
        scoreChecks();
        scoreTeams();
        scoreAlertsAndImpacts();
        for (std::size_t index = 0; index < m_match.claims.size(); ++index) {
            if (m_score.claims[index] == ClaimFit::Wrong)
                charge(m_match.claims[index].target, m_match.claims[index].tick, 1);
        }
        return std::move(m_score);
    }

private:
    bool counts(const Claim& claim, ClaimKind kind) const
    {
        return claim.means == kind && claim.tick >= m_match.info.opensAt && claim.tick <= m_match.end;
    }

    void charge(UnitIndex target, Tick tick, double misfit)
    {
        m_score.misfit += misfit;
        m_score.heldOutMisfit += isHeldOut(target, tick, m_clock) ? misfit : 0;
    }

    static ClaimFit fitOf(Outcome outcome, const Claim& claim)
    {
        return outcome == Outcome::Unknown ? ClaimFit::Open
            : bearsOut(outcome, claim)     ? ClaimFit::Right
                                           : ClaimFit::Wrong;
    }

    void scoreChecks()
    {
        std::multimap<Tick, std::size_t> looks;
        for (std::size_t index = 0; index < m_match.claims.size(); ++index) {
            const Claim& claim = m_match.claims[index];
            if (!counts(claim, ClaimKind::Check)
                || m_execution.teamsAt(claim.tick).allied(claim.observer, claim.target))
                continue;
            if (const auto due = dueOutcomeFor(claim, m_execution)) {
                m_score.claims[index] = fitOf(*due, claim);
                continue;
            }
            looks.emplace(tickOf(claim, m_execution), index);
            for (const Tick slack = m_clock.ticks(claim.slack); const Tick side : {-1, 1}) {
                if (slack > 0)
                    looks.emplace(std::clamp(claim.tick + side * slack, 0, m_match.end), index);
            }
        }
        std::vector<bool> looked(m_match.claims.size());
        for (auto next = looks.begin(); next != looks.end();) {
            constexpr Tick kCheaperThanASeek = 64;
            Tick last = next->first;
            for (auto later = next; later != looks.end() && later->first <= last + kCheaperThanASeek; ++later)
                last = later->first;
            m_execution.sweep(next->first, last, [&](const TickState& now) {
                for (; next != looks.end() && next->first == now.tick; ++next) {
                    const Claim& claim = m_match.claims[next->second];
                    ClaimFit& fit = m_score.claims[next->second];
                    if (const auto outcome
                        = fit == ClaimFit::Right ? std::nullopt : outcomeAt(now, m_execution, claim)) {
                        fit = std::min(looked[next->second] ? fit : ClaimFit::Wrong, fitOf(*outcome, claim));
                        looked[next->second] = true;
                    }
                }
            });
        }
    }

    /// For a claim that no transition of ours answers.
    bool mayBeRight(const Claim& claim, TeamIndex team) const
    {
        const Tick slack = m_clock.ticks(claim.slack);
        const int before = sureness(claimedViewAt(m_execution, team, claim.target, claim.tick - slack - 1));
        const int after = sureness(claimedViewAt(m_execution, team, claim.target, claim.tick + slack));
        const int claimed = claim.spotted ? 2 : 0;
        return (before == 1 || after == 1) && before != claimed && after != 2 - claimed;
    }

    void scoreTeams()
    {
        const Timeline& timeline = m_execution.timeline();
        const std::vector<Transition> transitions = transitionsOf(m_execution);
        const auto answers = matchTeamClaims(m_execution, transitions, [&](const Claim& claim, const Transition& ours) {
            return m_clock.ticks(claim.slack) + m_execution.sight().traits().precision
                + (ours.afterUnknown ? m_clock.ticks(m_execution.rules().longestInterval()) : 0);
        });
        auto surplus = std::ranges::count_if(transitions, [&](const Transition& ours) {
            return ours.tick >= m_match.info.opensAt
                && timeline.visibilityAt(ours.team, ours.target, ours.tick - 1) != Visibility::Unknown;
        });
        std::map<std::pair<TeamIndex, UnitIndex>, std::vector<Timed<Visibility>>> theirs;
        for (std::size_t index = 0; index < m_match.claims.size(); ++index) {
            const Claim& claim = m_match.claims[index];
            const TeamIndex team
                = claim.means == ClaimKind::Team ? m_execution.context().findTeam(claim.team) : kNoTeam;
            if (team == kNoTeam)
                continue;
            theirs[{team, claim.target}].push_back({answers[index] ? transitions[*answers[index]].tick : claim.tick,
                claim.spotted ? Visibility::Spotted : Visibility::Hidden});
            if (!counts(claim, ClaimKind::Team))
                continue;
            m_score.claims[index] = answers[index] ? ClaimFit::Right
                : mayBeRight(claim, team)          ? ClaimFit::Open
                                                   : ClaimFit::Wrong;
            surplus -= m_score.claims[index] != ClaimFit::Open ? 1 : 0;
            if (m_score.claims[index] == ClaimFit::Wrong && !m_match.info.allClaims)
                chargeForDistance(claim, team, transitions);
        }
        if (!m_match.info.allClaims)
            return;
        std::vector<bool> answered(transitions.size());
        for (const std::optional<std::size_t>& answer : answers) {
            if (answer)
                answered[*answer] = true;
        }
        for (std::size_t index = 0; index < transitions.size(); ++index) {
            const Transition& ours = transitions[index];
            if (!ours.byDeath || answered[index])
                continue;
            surplus -= ours.tick >= m_match.info.opensAt ? 1 : 0;
            std::vector<Timed<Visibility>>& claimed = theirs[{ours.team, ours.target}];
            claimed.insert(std::ranges::upper_bound(claimed, ours.tick, {}, &Timed<Visibility>::tick),
                {ours.tick, Visibility::Hidden});
        }
        m_score.surplus = static_cast<std::size_t>(std::max<std::ptrdiff_t>(0, surplus));
        for (TeamIndex team = 0; team < m_execution.context().teamCount(); ++team) {
            for (UnitIndex target = 0; target < m_match.units.size(); ++target) {
                std::vector<Timed<Visibility>> ours;
                for (const auto& [tick, visibility] : timeline.visibility(team, target))
                    ours.push_back({tick, asClaimed(visibility, m_match)});
                chargeForStretches(target, std::span<const Timed<Visibility>>(ours), theirs[{team, target}]);
            }
        }
    }

    void chargeForDistance(const Claim& claim, TeamIndex team, const std::vector<Transition>& transitions)
    {
        const Tick reach = m_clock.ticks(10);
        Tick apart = reach;
        for (const Transition& ours : between(transitions, claim.tick - reach, claim.tick + reach)) {
            if (ours.team == team && ours.target == claim.target && ours.spotted == claim.spotted)
                apart = std::min(apart, std::abs(ours.tick - claim.tick));
        }
        charge(claim.target, claim.tick, static_cast<double>(apart) / reach);
    }

    /// By the root of their length, so that one long wait does not outweigh many short errors.
    void chargeForStretches(
        UnitIndex target, std::span<const Timed<Visibility>> ours, std::span<const Timed<Visibility>> theirs)
    {
        forEachOpposed(ours, theirs, m_match.end, [&](Tick from, Tick until) {
            if (until > std::max(from, m_match.info.opensAt))
                charge(target, from, std::sqrt(m_clock.seconds(until - from)));
        });
    }

    void scoreAlertsAndImpacts()
    {
        const std::vector<const Shot*> shots = matchImpactClaims(m_execution);
        for (std::size_t index = 0; index < m_match.claims.size(); ++index) {
            const Claim& claim = m_match.claims[index];
            if (counts(claim, ClaimKind::Impact))
                m_score.claims[index]
                    = landsAsClaimed(shots[index], claim, m_execution.context()) ? ClaimFit::Right : ClaimFit::Wrong;
            if (!counts(claim, ClaimKind::Alert))
                continue;
            const Tick apart = std::abs(alertTickFor(claim, m_execution).value_or(kNever) - claim.tick);
            m_score.claims[index] = apart <= m_clock.ticks(claim.slack) ? ClaimFit::Right : ClaimFit::Wrong;
            if (m_score.claims[index] == ClaimFit::Wrong)
                charge(claim.target, claim.tick, std::min(2.0, m_clock.seconds(apart)));
        }
    }

    const Execution& m_execution;
    const Match& m_match;
    const Clock& m_clock;
    Score m_score;
};

} // namespace

Score scoreOf(const Execution& execution)
{
    return Scorer(execution).run();
}

bool isHeldOut(UnitIndex target, Tick tick, const Clock& clock)
{
    return (target + static_cast<UnitIndex>(clock.seconds(tick) / 30)) % 4 == 3;
}

double stretchesChanged(const Execution& one, const Execution& other)
{
    const Match& match = one.match();
    double stretches = 0;
    const auto count
        = [&](Tick from, Tick until) { stretches += std::min(1.0, match.clock().seconds(until - from) / 5); };
    for (UnitIndex target = 0; target < match.units.size(); ++target) {
        for (TeamIndex team = 0; team < one.context().teamCount(); ++team)
            forEachOpposed(
                one.timeline().visibility(team, target), other.timeline().visibility(team, target), match.end, count);
        for (UnitIndex observer = 0; observer < match.units.size(); ++observer)
            forEachOpposed(
                one.timeline().checks(observer, target), other.timeline().checks(observer, target), match.end, count);
    }
    return stretches;
}

} // namespace sightline
