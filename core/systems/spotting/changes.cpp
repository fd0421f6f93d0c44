#include "core/systems/spotting/changes.h"

#include "core/systems/modifiers.h"
#include "core/systems/spotting/camouflage_terms.h"

namespace sightline {
namespace {

std::string_view verdictWords(Reason reason)
{
    constexpr std::array kWords{
        "spotted by proximity", "spotted", "unknown", "hidden by smoke", "blocked", "too far", "undetected"};
    return kWords[static_cast<std::size_t>(reason)];
}

} // namespace

std::vector<std::string> changesSince(
    Tick then, const CheckReport& now, const Map& mapNow, const Explanation& explanation, const History& history)
{
    const MatchContext& context = history.context();
    const Question& question = explanation.question;
    CheckReport before;
    history.sweep(then, then, [&](const TickState& earlier) {
        const Pairing pair = Pairing::of(context, earlier, question.observer, question.target,
            history.timeline().turnAt(question.observer, question.target, then));
        before = examine(checkOf(modificationsOf(pair).sure.of(pair)));
    });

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
    for (std::size_t index = kCamouflageTerms.size(); index-- > 0;) {
        std::string name = fmt::format(
            "{} {}", kCamouflageTerms[index].label, kCamouflageTerms[index].sign < 0 ? "penalty" : "bonus");
        name.front() = upperAscii(name).front();
        compareFigure(name, before.terms[index], now.terms[index], fractionText);
    }
    compareFigure("Camouflage from modifiers", before.added, now.added, fractionText);
    compare("Open rays", before.count(Clearance::Open), now.count(Clearance::Open));
    const CheckedRay& ray = now.deciding();
    const auto same = std::ranges::find_if(
        before.rays, [&](const CheckedRay& other) { return other.spotter == ray.spotter && other.point == ray.point; });
    if (same != before.rays.end()
        && (same->line.clearance() != ray.line.clearance()
            || (ray.line.clearance() != Clearance::Blocked && same->line.foliageSum != ray.line.foliageSum)))
        compare("The ray from " + explanation.rays.wordsFor(explanation.rays.list[now.decidingRay]),
            clearanceWords(same->line, context.match->map), clearanceWords(ray.line, mapNow));
    compareFigure("Environment bonus", before.environment, now.environment, fractionText);
    compareFigure("View range", before.viewRange, now.viewRange, metres);
    compareFigure("Spotting distance", before.spottingDistance, now.spottingDistance, metres);
    compareFigure("Distance", before.distance, now.distance, metres);
    return changes;
}

} // namespace sightline
