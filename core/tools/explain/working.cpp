#include "core/tools/explain/working.h"

#include "core/tools/explain/doubting.h"

namespace sightline {
namespace {

std::string lineAnswer(const RayTable& rays)
{
    if (rays.list.empty())
        return "–";
    if (const std::size_t open = rays.count(Clearance::Open); open > 0)
        return fmt::format("yes, {} of {}", open, rays.list.size());
    return rays.count(Clearance::Uncertain) > 0 ? "uncertain" : "no";
}

std::array<std::string, 4> stepsOf(const Explanation& explanation, const Knowledge& knowledge)
{
    constexpr std::array kAnswers{"no", "unknown", "yes"};
    const auto [tick, observer, target] = explanation.question;
    int passed = explanation.spotted ? 2 * static_cast<int>(*explanation.spotted) : 1;
    if (explanation.examination && explanation.systems.front()->traits().scheduled && !doubtsGround(explanation))
        passed = rankOf(knowledge.latest(observer, target));

    const Visibility visibility = doubtsGround(explanation) && explanation.visibility == Visibility::Hidden
        ? Visibility::Unknown
        : explanation.visibility;
    const std::string knows(visibility == Visibility::Spotted ? "yes"
            : visibility == Visibility::Hidden                ? "no"
                                                              : nameOf(visibility));
    const char* unlit = visibility == Visibility::Unknown ? "unknown" : isShown(visibility) ? "not yet" : "no";
    return {lineAnswer(explanation.rays), kAnswers[passed], knows, knowledge.indicatorLit(target) ? "yes" : unlit};
}

} // namespace

Working workingOf(const Explanation& explanation, const MatchContext& context)
{
    Working working{explanation.sections};
    for (const auto& system : explanation.systems) {
        const SystemTraits traits = system->traits();
        const Flips flips = flipsOf(explanation, context, *system);
        working.borderline = flips.borderline;
        // After what the system says in words, and before its sums.
        const auto place = std::ranges::find_if(working.sections,
            [&](const Section& section) { return section.system == traits.name && !section.terms.empty(); });
        if (!flips.lines().empty())
            working.sections.insert(place, {std::string(traits.flipsTitle), {}, flips.lines()});
    }
    return working;
}

Section bothWays(const Explanation& explanation, const Execution& execution)
{
    constexpr std::array kSteps{"Line open", "Check passed", "Team knows", "Indicator lit"};
    const auto [tick, observer, target] = explanation.question;
    const Knowledge knowledge = execution.stateAt(tick).knowledge;
    const auto asked = stepsOf(explanation, knowledge);
    const auto reverse = stepsOf(explain(execution, {tick, target, observer}), knowledge);

    Section section{"Both ways", {}, {},
        {{"", "by " + execution.context().label(observer), "by " + execution.context().label(target)}}};
    for (std::size_t step = 0; step < kSteps.size(); ++step)
        section.table.push_back({kSteps[step], asked[step], reverse[step]});
    return section;
}

} // namespace sightline
