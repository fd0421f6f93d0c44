#include "core/tools/audit/judge.h"

#include "core/tools/audit/alerts.h"
#include "core/tools/audit/conclude.h"
#include "core/tools/audit/impacts.h"
#include "core/tools/audit/matching.h"
#include "core/tools/explain/exposure.h"
#include "core/tools/explain/what_if.h"
#include "core/world/sight/check_interval.h"

namespace sightline {
namespace {

/// The ticks round the claim in hand. Disputes come in crowds, and each would replay the same seconds.
class NearbyTicks {
public:
    explicit NearbyTicks(const Execution& execution)
        : m_execution(execution)
    {
    }

    /// Valid until the next call.
    std::span<const TickState> stretch(Tick first, Tick last)
    {
        constexpr std::size_t kMostKeptStates = 16'384;
        if (m_ticks.empty() || first < m_ticks.front().tick || last > m_ticks.back().tick) {
            // A second need in the same place says that more will follow.
            const bool again = !m_ticks.empty() && first >= m_ticks.front().tick && first <= m_ticks.back().tick + 1;
            const auto ahead = static_cast<Tick>(
                again ? std::min<std::size_t>(256, kMostKeptStates / m_execution.context().unitCount()) : 0);
            m_ticks.clear();
            m_execution.sweep(std::max(0, first - ahead / 8), std::min(m_execution.match().end, last + ahead),
                [&](const TickState& now) { m_ticks.push_back(now); });
        }
        return std::span(m_ticks).subspan(first - m_ticks.front().tick, last - first + 1);
    }

    const TickState& at(Tick tick) { return stretch(tick, tick).front(); }

private:
    const Execution& m_execution;
    std::vector<TickState> m_ticks;
};

class Judge {
public:
    explicit Judge(const Execution& execution)
        : m_execution(execution)
        , m_context(execution.context())
        , m_match(execution.match())
        , m_clock(m_match.clock())
        , m_transitions(transitionsOf(execution))
        , m_longestInterval(m_clock.ticks(execution.rules().longestInterval()))
        , m_hasSenses(!m_context.program().senses.empty())
        , m_afterglow(afterglowOf(execution))
    {
    }

    Audit run(const Progress& progress) const
    {
        const auto answers
            = matchTeamClaims(m_execution, m_transitions, [&](const Claim& claim, const Transition& ours) {
                  return intervalOf(checkBehind(ours)) + m_clock.ticks(claim.slack);
              });
        const std::vector<const Shot*> shots = matchImpactClaims(m_execution);
        const Doubt* unchecked = m_execution.sight().traits().unchecked;
        Audit result;
        std::vector<bool> claimed(m_transitions.size());
        std::map<std::pair<UnitIndex, UnitIndex>, bool> lastCheck;
        for (std::size_t index = 0; index < m_match.claims.size(); ++index) {
            report(progress, static_cast<double>(index) / static_cast<double>(m_match.claims.size()));
            const Claim& claim = m_match.claims[index];
            Finding finding{index, claim.tick, claim.target, m_context.findTeam(claim.team), claim.spotted};
            if (m_match.isRoutine(claim))
                finding.isTransition
                    = std::exchange(lastCheck[{claim.observer, claim.target}], claim.spotted) != claim.spotted;
            if (answers[index])
                claimed[*answers[index]] = true;
            if (claim.tick < m_match.info.opensAt || (m_match.info.opensAt > 0 && claim.tick > m_match.end))
                continue;
            if (claim.tick > m_match.end)
                concludeUnknown(finding, claim, m_context, {"the match after its end"});
            else if (claim.means == ClaimKind::Impact)
                judgeImpact(finding, claim, shots[index], m_execution);
            else
                judge(finding, claim, answers[index] ? &m_transitions[*answers[index]] : nullptr);
            if (const Doubt* doubt = misreadClaimsNear(claim.target, claim.tick);
                doubt != nullptr && finding.status != ClaimStatus::Agrees && finding.status != ClaimStatus::Unknown)
                concludeUnknown(finding, claim, m_context, {std::string(lackWords(Doubted::Claims))}, {*doubt});
            if (unchecked != nullptr
                && (finding.status == ClaimStatus::Disagrees || finding.status == ClaimStatus::Borderline))
                concludeUnknown(
                    finding, claim, m_context, {"rules that are checked against this version"}, {*unchecked});
            result.claims.push_back(std::move(finding));
        }
        for (std::size_t index = 0; index < m_transitions.size() && m_match.info.allClaims && unchecked == nullptr;
            ++index) {
            if (!claimed[index] && !m_transitions[index].byDeath && m_transitions[index].tick >= m_match.info.opensAt
                && !mayBeCutOff(m_transitions[index].tick)
                && misreadClaimsNear(m_transitions[index].target, m_transitions[index].tick) == nullptr)
                addUnclaimed(result, m_transitions[index]);
        }
        return result;
    }

private:
    Explanation explained(const Question& question) const
    {
        return explainBriefly(m_execution, question, m_nearby.at(question.tick));
    }

