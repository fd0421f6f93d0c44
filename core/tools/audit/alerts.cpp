#include "core/tools/audit/alerts.h"

#include "core/tools/audit/conclude.h"
#include "core/tools/explain/explain.h"

namespace sightline {

std::optional<Tick> alertTickFor(const Claim& claim, const Execution& execution)
{
    const Timeline& timeline = execution.timeline();
    const Tick reach = execution.match().clock().ticks(1 + claim.slack);
    std::optional<Tick> nearest;
    for (const Event& event : between(timeline.events(), claim.tick - reach, claim.tick + reach)) {
        if (event.kind == EventKind::Alert && event.other == claim.observer && event.unit == claim.target
            && equalsIgnoringCase(event.detail, claim.state)
            && (!nearest || std::abs(event.tick - claim.tick) < std::abs(*nearest - claim.tick)))
            nearest = event.tick;
    }
    const bool holds = meterScaleOf(execution.context().declaredStats(claim.observer), execution.rules())
        && equalsIgnoringCase(timeline.meterAt(claim.observer, claim.target, claim.tick).stateName(), claim.state);
    return nearest || !holds ? nearest : claim.tick;
}

void judgeAlert(Finding& finding, const Claim& claim, const Execution& execution)
{
    const MatchContext& context = execution.context();
    const std::string says = serverSays(claim, context);
    const auto lack = [&](const std::string& what) { concludeUnknown(finding, claim, context, {what}); };
    if (execution.teamsAt(claim.tick).allied(claim.observer, claim.target))
        return lack("a rule for allies, who keep no meters");
    if (!meterScaleOf(context.declaredStats(claim.observer), *context.rules))
        return lack(fmt::format("a \"mind\" for {}", context.label(claim.observer)));
    if (std::ranges::none_of(namesOf(Alert{}), [&](const char* name) { return equalsIgnoringCase(name, claim.state); }))
        return lack("a state of that name");

    finding.question = Question{claim.tick, claim.observer, claim.target};
    if (const auto ours = alertTickFor(claim, execution))
        return concludeTiming(finding, claim, context, *ours);
    const Explanation explanation = explain(execution, *finding.question);
    const Pairing pair = Pairing::of(context, explanation.snapshot, claim.observer, claim.target);
    if (!pair.observer.stats.viewRange)
        return lack("the view range of " + context.label(claim.observer));
    if (!pair.observer.state.placed || !pair.target.state.placed)
        return lack("positions for that moment");
    const Tick reach = context.clock().ticks(1 + claim.slack);
    for (Tick tick = claim.tick - reach; tick <= claim.tick + reach; ++tick) {
        if (!execution.timeline().meterAt(claim.observer, claim.target, tick).isKnown())
            return concludeUnknown(finding, claim, context,
                explanation.missing.empty() ? std::vector<std::string>{"what would tell its state near that moment"}
                                            : explanation.missing,
                explanation.doubts);
    }
    finding.status = ClaimStatus::Disagrees;
    finding.summary = fmt::format("{}; we do not. {}", says, explanation.headline.sentence);
}

} // namespace sightline
