#include "core/tools/evidence/report.h"

#include "core/tools/explain/working.h"
#include "core/tools/figures/figures.h"
#include "core/tools/figures/svg.h"
#include "core/tools/pages/markup.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

Json sectionValues(const Section& section)
{
    Json values{{"title", section.title}, {"lines", section.lines}, {"terms", Json::array()},
        {"table", tableValues(section.table)}};
    for (const auto& [name, value, source, assumed, total] : section.terms)
        values["terms"].push_back(
            {{"name", name}, {"value", value}, {"source", source}, {"assumed", assumed}, {"total", total}});
    return values;
}

Json rayValues(const Explanation& explanation, const MatchContext& context)
{
    const RayTable& rays = explanation.rays;
    const SightLine& deciding = *explanation.decidingLine();
    const Map& map = context.match->map;
    Json values{{"points", rays.points},
        {"decider", rays.wordsFor(rays.list[rays.deciding]) + ", " + clearanceWords(deciding, map)},
        {"profile",
            svgOf(profileFigure(
                sideViewOf(deciding.ray, explanation.snapshot.surroundings(context)), deciding, 960, 192, 22))}};
    for (const ExplainedRay& ray : rays.list) {
        if (ray.point == 0)
            values["spotters"].push_back({{"name", rays.spotters[ray.spotter]}});
        const RayStyle& style = styleOf(ray.line);
        values["spotters"].back()["cells"].push_back({{"tone", nameOf(style.tone)},
            {"deciding", &ray.line == &deciding}, {"detail", clearanceWords(ray.line, map)},
            {"words", style.tone == Tone::Covered ? "cover " + fractionText(ray.line.foliageSum) : style.name}});
    }
    return values;
}

std::vector<std::string> findingsNear(const Question& question, const Audit& audit, const Clock& clock)
{
    std::vector<std::string> lines;
    for (const std::vector<Finding>* list : {&audit.claims, &audit.unclaimed}) {
        for (const Finding& finding : *list) {
            if (finding.target == question.target && finding.isTransition
                && std::abs(finding.tick - question.tick) <= clock.ticks(10))
                lines.push_back(
                    fmt::format("{}, {}: {}", clock.format(finding.tick), nameOf(finding.status), finding.summary));
        }
    }
    for (const Diagnosis& diagnosis : audit.diagnoses)
        lines.push_back("Likely cause: " + diagnosisWords(diagnosis));
    return lines;
}

} // namespace

std::string reportOf(const Execution& execution, const Question& question, const Audit& audit, const Json& clips)
{
    const MatchContext& context = execution.context();
    const Explanation explanation = explain(execution, question);
    std::vector<Section> sections = workingOf(explanation, context).sections;
    sections.push_back(bothWays(explanation, execution));
    sections.push_back({"The other way", {},
        {explain(execution, {question.tick, question.target, question.observer}).headline.sentence}});
    if (!context.doubts().all().empty()) {
        sections.push_back({"Doubts about the recording"});
        for (const Doubt& doubt : context.doubts().all())
            sections.back().lines.push_back(sentence(doubt.message()));
    }
    if (!explanation.notes.empty())
        sections.push_back({"Notes", {}, explanation.notes});

    const std::string& name = execution.match().info.name;
    const bool hasRays = explanation.decidingLine() != nullptr;
    Json page{{"title",
                  fmt::format("Did {} see {} at {}?", context.label(question.observer), context.label(question.target),
                      context.clock().format(question.tick))},
        {"verdict", explanation.headline.sentence},
        {"facts",
            fmt::format("{}{}tick {} · rules {} · digest {}", name, name.empty() ? "" : " · ", question.tick,
                context.rules->name, execution.timeline().digest(context))},
        {"clips", clips}, {"meter", explanation.meter ? svgOf(meterFigure(question, execution)) : ""},
        {"map", hasRays ? svgOf(mapFigure(explanation, context)) : ""},
        {"rays", hasRays ? rayValues(explanation, context) : Json()},
        {"timeline", svgOf(timelineFigure(question, execution))},
        {"audit", audit.claims.empty() && audit.unclaimed.empty() ? "" : audit.summary()},
        {"findings", findingsNear(question, audit, context.clock())}};
    std::ranges::transform(sections, std::back_inserter(page["sections"]), sectionValues);
    return pageOf("report", page);
}

std::optional<Question> headlineOf(const Execution& execution, const Audit& audit)
{
    // Among guards, an alert is more to the point than a spot.
    const auto events = between(execution.timeline().events(), execution.match().info.opensAt, kNever);
    const bool alerts = std::ranges::count(events, EventKind::Alert, &Event::kind) > 0;
    for (const bool disputesOnly : {true, false}) {
        for (const std::vector<Finding>* list : {&audit.claims, &audit.unclaimed}) {
            for (const Finding& finding : *list) {
                if (finding.question
                    && (disputesOnly ? finding.status == ClaimStatus::Disagrees : finding.spotted && !alerts))
                    return finding.question;
            }
        }
    }
    const Tick start = execution.match().info.opensAt;
    for (const Event& event : events) {
        if (event.kind == (alerts ? EventKind::Alert : EventKind::Spotted))
            return Question{event.tick, event.other, event.unit};
    }
    // Nobody is spotted in it, so the question is why the first enemy pair was not.
    for (UnitIndex target = 1; target < execution.context().unitCount(); ++target) {
        if (!execution.teamsAt(start).allied(0, target))
            return Question{start, 0, target};
    }
    return std::nullopt;
}

} // namespace sightline