    const Doubt* misreadClaimsNear(UnitIndex target, Tick tick) const
    {
        return m_context.doubts().on(Doubted::Claims, target, tick - m_longestInterval, tick + m_longestInterval);
    }

    /// In a slice or a cut recording, what would have answered may lie just past the end.
    bool mayBeCutOff(Tick tick) const
    {
        return (m_match.info.opensAt > 0 || !m_match.info.complete) && tick + m_longestInterval > m_match.end;
    }

    /// The check that began a spot, or at which a target that became hidden was lost.
    Question checkBehind(const Transition& ours) const
    {
        const Timeline& timeline = m_execution.timeline();
        const auto* check
            = ours.observer == kNoUnit ? nullptr : latestOf(timeline.checks(ours.observer, ours.target), ours.tick);
        Tick tick = ours.tick;
        if (!ours.spotted && (check == nullptr || check->tick != tick || check->value != Outcome::Smoked)) {
            // Each sense can linger for a time of its own, and a glimpse fades sooner than a long look.
            tick = std::max(0, tick - m_afterglow);
            while ((m_hasSenses || m_execution.sight().traits().fades > 0) && tick < ours.tick
                && timeline.visibilityAt(ours.team, ours.target, tick) == Visibility::Spotted)
                ++tick;
        }
        return {tick, ours.observer, ours.target};
    }

    bool isOfEnemies(const Question& question) const
    {
        return question.observer != kNoUnit
            && !m_execution.teamsAt(question.tick).allied(question.observer, question.target);
    }

    Tick intervalOf(const Question& pair) const
    {
        const auto observer = pair.observer == kNoUnit ? std::nullopt : m_match.tracks[pair.observer].poseAt(pair.tick);
        const auto target = m_match.tracks[pair.target].poseAt(pair.tick);
        return observer && target && !m_hasSenses
            ? checkInterval(distance(observer->position, target->position), m_context.rules->spotting, m_clock)
            : m_longestInterval;
    }

    void conclude(Finding& finding, ClaimStatus status, std::string summary) const
    {
        finding.status = status;
        finding.summary = std::move(summary);
    }

    void judge(Finding& finding, const Claim& claim, const Transition* answer) const
    {
        if (claim.means == ClaimKind::Alert)
            return judgeAlert(finding, claim, m_execution);
        if (claim.means == ClaimKind::Check
                ? m_execution.teamsAt(claim.tick).allied(claim.observer, claim.target)
                : finding.team == kNoTeam || finding.team == m_execution.teamsAt(claim.tick).ofUnit[claim.target])
            return concludeUnknown(finding, claim, m_context, {"a rule for allies, who are never checked"});
        if (claim.means == ClaimKind::Check)
            return judgeCheck(finding, claim);
        if (answer == nullptr)
            return judgeUnansweredTeam(finding, claim);
        if (isOfEnemies(checkBehind(*answer)))
            finding.question = checkBehind(*answer);
        concludeTiming(finding, claim, m_context, answer->afterUnknown ? claim.tick : answer->tick);
    }

    void judgeCheck(Finding& finding, const Claim& claim) const
    {
        const Question question{tickOf(claim, m_execution), claim.observer, claim.target};
        finding.question = question;
        auto outcome = dueOutcomeFor(claim, m_execution);
        if (!outcome)
            outcome = outcomeAt(m_nearby.at(question.tick), m_execution, claim);
        if (bearsOut(outcome, claim)) {
            const bool assumed
                = m_match.units[claim.observer].assumes("viewRange") || m_match.units[claim.target].assumes("camo");
            return conclude(finding, ClaimStatus::Agrees,
                serverSays(claim, m_context)
                    + (assumed ? ", and so do we (assuming typical figures)." : ", and so do we."));
        }
        const Tick reach = intervalOf(question) + m_clock.ticks(claim.slack);
        std::optional<Tick> nearest;
        bool doubt = outcome.value_or(Outcome::Unknown) == Outcome::Unknown;
        const Tick first = std::max(0, claim.tick - reach);
        for (const TickState& moment :
            doubt ? std::span<const TickState>{} : m_nearby.stretch(first, std::min(m_match.end, claim.tick + reach))) {
            if (nearest && std::abs(moment.tick - claim.tick) >= std::abs(*nearest - claim.tick))
                break;
            const auto then = outcomeAt(moment, m_execution, claim);
            doubt = doubt || then == Outcome::Unknown;
            if (bearsOut(then, claim) && moment.tick != question.tick)
                nearest = moment.tick;
        }
        if (nearest)
            return concludeTiming(finding, claim, m_context, *nearest);
        judgeByCheck(finding, claim, explained(question), doubt);
    }

