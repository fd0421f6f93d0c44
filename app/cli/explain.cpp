#include "app/cli/command.h"
#include "app/options/output.h"
#include "core/tools/explain/reply.h"
#include "core/tools/explain/rough_time.h"
#include "core/tools/explain/working.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

struct ExplainOptions : CommonOptions {
    QuestionOptions question;
    Path tickets;
    Path output;
};

void saySection(const Section& section)
{
    Rows rows = section.table;
    for (const std::string& line : section.lines)
        rows.push_back({line});
    for (const Term& term : section.terms)
        rows.push_back(
            {(term.total ? "" : "  ") + term.name, term.value, term.source + (term.assumed ? " (assumed)" : "")});
    say();
    say(section.title);
    sayTable(rows, "  ");
}

Explanation reverseOf(const Explanation& explanation, const Execution& execution)
{
    return explain(execution, {explanation.question.tick, explanation.question.target, explanation.question.observer});
}

void sayWorking(const Explanation& explanation, const Execution& execution)
{
    const MatchContext& context = execution.context();
    const auto [tick, observer, target] = explanation.question;
    say(fmt::format("{} looks for {} at {} (tick {}), under {}.", context.label(observer), context.label(target),
        context.clock().format(tick), tick, context.rules->name));
    for (const std::string& note : explanation.notes)
        say(note);
    for (const Section& section : workingOf(explanation, context).sections)
        saySection(section);
    if (explanation.examination)
        saySection(bothWays(explanation, execution));
    Section rays{"Rays (> decides)"};
    for (const ExplainedRay& ray : explanation.rays.list)
        rays.table.push_back({(&ray.line == explanation.decidingLine() ? "> " : "  ") + explanation.rays.wordsFor(ray),
            clearanceWords(ray.line, context.match->map)});
    if (!rays.table.empty())
        saySection(rays);
}

void explainPair(const Execution& execution, const Question& question, bool json)
{
    const Explanation explanation = explain(execution, withinSlack(question, execution));
    if (json) {
        const Explanation reverse = reverseOf(explanation, execution);
        Json document = toJson(explanation, execution.context());
        document["reverse"] = {{"spotted", orNull(reverse.spotted)}, {"reason", reverse.reason},
            {"state", nameOf(reverse.visibility)}, {"summary", reverse.summary}};
        return printJson(document);
    }
    say(explanation.headline.sentence);
    say();
    sayWorking(explanation, execution);
    saySection({"A reply to the player", {}, {replyTo(explanation, execution.context())}});
}

void explainTeams(const Execution& execution, UnitIndex target, Tick tick, bool json)
{
    const MatchContext& context = execution.context();
    const Answer answer = answerFor(execution, target, tick);
    std::vector<Exposure> exposures = exposuresOf(execution, target, tick);
    if (json) {
        // All else in it is of the very tick asked.
        Json document = toJson(exposures.front(), context);
        const Json check = answer.check ? toJson(explain(execution, *answer.check), context) : Json::object();
        document.update({{"answer", answer.text}, {"reply", replyTo(answer, execution)},
            {"cause", check.value("cause", Json())}, {"server", check.value("server", Json())}});
        document["otherTeams"] = listJson(std::span(exposures).subspan(1), context);
        return printJson(document);
    }
    exposures.front().summary = answer.text;
    for (const Exposure& exposure : exposures)
        say(exposure.summary);
    if (answer.check) {
        say();
        sayWorking(explain(execution, *answer.check), execution);
    }
    saySection({"A reply to the player", {}, {replyTo(answer, execution)}});
}

void listEpisodes(const Execution& execution, UnitIndex target, UnitIndex observer, bool json)
{
    const MatchContext& context = execution.context();
    std::vector<Episode> episodes = episodesOf(execution, target);
    std::erase_if(episodes, [&](const Episode& episode) {
        return observer != kNoUnit && episode.spotter != observer && std::ranges::count(episode.keepers, observer) == 0;
    });
    Json list = Json::array();
    for (const Episode& episode : episodes) {
        list.push_back(toJson(episode, context));
        list.back()["summary"] = explain(execution, {episode.from, episode.spotter, target}).summary;
    }
    std::vector<Beat> story = storyOf(execution, target);
    std::erase_if(story, [&](const Beat& beat) { return observer != kNoUnit && beat.by != observer; });
    Rows rows;
    for (const Beat& beat : story)
        rows.push_back({context.clock().format(beat.tick), beat.text});
    const bool gaps = std::ranges::any_of(execution.timeline().events(),
        [&](const Event& event) { return event.unit == target && event.kind == EventKind::Unknown; });
    std::string summary = fmt::format("{} was {}spotted {}{}.", context.label(target), gaps ? "certainly " : "",
        counted(episodes.size(), "time"), gaps ? "; at other times the recording lacks what is needed to tell" : "");
    if (const std::size_t warnings
        = std::ranges::count_if(story, [](const Beat& beat) { return beat.suspects.has_value(); }))
        summary = fmt::format("Sixth Sense warned {} {}. By our own checks, {}", context.label(target),
            counted(warnings, "time"), summary);
    if (json)
        return printJson({{"target", idOf(target, execution.match())}, {"summary", summary}, {"known", !gaps},
            {"episodes", list}, {"story", listJson(story, context)}});
    say(summary);
    sayTable(rows, "  ");
    if (hasMeters(context))
        say("A guard has a unit spotted only in combat; `sightline encounters` lists what the guards suspected.");
}

ExitStatus runExplain(const ExplainOptions& options)
{
    if (!options.tickets.empty())
        return explainTickets(options.tickets, options.output, options);
    if (options.source.file.empty() || options.question.target.empty())
        refuse("give FILE and --target, or else --tickets; see `sightline explain --help`");
    const Execution execution = execute(options);
    const Match& match = execution.match();
    const QuestionOptions& asked = options.question;
    const UnitIndex target = match.findUnit(asked.target);
    const UnitIndex observer = match.unitOrNone(asked.observer);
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
    CLI::App& app = *command.app;
    auto* tickets = app.add_option("--tickets", options->tickets,
                           "Answer a table of tickets; FILE is then the folder of their recordings")
                        ->type_name("CSV");
    app.get_option("FILE")->required(false);
    tickets->excludes("--target")->excludes("--at");
    app.add_option("-o,--output", options->output, "Where the answered table goes (standard output)")
        ->type_name("X.csv")
        ->needs(tickets);
    return command;
}

} // namespace sightline
