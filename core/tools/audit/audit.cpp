#include "core/tools/audit/audit.h"

#include "core/tools/audit/diagnose.h"
#include "core/tools/audit/judge.h"

namespace sightline {
namespace {

/// Until the two sides agree about a target again, each further dispute over it follows from the first.
void foldKnockOns(Audit& result, const Match& match)
{
    std::vector<Finding*> findings;
    for (std::vector<Finding>* list : {&result.claims, &result.unclaimed}) {
        for (Finding& finding : *list)
            findings.push_back(&finding);
    }
    std::ranges::stable_sort(findings, {}, &Finding::tick);
    std::map<std::tuple<UnitIndex, TeamIndex, UnitIndex>, const Finding*> disputedSince;
    std::size_t disputes = 0;
    for (Finding* finding : findings) {
        const std::tuple subject(
            finding->target, finding->team, finding->claim ? match.claims[*finding->claim].observer : kNoUnit);
        const bool disputed = finding->status == ClaimStatus::Disagrees || finding->status == ClaimStatus::Borderline;
        if (!disputed) {
            disputedSince.erase(subject);
        } else if (const auto [first, fresh] = disputedSince.try_emplace(subject, finding); fresh) {
            finding->dispute = disputes++;
        } else {
            finding->dispute = first->second->dispute;
            finding->followsFrom = first->second->tick;
        }
    }
}

} // namespace

std::string Agreement::words() const
{
    return judged == 0 ? "unknown" : fmt::format("{:.4g} %", std::floor(*share() * 1000) / 10);
}

Agreement Audit::agreementAmong(const std::function<bool(const Finding&)>& wanted) const
{
    Agreement total{0, static_cast<std::size_t>(std::ranges::count_if(unclaimed, wanted))};
    for (const Finding& finding : claims) {
        if (finding.isTransition && finding.status != ClaimStatus::Unknown && wanted(finding))
            total.add({finding.status <= ClaimStatus::Timing ? 1U : 0U, 1});
    }
    return total;
}

std::string Audit::summary() const
{
    if (claims.empty() && unclaimed.empty())
        return "The recording holds no claims, so there is nothing to audit.";
    constexpr std::array kWords{"agree", "differ in timing", "are borderline", "disagree", "are unknown"};
    constexpr std::array kWordsForOne{"agrees", "differs in timing", "is borderline", "disagrees", "is unknown"};
    std::vector<std::string> parts;
    for (const ClaimStatus status : allOf<ClaimStatus>()) {
        if (const std::size_t number = count(status); number > 0)
            parts.push_back(counted(
                number, kWordsForOne[static_cast<std::size_t>(status)], kWords[static_cast<std::size_t>(status)]));
    }
    std::string text = claims.empty() ? "The server claims nothing."
                                      : fmt::format("Of {}, {}.", counted(claims.size(), "claim"), listed(parts));
    if (!unclaimed.empty())
        text += fmt::format(" The server lacks {} of ours.", counted(unclaimed.size(), "transition"));
    if (!agreement())
        return text + " No transition can be judged, so there is no rate of agreement.";
    return text
        + fmt::format(" Agreement over {}transitions: {}.", count(ClaimStatus::Unknown) > 0 ? "the other " : "",
            agreementAmong().words());
}

std::vector<Remark> remarksOf(const Audit& audit)
{
    std::vector<Remark> remarks;
    std::map<std::size_t, std::size_t> knockOns;
    for (const std::vector<Finding>* list : {&audit.claims, &audit.unclaimed}) {
        for (const Finding& finding : *list) {
            if (finding.followsFrom)
                ++knockOns[*finding.dispute];
            else if (finding.status != ClaimStatus::Agrees)
                remarks.push_back({&finding});
        }
    }
    for (Remark& remark : remarks)
        remark.knockOns = remark.finding->dispute ? knockOns[*remark.finding->dispute] : 0;
    constexpr std::array kUrgency{4, 3, 1, 0, 2};
    std::ranges::stable_sort(remarks, {}, [&](const Remark& remark) {
        return std::pair(kUrgency[static_cast<std::size_t>(remark.finding->status)], remark.finding->tick);
    });
    return remarks;
}

MatchContext onServersSchedule(const MatchContext& context)
{
    if (!context.match->info.allChecks || context.rules->standing.at("spotting.schedule") == Standing::Custom
        || context.rules->spotting.schedule == ScheduleSource::Recorded)
        return context;
    auto rules = std::make_shared<Rules>(*context.rules);
    rules->spotting.schedule = ScheduleSource::Recorded;
    return {context.match, rules, context.world};
}

Audit audit(const Execution& execution, const RunOptions& options, Causes causes)
{
    const MatchContext context = onServersSchedule(execution.context());
    std::optional<Execution> atServersTimes;
    if (context.rules != execution.context().rules)
        atServersTimes.emplace(context, RunOptions{options.threads, stageOf(options.progress, 0, 0.1)});
    const Execution& audited = atServersTimes ? *atServersTimes : execution;
    Audit result = judgeClaims(audited, stageOf(options.progress, 0.1, 0.3));
    foldKnockOns(result, *context.match);
    if (causes == Causes::Seek)
        static_cast<Ranking&>(result)
            = diagnose(audited, execution, result, {options.threads, stageOf(options.progress, 0.3, 1)});
    // Differences in timing alone may have a cause, but they need none.
    if (result.conclusion >= Conclusion::Hint && !result.hasDispute() && result.count(ClaimStatus::Borderline) == 0)
        result.conclusion = Conclusion::NoDispute;
    return result;
}

} // namespace sightline