    /// What a recording made by a player's client, or figures that we assumed, could be wrong about.
    std::vector<std::string> guessesBehind(const Explanation& explanation) const
    {
        if (!explanation.examination || explanation.meter)
            return {};
        Trial trial(explanation, m_context);
        const Outcome outcome = trial.outcome();
        if (trial.observer.unit.assumes("viewRange"))
            trial.observer.unit.viewRange.reset();
        if (trial.target.unit.assumes("camo"))
            trial.target.unit.camo.reset();
        if (trial.outcome() != outcome)
            return {"the true figures, for which typical ones stand in"};
        if (m_match.info.recorder == kNoUnit || outcome == Outcome::Passed)
            return {};
        constexpr double kTallestVehicle = 3.6;
        for (Unit* unit : {&trial.observer.unit, &trial.target.unit})
            unit->dims.height = unit->dims.height.value_or(kTallestVehicle);
        return trial.outcome() != outcome ? std::vector<std::string>{"the units' true sizes"}
                                          : std::vector<std::string>{};
    }

    /// For a claim that we do not reach at any time near it. `doubt` says that something near it is unknown.
    void judgeByCheck(Finding& finding, const Claim& claim, const Explanation& explanation, bool doubt) const
    {
        const std::optional<Examination>& check = explanation.examination;
        const RayTable& rays = explanation.rays;
        finding.missing = explanation.spotted ? guessesBehind(explanation) : explanation.missing;
        if (doubt && finding.missing.empty())
            finding.missing = explanation.missing.empty()
                ? std::vector<std::string>{"positions or ground near that moment"}
                : explanation.missing;
        if (finding.missing.empty()) {
            const bool borderline = check && !explanation.systems.front()->traits().remembers
                && isBorderline(Trial(explanation, m_context));
            return conclude(finding, borderline ? ClaimStatus::Borderline : ClaimStatus::Disagrees,
                fmt::format("{}; we find otherwise{}. {}", serverSays(claim, m_context),
                    borderline ? ", but 5 cm would change that" : "", oursInstead(finding, claim, explanation)));
        }
        if (!explanation.spotted && !explanation.doubts.empty())
            return concludeUnknown(finding, claim, m_context, finding.missing, explanation.doubts);
        const bool inRange = claim.spotted && check && explanation.withinReach;
        std::string geometry;
        if (inRange && rays.count(Clearance::Open) > 0)
            geometry = fmt::format(", and the geometry agrees: {} of {} open at {}", rays.count(Clearance::Open),
                counted(rays.list.size(), "ray"), metres(check->distance));
        else if (inRange && rays.count(Clearance::Uncertain) > 0 && !m_match.map.empty())
            geometry
                = fmt::format(", and the geometry agrees as far as it is known: nothing known blocks {} of {} at {}",
                    rays.count(Clearance::Uncertain), counted(rays.list.size(), "ray"), metres(check->distance));
        conclude(finding, ClaimStatus::Unknown,
            fmt::format(
                "{}{}; to be sure, we lack {}.", serverSays(claim, m_context), geometry, listed(finding.missing)));
    }

    std::string oursInstead(const Finding& finding, const Claim& claim, const Explanation& explanation) const
    {
        if (claim.means != ClaimKind::Team
            || isShown(claimedViewAt(m_execution, finding.team, claim.target, claim.tick)) != claim.spotted)
            return explanation.summary;
        const auto before = [&](const Transition& ours) {
            return ours.team == finding.team && ours.target == claim.target && ours.tick <= claim.tick;
        };
        const auto last = std::find_if(m_transitions.rbegin(), m_transitions.rend(), before);
        return last == m_transitions.rend() ? "For us it had not been spotted."
                                            : fmt::format("For us it had been {} since {}.",
                                                  claim.spotted ? "visible" : "hidden", m_clock.format(last->tick));
    }

    /// Whether any member's check of the target is unknown in this stretch, or could not be made for want of a
    /// position.
    bool isInDoubt(TeamIndex team, UnitIndex target, Tick first, Tick last) const
    {
        const Timeline& timeline = m_execution.timeline();
        for (Tick tick = std::max(0, first); tick <= std::min(last, m_match.end); ++tick) {
            const auto unknown = [&](UnitIndex member) {
                const auto check = timeline.standing(member, target, tick);
                return check && check->value == Outcome::Unknown
                    && timeline.presenceAt(member, tick) == Presence::Active;
            };
            if (timeline.visibilityAt(team, target, tick) == Visibility::Unknown
                || unplacedMembers(m_execution, team, tick) > 0
                || std::ranges::any_of(m_execution.teamsAt(tick).lookersFor(team, target), unknown))
                return true;
        }
        return false;
    }

