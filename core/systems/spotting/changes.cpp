#include "core/systems/spotting/changes.h"

#include "core/systems/spotting/summary.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

std::string_view verdictWords(Reason reason)
{
    constexpr std::array kWords{"spotted by proximity", "spotted", "unknown", "hidden by smoke", "blocked", "too far"};
    return kWords[static_cast<std::size_t>(reason)];
}

} // namespace

std::vector<std::string> changesSince(Tick then, const Explanation& explanation, const Execution& execution)
{
    const MatchContext& context = execution.context();
    const Question& question = explanation.question;
    const CheckReport& now = *explanation.check;
    const CheckReport before = *examineAt(context, execution.snapshotAt(then), question.observer, question.target);

    std::vector<std::string> changes;
    const auto compare = [&](std::string_view name, const auto& earlier, const auto& later) {
        if (earlier != later)
            changes.push_back(fmt::format("{}: {} → {}", name, earlier, later));
    };
    const auto compareFigure = [&](std::string_view name, std::optional<double> earlier, std::optional<double> later,
                                   std::string (*spell)(double)) {
        if (earlier && later)
            compare(name, spell(*earlier), spell(*later));
    };
    compare("Verdict", verdictWords(before.reason), verdictWords(now.reason));
    compareFigure("Firing penalty", before.terms.firing, now.terms.firing, fractionText);
    compareFigure("Burning penalty", before.terms.burning, now.terms.burning, fractionText);
    compareFigure("Designation penalty", before.terms.designation, now.terms.designation, fractionText);
    compareFigure("Movement penalty", before.terms.movement, now.terms.movement, fractionText);
    compareFigure("Equipment bonus", before.terms.equipment, now.terms.equipment, fractionText);
    compare("Open rays", before.count(Clearance::Open), now.count(Clearance::Open));
    const CheckedRay& ray = now.deciding();
    const auto same = std::ranges::find_if(
        before.rays, [&](const CheckedRay& other) { return other.spotter == ray.spotter && other.point == ray.point; });
    if (same != before.rays.end()
        && (same->line.clearance() != ray.line.clearance()
            || (ray.line.clearance() != Clearance::Blocked && same->line.foliageSum != ray.line.foliageSum)))
        compare("The ray from " + rayWords(ray, question, context), clearanceWords(same->line, context.match->map),
            clearanceWords(ray.line, context.match->map));
    compareFigure("Environment bonus", before.environment, now.environment, fractionText);
    compareFigure("View range", before.viewRange, now.viewRange, metres);
    compareFigure("Spotting distance", before.spottingDistance, now.spottingDistance, metres);
    compareFigure("Distance", before.distance, now.distance, metres);
    return changes;
}

} // namespace sightline
