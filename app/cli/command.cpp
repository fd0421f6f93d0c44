#include "app/cli/command.h"

#include "app/cli/output.h"
#include "core/evidence/slice.h"

namespace sightline {

void addOutputOptions(CLI::App& app, OutputOptions& options, const std::string& example)
{
    app.add_option("-o,--output", options.output, "The file to write")->required()->type_name(example);
    app.add_flag(
        "--anonymise", options.anonymise, "Replace names, and drop all fields that could hold one or an account id");
}

ExitStatus saveAloud(Match match, const OutputOptions& options)
{
    checkOutput(options.output, options.source);
    if (options.anonymise) {
        if (std::ranges::any_of(match.units, [](const Unit& unit) { return unit.label() == unit.id; }))
            complain("warning: some units are known only by their ids, and ids are kept");
        anonymise(match);
    }
    save(match, options.output);
    saySaved(options.output, match, options.json);
    return ExitStatus::Fine;
}

Question questionFrom(const QuestionOptions& asked, const Execution& execution)
{
    const Match& match = execution.match();
    const UnitIndex target = match.findUnit(asked.target);
    const UnitIndex observer = asked.observer.empty() ? kNoUnit : match.findUnit(asked.observer);
    if (asked.at.empty()) {
        for (const Beat& beat : storyOf(execution, target)) {
            if (beat.tick >= match.info.opensAt && beat.deciding.observer != kNoUnit
                && (observer == kNoUnit || beat.deciding.observer == observer))
                return beat.deciding;
        }
        refuse("{} has no such spot in this match; give --at to ask about one moment", execution.stage().label(target));
    }
    const Tick tick = match.parseTime(asked.at);
    if (observer != kNoUnit)
        return withinSlack({tick, observer, target}, execution);
    const Answer answer = answerFor(execution, target, tick);
    if (const auto deciding = exposuresOf(execution, target, tick).front().deciding)
        return deciding->question;
    refuse("there is no check to show. {}", answer.text);
}

Loaded loadAloud(const CommonOptions& options)
{
    Loaded loaded = load(options.source);
    for (const std::string& warning : loaded.match->warnings)
        complain("warning: " + warning);
    return loaded;
}

Execution execute(const CommonOptions& options)
{
    const auto [match, rules] = loadAloud(options);
    return Execution(Stage(match, rules), {options.threads});
}

} // namespace sightline
