#include "app/cli/command.h"
#include "app/cli/output.h"
#include "core/analysis/phrases.h"
#include "core/analysis/summary.h"

namespace sightline {
namespace {

struct ExplainOptions : CommonOptions {
    QuestionOptions question;
};

void saySection(std::string_view title, const Rows& rows)
{
    if (rows.empty())
        return;
    say();
    say(title);
    sayTable(rows, "  ");
}

Rows rowsOf(const std::vector<Term>& terms)
{
    Rows rows;
    for (const Term& term : terms)
        rows.push_back(
            {(term.total ? "" : "  ") + term.name, term.value, term.source + (term.assumed ? " (assumed)" : "")});
    return rows;
}

Rows rowsOf(const std::vector<std::string>& lines)
{
    Rows rows;
    for (const std::string& line : lines)
        rows.push_back({line});
    return rows;
}

void sayWorking(const Explanation& explanation, const Stage& stage)
{
    const auto [tick, observer, target] = explanation.question;
    say(fmt::format("{} looks for {} at {} (tick {}), under {}.", stage.label(observer), stage.label(target),
        stage.clock().format(tick), tick, stage.rules->name));
    for (const std::string& note : explanation.notes)
        say(note);
    if (!explanation.check)
        return;
    if (explanation.previous)
        saySection(
            "Since the check at " + stage.clock().format(explanation.previous->tick), rowsOf(explanation.changes));
    saySection("Camouflage", rowsOf(explanation.camouflage));
    saySection("Range", rowsOf(explanation.range));
    Rows rays;
    for (const CheckedRay& ray : explanation.check->rays)
        rays.push_back(
            {(&ray == &explanation.check->deciding() ? "> " : "  ") + rayWords(ray, explanation.question, stage),
                clearanceWords(ray.line, stage.match->map)});
    saySection("Rays (> decides)", rays);
}

void explainPair(const Execution& execution, const Question& question, bool json)
{
    const Explanation explanation = explain(execution, withinSlack(question, execution));
    if (json)
        return printJson(toJson(explanation, execution.stage()));
    say(explanation.summary);
    say();
    sayWorking(explanation, execution.stage());
}

void explainTeams(const Execution& execution, UnitIndex target, Tick tick, bool json)
{
    const Stage& stage = execution.stage();
    const std::vector<Exposure> exposures = exposuresOf(execution, target, tick);
    if (exposures.empty())
        refuse("{} has no enemies in this match", stage.label(target));
    if (json) {
        Json document = toJson(exposures.front(), stage);
        document["otherTeams"] = listJson(std::span(exposures).subspan(1), stage);
        return printJson(document);
    }
    for (const Exposure& exposure : exposures)
        say(exposure.summary);
    if (exposures.front().deciding) {
        say();
        sayWorking(*exposures.front().deciding, stage);
    }
}

void listEpisodes(const Execution& execution, UnitIndex target, UnitIndex observer, bool json)
{
    const Stage& stage = execution.stage();
    std::vector<Episode> episodes = episodesOf(execution, target);
    std::erase_if(episodes, [&](const Episode& episode) {
        return observer != kNoUnit && episode.spotter != observer && std::ranges::count(episode.keepers, observer) == 0;
    });
    Json list = Json::array();
    Rows rows;
    for (const Episode& episode : episodes) {
        const std::string summary = explain(execution, {episode.from, episode.spotter, target}).summary;
        list.push_back(toJson(episode, stage));
        list.back()["summary"] = summary;
        rows.push_back({stage.clock().format(episode.from),
            episode.until == kNever ? "to the end" : "to " + stage.clock().format(episode.until), summary});
    }
    const bool gaps = std::ranges::any_of(execution.timeline().events(),
        [&](const Event& event) { return event.unit == target && event.kind == EventKind::Unknown; });
    const std::string summary = fmt::format("{} was {}spotted {}{}.", stage.label(target), gaps ? "certainly " : "",
        counted(episodes.size(), "time"), gaps ? "; at other times the recording lacks what is needed to tell" : "");
    if (json)
        return printJson({{"target", idOf(target, execution.match())}, {"summary", summary}, {"episodes", list}});
    say(summary);
    sayTable(rows, "  ");
}

ExitStatus runExplain(const ExplainOptions& options)
{
    const Execution execution = execute(options);
    const Match& match = execution.match();
    const QuestionOptions& asked = options.question;
    const UnitIndex target = match.findUnit(asked.target);
    const UnitIndex observer = asked.observer.empty() ? kNoUnit : match.findUnit(asked.observer);
    if (asked.at.empty())
        listEpisodes(execution, target, observer, options.json);
    else if (observer == kNoUnit)
        explainTeams(execution, target, match.parseTime(asked.at), options.json);
    else
        explainPair(execution, {match.parseTime(asked.at), observer, target}, options.json);
    return ExitStatus::Fine;
}

} // namespace

Command explainCommand(CLI::App& parent)
{
    const auto [command, options]
        = recordingCommand(parent, "explain", "Say why a unit was seen, or why not", runExplain);
    addQuestionOptions(*command.app, options->question);
    command.app->get_option("--target")->required();
    return command;
}

} // namespace sightline
