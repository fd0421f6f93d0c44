#include "core/tools/evidence/report.h"

#include "core/tools/evidence/ticket_answer.h"
#include "core/tools/explain/reply.h"
#include "core/tools/explain/working.h"
#include "core/tools/figures/close_up.h"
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
        {"closeUp", svgOf(closeUpFigure(*closeUpOf(explanation, context, rays.deciding, 180), 620, 26))},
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
    std::ranges::copy(audit.causeLines(), std::back_inserter(lines));
    return lines;
}

constexpr double kSecondsEitherSide = 5;

/// Null where the pair is never placed.
Json scrubberValues(const Execution& execution, const Question& question, std::span<const Vec3> shell = {})
{
    constexpr int kFramesEitherSide = 20;
    const MatchContext& context = execution.context();
    const Tick step = std::max(1, context.clock().ticks(kSecondsEitherSide / kFramesEitherSide));
    std::vector<Explanation> explanations;
    std::size_t start = 0;
    for (Tick tick = question.tick - kFramesEitherSide * step; tick <= question.tick + kFramesEitherSide * step;
        tick += step) {
        start = tick == question.tick ? explanations.size() : start;
        if (tick >= 0 && tick <= execution.match().end
            && !execution.teamsAt(tick).allied(question.observer, question.target))
            explanations.push_back(explain(execution, {tick, question.observer, question.target}));
    }
    const auto film = explanations.empty() ? std::nullopt : mapFilm(explanations, context, shell);
    if (!film)
        return {};
    Json values{{"ground", svgOf(film->ground)}, {"curves", svgOf(distanceFigure(explanations, context.clock()))},
        {"start", start}, {"last", explanations.size() - 1}};
    for (std::size_t index = 0; const Explanation& one : explanations)
        values["frames"].push_back(
            {{"picture", svgOf(film->frames[index++])}, {"time", context.clock().format(one.question.tick)},
                {"seconds", context.clock().seconds(one.question.tick)}, {"word", one.headline.word},
                {"sentence", one.headline.sentence}});
    return values;
}

/// What the page of a check and that of a shot share.
Json pageValues(const Execution& execution, Tick tick, const ReportParts& parts, const std::vector<Section>& sections)
{
    const MatchContext& context = execution.context();
    const std::string& name = execution.match().info.name;
    Json page{{"facts",
                  fmt::format("{}{}tick {} · rules {} · digest {}", name, name.empty() ? "" : " · ", tick,
                      context.rules->name, execution.timeline().digest(context))},
        {"clips", parts.clips}, {"remarks", Json::array()}, {"alterations", Json::array()}};
    for (const Doubt& doubt : execution.match().doubts) {
        if (Match::isAltered(doubt))
            page["alterations"].push_back(doubt.cause);
    }
    for (const Note& note : parts.notes) {
        if (!note.text.empty())
            page["remarks"].push_back(
                fmt::format("{}: {}", context.clock().format(context.clock().ticks(note.from)), note.text));
    }
    std::ranges::transform(sections, std::back_inserter(page["sections"]), sectionValues);
    return page;
}

} // namespace

std::string reportOf(const Execution& execution, const ShotKey& key, const ReportParts& parts)
{
    const MatchContext& context = execution.context();
    const Shot& shot = *findShot(execution.timeline(), key);
    const ShotReport report = reportOn(shot, execution);
    std::vector<Section> sections{{"A reply to the player", {}, {replyTo(report, execution)}}};
    if (report.miss) {
        std::vector<Term>& terms = sections.emplace_back(Section{"Where it passed the target, and why"}).terms;
        for (const MissPart part : allOf<MissPart>()) {
            if (report.miss->parts[part].size() >= 0.005)
                terms.push_back(
                    {std::string(partWords(part)), offsetWords(report.miss->parts[part]), report.causes[part]});
        }
        terms.push_back({"in all", offsetWords(report.miss->whole), "", false, true});
    }
    if (!report.notes.empty())
        sections.push_back({"Notes", {}, report.notes});
    Json page = pageValues(execution, shot.tick, parts, sections);
    page.update({{"title",
                     fmt::format("Where did the shot of {} at {} go?", context.label(shot.shooter),
                         context.clock().format(shot.tick))},
        {"verdict", report.summary},
        {"scrubber",
            shot.target == kNoUnit ? Json()
                                   : scrubberValues(execution, {shot.tick, shot.shooter, shot.target},
                                         shot.refused() ? std::vector<Vec3>{} : pathOf(shot, context))}});
    return pageOf("report", page);
}

std::string reportOf(const Execution& execution, const Question& question, const ReportParts& parts)
{
    const MatchContext& context = execution.context();
    const Audit& audit = parts.audit;
    const Explanation explanation = explain(execution, question);
    std::vector<Section> sections = workingOf(explanation, context).sections;
    sections.insert(sections.begin(), {"A reply to the player", {}, {replyTo(explanation, context)}});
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

    const bool hasRays = explanation.decidingLine() != nullptr;
    Json page = pageValues(execution, question.tick, parts, sections);
    page.update({{"title",
                     fmt::format("Did {} see {} at {}?", context.label(question.observer),
                         context.label(question.target), context.clock().format(question.tick))},
        {"verdict", explanation.headline.sentence},
        {"meter", explanation.meter ? svgOf(meterFigure(question, execution)) : ""},
        {"scrubber", scrubberValues(execution, question)}, {"rays", hasRays ? rayValues(explanation, context) : Json()},
        {"timeline", svgOf(timelineFigure(question, execution))},
        {"audit", audit.claims.empty() && audit.unclaimed.empty() ? "" : audit.summary()},
        {"findings", findingsNear(question, audit, context.clock())}});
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
