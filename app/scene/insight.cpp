#include "app/scene/insight.h"

namespace sightline {

Insight::Insight(std::shared_ptr<const Execution> given, Tick tick, const Selection& selected,
    const std::optional<Alterations>& sandbox)
    : execution(std::move(given))
    , selection(selected)
    , snapshot(execution->snapshotAt(tick))
{
    if (selection.target == kNoUnit)
        return;
    if (sandbox) {
        alterations = *sandbox;
        altered = alteredStage(execution->stage(), alterations, tick);
        alterUnits(snapshot, alterations, *execution->stage().world);
        explanation = explainAltered(*execution, {tick, selection.observer, selection.target}, *altered, snapshot);
    } else if (selection.observer != kNoUnit) {
        explanation = explain(*execution, {tick, selection.observer, selection.target});
    } else if (auto exposures = exposuresOf(*execution, selection.target, tick); !exposures.empty()) {
        exposure = std::move(exposures.front());
        explanation = exposure->deciding;
    }
    if (snapshot.conditions[selection.target].canBeChecked())
        cover = coverIndicator(snapshot.actor(stage(), selection.target), snapshot.surroundings(stage()));
    if (const CheckReport* report = check()) {
        ray = selection.ray && *selection.ray < report->rays.size() ? *selection.ray : report->decidingRay;
        sideView = sideViewOf(report->rays[ray].line.ray, explanation->snapshot.surroundings(stage()));
        flips = flipsOf(*explanation, stage());
        if (!sandbox)
            ladders = laddersOf(*explanation, *execution);
    }
}

void Insight::compareWith(std::shared_ptr<const Execution> b)
{
    sideB = std::make_shared<const Insight>(std::move(b), snapshot.tick, selection);
    // Asked about a whole team, each side has its own deciding check. The one that sees has more to tell.
    const bool onlyBSees = exposure && !isShown(exposure->visibility) && isShown(sideB->exposure->visibility);
    if (const std::optional<Explanation>& leading = onlyBSees ? sideB->explanation : explanation) {
        contrasted = leading->question;
        contrast = contrastOf(explain(*execution, *contrasted), explain(*sideB->execution, *contrasted));
    }
}

} // namespace sightline
