#include "core/tools/audit/witnesses.h"

#include "core/tools/audit/matching.h"
#include "core/tools/explain/explain.h"

namespace sightline {

bool Witness::holdsAfter(const std::function<void(Trial&)>& change) const
{
    for (Trial trial : checks) {
        change(trial);
        if (const Outcome outcome = trial.outcome();
            outcome == Outcome::Passed || (serverSaw && outcome == Outcome::Unknown))
            return serverSaw;
    }
    return !serverSaw;
}

double Witnesses::failingAmong(const std::vector<Witness>& witnesses, const std::function<void(Trial&)>& change)
{
    return static_cast<double>(
        std::ranges::count_if(witnesses, [&](const Witness& witness) { return !witness.holdsAfter(change); }));
}

Witnesses::Witnesses(const Execution& audited, const Audit& findings, std::size_t mostDisputed)
    : m_audited(audited)
{
    const Match& match = audited.match();
    std::vector<Moment> disputed;
    std::vector<Moment> agreed;
    for (const std::vector<Finding>* list : {&findings.claims, &findings.unclaimed}) {
        for (const Finding& finding : *list) {
            const ClaimKind means = finding.claim ? match.claims[*finding.claim].means : ClaimKind::Team;
            // Where every check is claimed, what teams learn says nothing more.
            if (finding.status == ClaimStatus::Unknown || means > ClaimKind::Team
                || (means == ClaimKind::Team && match.info.allChecks))
                continue;
            if (finding.status != ClaimStatus::Agrees)
                disputed.push_back(disputeBehind(finding));
            if (finding.status != ClaimStatus::Agrees || !finding.isTransition || !finding.question)
                continue;
            const auto [tick, observer, target] = *finding.question;
            agreed.push_back({*finding.question, finding.spotted});
            const auto before = audited.timeline().standing(observer, target, tick - 1);
            if (before && (means == ClaimKind::Team || match.info.allChecks))
                agreed.push_back({{before->tick, observer, target}, !finding.spotted});
        }
    }
    const auto take
        = [&](const std::vector<Moment>& moments, std::size_t most, bool holding, std::vector<Witness>& taken) {
              const std::size_t count = std::min(most, moments.size());
              for (std::size_t index = 0; index < count; ++index) {
                  Witness witness = witnessOf(moments[index * moments.size() / count]);
                  if (!witness.checks.empty() && witness.holdsAfter([](Trial&) { }) == holding)
                      taken.push_back(std::move(witness));
              }
          };
    take(disputed, mostDisputed, false, m_disputed);
    take(agreed, m_disputed.empty() ? 0 : 3 * mostDisputed, true, m_agreed);
}

Witnesses::Moment Witnesses::disputeBehind(const Finding& finding) const
{
    if (finding.team == kNoTeam || (!finding.claim && finding.spotted))
        return {finding.question.value_or(Question{finding.tick, kNoUnit, finding.target}),
            finding.claim && finding.spotted};
    const bool shown = isShown(claimedViewAt(m_audited, finding.team, finding.target, finding.tick));
    Tick tick
        = finding.spotted ? finding.tick : finding.tick - afterglowOf(m_audited) - (finding.claim && !shown ? 1 : 0);
    // We were there first, so it is our spot that is in dispute.
    while (finding.spotted && shown && tick > 0
        && isShown(claimedViewAt(m_audited, finding.team, finding.target, tick - 1)))
        --tick;
    return {{std::clamp(tick, 0, m_audited.match().end), kNoUnit, finding.target}, !shown, finding.team};
}

const TickState& Witnesses::stateAt(Tick tick)
{
    const auto [entry, fresh] = m_states.try_emplace(tick);
    if (fresh)
        m_audited.sweep(tick, tick, [&state = entry->second](const TickState& now) { state = now; });
    return entry->second;
}

Witness Witnesses::witnessOf(const Moment& moment)
{
    constexpr std::size_t kMostMembers = 3;
    const auto [tick, observer, target] = moment.question;
    std::multimap<std::pair<int, double>, UnitIndex> nearest;
    if (observer != kNoUnit)
        nearest.emplace(std::pair(0, 0.0), observer);
    for (const UnitIndex member :
        moment.team != kNoTeam ? m_audited.teamsAt(tick).lookersFor(moment.team, target) : std::vector<UnitIndex>{}) {
        if (auto examination = examineAt(m_audited, stateAt(tick), member, target)) {
            // A spot begins with a check that falls on its very tick.
            const auto standing = m_audited.timeline().standing(member, target, tick);
            examination->shortfall.first -= moment.serverSaw && standing && standing->tick == tick ? 100 : 0;
            nearest.emplace(examination->shortfall, member);
        }
    }
    Witness witness{{}, moment.serverSaw};
    for (const auto& [shortfall, member] : nearest) {
        if (witness.checks.size() == kMostMembers)
            break;
        const auto standing = observer == kNoUnit ? m_audited.timeline().standing(member, target, tick) : std::nullopt;
        const TickState& now = stateAt(standing ? standing->tick : tick);
        const SightSystem& sight = m_audited.sightOf(now.stats(m_audited.context(), member));
        if (now.unitStates[member].canCheck() && now.unitStates[target].canBeChecked() && !sight.traits().remembers)
            witness.checks.emplace_back(
                sight, m_audited.context(), now, member, target, m_audited.timeline().turnAt(member, target, now.tick));
    }
    return witness;
}

} // namespace sightline
