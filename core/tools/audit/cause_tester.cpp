#include "core/tools/audit/cause_tester.h"

#include "core/tools/audit/matching.h"

#include <set>

namespace sightline {

/// A cause can take out objects and smoke, add a wall against sight, or move claims. Guns meet only solids, unless they
/// lose a target that is out of sight.
static bool leavesGunsAlone(const Match& altered, const Match& match, const Rules& rules)
{
    const auto stopping = [&](const Match& one) {
        return std::ranges::count_if(one.map.solids, [&](const Solid& solid) {
            return rules.fcs.trackingBreaks || solid.blocks.has(Channel::Laser) || solid.blocks.has(Channel::Shell);
        });
    };
    return stopping(altered) == stopping(match)
        && (!rules.fcs.trackingBreaks || altered.inputEvents.size() == match.inputEvents.size());
}

CauseTester::CauseTester(const Execution& audited, const Audit& findings, RunOptions options)
    : m_audited(audited)
    , m_options(std::move(options))
    , m_score(scoreOf(audited))
    , m_findings(audited.match().claims.size())
{
    const MatchInfo& info = audited.match().info;
    m_score.surplus = std::min(m_score.surplus, findings.unclaimed.size());
    m_evidence = {m_score.surplus, info.allClaims || info.allChecks, !info.allClaims && !info.allChecks};
    for (const Finding& finding : findings.claims) {
        if (finding.status == ClaimStatus::Unknown)
            continue;
        m_findings[*finding.claim] = &finding;
        const bool nearEnough = finding.status == ClaimStatus::Timing
            && m_score.claims[*finding.claim] == ClaimFit::Right && audited.sight().traits().precision > 0;
        m_evidence.wrong += finding.status != ClaimStatus::Agrees && !nearEnough ? 1 : 0;
        m_evidence.onlySpots = m_evidence.onlySpots && finding.spotted;
    }
}

std::optional<Execution> CauseTester::execute(const Diagnosis& diagnosis)
{
    constexpr double kUsualRuns = 60;
    ++m_runs;
    const double done = m_runs / (m_runs + kUsualRuns);
    RunOptions options{m_options.threads, stageOf(m_options.progress, done, done)};
    const bool sameInputs = diagnosis.kind == DiagnosisKind::Key || diagnosis.kind == DiagnosisKind::Figure
        || diagnosis.kind == DiagnosisKind::Rules;
    if (sameInputs && !m_cached)
        m_cached.emplace(
            m_audited.context(), RunOptions{options.threads, options.progress, Purpose::Editing, true}, &m_audited);
    std::optional<Execution> run;
    try {
        const MatchContext context = contextAsDiagnosed(diagnosis, m_audited.context());
        options.onlyGuns = !sameInputs && leavesGunsAlone(*context.match, m_audited.match(), m_audited.rules());
        run.emplace(context, options, sameInputs ? &*m_cached : options.onlyGuns ? &m_audited : nullptr);
    } catch (const InputError&) {
        return std::nullopt; // Then the server did not run so either.
    }
    const double whole = static_cast<double>(m_audited.timeline().checkCount())
        + m_audited.match().end / 4.0 * m_audited.context().unitCount();
    m_work += run->reuse() == Execution::Reuse::Verdicts ? whole / 4 : whole;
    return run;
}

double CauseTester::misfitUnder(const Diagnosis& diagnosis)
{
    const std::optional<Execution> run = execute(diagnosis);
    return run ? scoreOf(*run).misfit : kInfinity;
}

void CauseTester::tally(Diagnosis& diagnosis)
{
    const std::optional<Execution> run = execute(diagnosis);
    if (!run)
        return;
    const Score score = scoreOf(*run);
    // Claims over one target within half a minute are mostly of one event.
    std::set<std::pair<UnitIndex, Tick>> disputes;
    for (std::size_t index = 0; index < m_findings.size(); ++index) {
        const Finding* finding = m_findings[index];
        if (finding != nullptr && finding->status != ClaimStatus::Agrees
            && score.claims[index] < m_score.claims[index]) {
            ++diagnosis.fixes;
            disputes.emplace(finding->target, finding->tick / m_audited.match().clock().ticks(30));
        }
        diagnosis.breaks
            += finding != nullptr && score.claims[index] == ClaimFit::Wrong && m_score.claims[index] != ClaimFit::Wrong
            ? 1
            : 0;
    }
    const std::size_t apart = std::max(score.surplus, m_score.surplus) - std::min(score.surplus, m_score.surplus);
    (score.surplus < m_score.surplus ? diagnosis.fixes : diagnosis.breaks) += apart;
    diagnosis.disputes += std::max(disputes.size(), score.surplus < m_score.surplus ? (apart + 1) / 2 : 0);
    // A clock changes nothing of ours, but moves every transition of the server's.
    diagnosis.changes += diagnosis.kind != DiagnosisKind::Clock ? stretchesChanged(m_audited, *run)
                                                                : static_cast<double>(transitionsOf(m_audited).size())
            * std::min(1.0, std::abs(std::get<double>(diagnosis.value)) / 5);
}

} // namespace sightline