    /// The team's view at the first time in the stretch at which it is unknown, if a doubt is why.
    std::optional<Exposure> doubtedNear(TeamIndex team, UnitIndex target, Tick first, Tick last) const
    {
        for (Tick tick = std::max(0, first); tick <= std::min(last, m_match.end) && !m_context.doubts().all().empty();
            ++tick) {
            if (m_execution.timeline().visibilityAt(team, target, tick) != Visibility::Unknown)
                continue;
            const std::vector<Exposure> exposures = exposuresOf(m_execution, target, tick);
            const auto exposure = std::ranges::find(exposures, team, &Exposure::team);
            return exposure == exposures.end() || exposure->doubts.empty() ? std::nullopt : std::optional(*exposure);
        }
        return std::nullopt;
    }

    void judgeUnansweredTeam(Finding& finding, const Claim& claim) const
    {
        const Timeline& timeline = m_execution.timeline();
        const Tick reach = m_longestInterval + m_clock.ticks(claim.slack);
        const Tick decided = claim.spotted ? tickOf(claim, m_execution) : std::max(0, claim.tick - m_afterglow);
        const UnitIndex observer = likeliestObserver(m_execution, m_nearby.at(decided), finding.team, claim.target);
        // What is missing could only add sightings, so it cannot excuse a server for seeing less than we certainly do.
        const bool weSeeMore = isShown(claimedViewAt(m_execution, finding.team, claim.target,
                                   claim.spotted ? claim.tick - reach : claim.tick + reach))
            && isShown(claimedViewAt(m_execution, finding.team, claim.target, claim.tick));
        const bool doubt = mayBeCutOff(claim.tick)
            || (!weSeeMore && isInDoubt(finding.team, claim.target, decided - reach, claim.tick + reach));
        if (const auto exposure
            = doubt ? doubtedNear(finding.team, claim.target, decided - reach, claim.tick + reach) : std::nullopt) {
            finding.question = exposure->deciding ? std::optional(exposure->deciding->question) : std::nullopt;
            return concludeUnknown(finding, claim, m_context,
                exposure->deciding && !exposure->deciding->missing.empty()
                    ? exposure->deciding->missing
                    : std::vector<std::string>{"records that can be trusted"},
                exposure->doubts);
        }
        if (observer != kNoUnit) {
            finding.question = Question{decided, observer, claim.target};
            return judgeByCheck(finding, claim, explained(*finding.question), doubt);
        }
        if (doubt || timeline.presenceAt(claim.target, decided) == Presence::NotYet)
            return concludeUnknown(finding, claim, m_context, {"positions for that moment"});
        conclude(finding, ClaimStatus::Disagrees,
            serverSays(claim, m_context) + "; we find otherwise: the target, or all of that team, had been destroyed.");
    }

    void addUnclaimed(Audit& result, const Transition& ours) const
    {
        // A change that only brings our state back from unknown, or that something unknown may have spared, is no
        // dispute.
        const bool fromUnknown
            = m_execution.timeline().visibilityAt(ours.team, ours.target, ours.tick - 1) == Visibility::Unknown;
        if (fromUnknown
            || isInDoubt(ours.team, ours.target, ours.tick - m_afterglow - m_longestInterval, ours.tick - 1))
            return;
        Finding finding{{}, ours.tick, ours.target, ours.team, ours.spotted, ClaimStatus::Disagrees};
        finding.summary = fmt::format("We find that {} {} {}; the server does not say so.",
            teamWords(m_context, ours.team), ours.spotted ? "spotted" : "lost", m_context.label(ours.target));
        if (isOfEnemies(checkBehind(ours))) {
            finding.question = checkBehind(ours);
            const Explanation explanation = explained(*finding.question);
            if (!guessesBehind(explanation).empty())
                return;
            finding.summary += " " + explanation.summary;
        }
        result.unclaimed.push_back(std::move(finding));
    }

    const Execution& m_execution;
    const MatchContext& m_context;
    const Match& m_match;
    const Clock& m_clock;
    std::vector<Transition> m_transitions;
    Tick m_longestInterval;
    bool m_hasSenses;
    Tick m_afterglow;
    mutable NearbyTicks m_nearby{m_execution};
};

} // namespace

Audit judgeClaims(const Execution& execution, const Progress& progress)
{
    return Judge(execution).run(progress);
}

} // namespace sightline
