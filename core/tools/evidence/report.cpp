#include "core/tools/evidence/report.h"

#include "core/systems/spotting/summary.h"
#include "core/tools/evidence/figures.h"
#include "core/tools/evidence/markup.h"
#include "core/tools/explain/flips.h"
#include "core/tools/explain/story.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

std::string termTable(const std::vector<Term>& terms)
{
    std::string html = "<table class=terms>";
    for (const Term& term : terms)
        html += (term.total ? "<tr class=total>" : "<tr>") + element("td", term.name) + element("td", term.value)
            + element("td", term.source + (term.assumed ? " (assumed)" : ""));
    return html + "</table>";
}

std::string rayTable(const Explanation& explanation, const MatchContext& context)
{
    const CheckReport& check = *explanation.check;
    const std::vector<BodyPoint>& points = context.unitStats[explanation.question.target].body.checkPoints;
    std::string html = "<div class=wide><table class=rays><tr><td></td>";
    for (const BodyPoint& point : points)
        html += element("th", point.name);
    for (const CheckedRay& ray : check.rays) {
        if (ray.point == 0)
            html += "<tr>"
                + element("th", context.unitStats[explanation.question.observer].body.spotters[ray.spotter].name);
        const std::string_view look = rayClassOf(ray.line);
        html += fmt::format(R"(<td class="{}{}" title="{}">{}</td>)", look,
            &ray == &check.deciding() ? " deciding" : "", markupText(clearanceWords(ray.line, context.match->map)),
            look == "covered" ? "cover " + fractionText(ray.line.foliageSum) : std::string(look));
    }
    return html + "</table></div>"
        + element("p",
            fmt::format("The outlined ray decides: {}, {}.", rayWords(check.deciding(), explanation.question, context),
                clearanceWords(check.deciding().line, context.match->map)));
}

std::string bothWays(const Explanation& explanation, const Execution& execution)
{
    const auto [tick, observer, target] = explanation.question;
    const Explanation reverse = explain(execution, {tick, target, observer});
    if (!execution.context().usesRays())
        return element("p", "The other way: " + reverse.summary);
    const std::array ladders = laddersOf(explanation, execution);
    const MatchContext& context = execution.context();
    std::string html = "<table><tr><td></td>" + element("th", context.label(observer) + " → " + context.label(target))
        + element("th", context.label(target) + " → " + context.label(observer));
    for (std::size_t step = 0; step < Ladder::kSteps.size(); ++step)
        html += "<tr>" + element("td", Ladder::kSteps[step]) + element("td", ladders[0].answers[step])
            + element("td", ladders[1].answers[step]);
    return html + "</table>" + element("p", "The other way: " + reverse.summary);
}

std::string auditWords(const Audit& audit, const Question& question, const Clock& clock)
{
    if (audit.claims.empty() && audit.unclaimed.empty())
        return {};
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
    return element("p", audit.summary()) + bullets(lines);
}

} // namespace

std::string reportOf(const Execution& execution, const Question& question, const Audit& audit, const std::string& clips)
{
    const MatchContext& context = execution.context();
    const Explanation explanation = explain(execution, question);
    const std::string title = fmt::format("Did {} see {} at {}?", context.label(question.observer),
        context.label(question.target), context.clock().format(question.tick));
    const std::string& name = execution.match().info.name;
    std::string body = element("h1", title)
        + fmt::format("<p id=verdict>{}</p><p class=facts><button id=copy>Copy the sentence</button> {}</p>\n",
            markupText(explanation.headline()),
            markupText(fmt::format("{}{}tick {} · rules {} · digest {}", name, name.empty() ? "" : " · ", question.tick,
                context.rules->name, execution.timeline().digest(context))));
    body += clips;
    if (const auto& meter = explanation.meter) {
        std::vector<std::string> sources;
        for (const auto& [source, points] : meter->sources)
            sources.push_back(fmt::format("{}: {:+.1f}", source, points));
        body += section("Meter", termTable(meter->terms) + meterFigure(*meter, question.tick, execution))
            + section("Where its points came from", bullets(sources))
            + section("Spotting, which the meter does not depend on", element("p", explanation.summary));
    }
    if (explanation.grid)
        body += "<div class=columns>" + section("Cells", termTable(explanation.range))
            + section("Map", mapFigure(explanation, context)) + "</div>"
            + section("Profile", profileFigure(explanation, context));
    if (explanation.check) {
        body += "<div class=columns><div>"
            + section("Camouflage of " + context.label(question.target), termTable(explanation.camouflage))
            + section("Sight of " + context.label(question.observer), termTable(explanation.range))
            + section("Since the previous check", bullets(explanation.changes)) + "</div>"
            + section("Map", mapFigure(explanation, context)) + "</div>"
            + section("Rays", rayTable(explanation, context)) + section("Profile", profileFigure(explanation, context));
    }
    body += section("Timeline",
        timelineFigure(question, execution)
            + "<p class=facts>A full bar is spotted, a half bar lingering, a low bar fading, an outline unknown. ◆ the "
              "server spots; ○ it loses. "
              "A tall check passed, a low one failed, a hanging one is unknown.</p>");
    body += "<div class=columns>" + section("Both ways", bothWays(explanation, execution))
        + section("What would have changed it", bullets(flipsOf(explanation, context).lines())) + "</div>";
    body += section("The server", auditWords(audit, question, context.clock()))
        + section("Notes", bullets(explanation.notes));
    return pageOf(title, body + R"html(<script>
document.getElementById("copy").onclick = () => navigator.clipboard.writeText(document.getElementById("verdict").textContent);
</script>
)html");
}

std::optional<Question> headlineOf(const Execution& execution, const Audit& audit)
{
    for (const bool disputesOnly : {true, false}) {
        for (const std::vector<Finding>* list : {&audit.claims, &audit.unclaimed}) {
            for (const Finding& finding : *list) {
                if (finding.question
                    && (disputesOnly ? finding.status == ClaimStatus::Disagrees
                                     : finding.spotted && !execution.context().hasMinds))
                    return finding.question;
            }
        }
    }
    const Tick start = execution.match().info.opensAt;
    const EventKind wanted = execution.context().hasMinds ? EventKind::Alert : EventKind::Spotted;
    for (const Event& event : between(execution.timeline().events(), start, kNever)) {
        if (event.kind == wanted)
            return Question{event.tick, event.other, event.unit};
    }
    // Nobody is spotted in it, so the question is why the first enemy pair was not.
    for (UnitIndex target = 1; target < execution.context().unitCount(); ++target) {
        if (!execution.context().teams.allied(0, target))
            return Question{start, 0, target};
    }
    return std::nullopt;
}

} // namespace sightline
