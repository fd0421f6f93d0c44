#include "app/clip/command/incidents.h"

#include "core/tools/evidence/report.h"
#include "core/tools/explain/question.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

Incident incidentAt(const Question& question, std::string remark = {})
{
    return {{question.target, question.observer}, question.tick, std::move(remark)};
}

Incident differenceIncident(const ClipPlan& plan, const Difference& difference)
{
    Incident incident
        = incidentAt(questionOf(difference, *plan.a, *plan.b), differenceWords(difference, plan.a->context()));
    incident.selection.shot = difference.shot();
    incident.shownUntil = difference.from;
    return incident;
}

Incident chosenDifference(const ClipPlan& plan, std::size_t number)
{
    const std::vector<Difference> all = differencesOf(*plan.a, *plan.b);
    if (all.empty() || number > all.size())
        refuse("A and B have {} in this match",
            all.empty() ? "no difference" : "only " + counted(all.size(), "difference"));
    return differenceIncident(
        plan, number > 0 ? all[number - 1] : *std::ranges::max_element(all, {}, &Difference::length));
}

/// With no time, the first that reaches the highest state.
Incident chosenAlert(const Execution& execution, const QuestionOptions& asked)
{
    const Match& match = execution.match();
    const UnitIndex target = match.unitOrNone(asked.target);
    const UnitIndex guard = match.unitOrNone(asked.observer);
    const auto rank = [&, near = asked.at.empty() ? kNever : match.parseTime(asked.at)](const Event* event) {
        return near == kNever ? -levelOf(parseName<Alert>(event->detail, "state")) : std::abs(event->tick - near);
    };
    std::vector<const Event*> alerts;
    for (const Event& event : execution.timeline().events()) {
        if (event.kind == EventKind::Alert && event.isKnown() && (target == kNoUnit || event.unit == target)
            && (guard == kNoUnit || event.other == guard))
            alerts.push_back(&event);
    }
    if (alerts.empty())
        refuse("this match has no such alert; `sightline encounters` lists those that it has");
    const Event& alert = **std::ranges::min_element(alerts, {}, rank);
    return incidentAt({alert.tick, alert.other, alert.unit});
}

std::optional<Incident> namedIncident(const ClipPlan& plan, const ClipOptions& options, bool ranged)
{
    const Execution& execution = *plan.a;
    const Match& match = execution.match();
    const QuestionOptions& asked = options.question;
    if (options.alert)
        return chosenAlert(execution, asked);
    if (!asked.shooter.empty()) {
        const std::string& near = asked.at.empty() ? options.from : asked.at;
        const Shot& shot = nearestShot(
            execution, match.findUnit(asked.shooter), near.empty() ? match.info.opensAt : match.parseTime(near));
        return Incident{Selection::of(shot, execution), shot.tick};
    }
    if (!asked.target.empty())
        return ranged && asked.at.empty() ? std::nullopt : std::optional(incidentAt(questionFrom(asked, execution)));
    if (!asked.at.empty())
        return Incident{{}, match.parseTime(asked.at)};
    if (plan.b && (options.difference > 0 || !ranged))
        return chosenDifference(plan, options.difference);
    if (ranged)
        return std::nullopt;
    const auto headline = headlineOf(execution, audit(execution, {options.common.threads}, Causes::Skip));
    if (!headline)
        refuse("there is no event to show; give --from and --to");
    return incidentAt(*headline);
}

void useRangeNote(ClipPlan& plan, const std::string& name)
{
    std::vector<std::string> names;
    const Match& match = plan.a->match();
    for (const Note& note : plan.notes) {
        if (note.kind == NoteKind::Range && folded(names.emplace_back(note.title())) == folded(trimmed(name))) {
            plan.from = std::min(match.end, match.clock().ticks(note.from));
            plan.to = std::min(match.end, match.clock().ticks(note.to));
            return;
        }
    }
    refuse("the notes have no range called \"{}\"{}", name, names.empty() ? "" : "; they have " + listed(names));
}

} // namespace

void applyFlags(ClipPlan& plan, const ClipOptions& options)
{
    const Match& match = plan.a->match();
    const QuestionOptions& asked = options.question;
    const bool ranged = !options.from.empty() || !options.to.empty() || !options.range.empty();
    if (const auto incident = namedIncident(plan, options, ranged))
        plan.centerOn(*incident);
    else if (!asked.target.empty())
        plan.selection = {match.findUnit(asked.target), match.unitOrNone(asked.observer)};
    if (!options.range.empty())
        useRangeNote(plan, options.range);
    if (!options.from.empty())
        plan.from = match.parseTime(options.from);
    if (!options.to.empty())
        plan.to = match.parseTime(options.to);
    if (plan.deciding && plan.from <= plan.to && (*plan.deciding < plan.from || *plan.deciding > plan.to))
        refuse("the event is decided at {}, outside the range from {} to {}", match.clock().format(*plan.deciding),
            match.clock().format(plan.from), match.clock().format(plan.to));
    plan.ranged = ranged;
    plan.direct(options.takes());
}

ClipOptions withAnonymousNames(ClipOptions options, ClipPlan named)
{
    for (std::string* name : {&options.question.target, &options.question.observer, &options.question.shooter}) {
        if (!name->empty())
            *name = anonymousId(named.a->match().findUnit(*name));
    }
    if (!options.range.empty()) {
        useRangeNote(named, std::exchange(options.range, {}));
        options.from = fmt::format("#{}", named.from);
        options.to = fmt::format("#{}", named.to);
    }
    return options;
}

std::vector<Incident> disputesOf(const Execution& execution, const RunOptions& options)
{
    const Audit findings = audit(execution, options, Causes::Skip);
    std::vector<Incident> incidents;
    for (const auto& [finding, knockOns] : remarksOf(findings)) {
        if (finding->claim && finding->status != ClaimStatus::Disagrees)
            continue;
        Incident& incident = incidents.emplace_back(
            incidentAt(finding->question.value_or(Question{finding->tick, kNoUnit, finding->target}),
                "Dispute: " + finding->summary));
        if (const Shot* shot = finding->shot ? findShot(execution.timeline(), *finding->shot) : nullptr)
            incident = {Selection::of(*shot, execution), shot->tick, incident.remark};
    }
    std::ranges::stable_sort(incidents, {}, &Incident::tick);
    return incidents;
}

Incident incidentOf(const Json& difference, const ClipPlan& plan)
{
    const Match& match = plan.a->match();
    const auto unit = [&](const char* role) {
        return difference[role].is_null() ? kNoUnit : match.findUnit(difference[role].get<std::string>());
    };
    const UnitIndex observer = unit("observer");
    Incident incident = incidentAt({difference["tick"].get<Tick>(), observer, unit("target")}, difference["summary"]);
    incident.shownUntil = match.clock().ticks(difference["from"].get<double>());
    if (unit("shooter") != kNoUnit)
        incident.selection.shot = ShotKey{incident.shownUntil, unit("shooter")};
    if (const Shot* shot = ClipPlan{.a = plan.a, .b = plan.b, .selection = incident.selection}.shot())
        incident.selection = Selection::of(*shot, *plan.a);
    return incident;
}

} // namespace sightline
