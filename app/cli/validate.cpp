#include "core/tools/validate/validate.h"

#include "app/cli/command.h"
#include "app/options/output.h"
#include "core/tools/validate/steps.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

ExitStatus runValidate(const CommonOptions& options)
{
    const auto match = load(options.source).match;
    const Problems problems = validate(*match, World(match->map, match->inputEvents));
    const IntegrationStep step = integrationStepOf(*match);
    if (options.json) {
        Json list = Json::array();
        for (const Problem& problem : problems)
            list.push_back({{"severity", nameOf(problem.severity)}, {"kind", problem.kind},
                {"message", problem.message}, {"id", idOf(problem.unit, *match)},
                {"t", problem.tick ? Json(match->clock().seconds(*problem.tick)) : Json()}});
        printJson({{"problems", list}, {"step", stepJson(step)}});
    } else {
        for (const Problem& problem : problems)
            say(sentence(fmt::format("{}: {}", nameOf(problem.severity), problem.message)));
        say(fmt::format("{}. The recording is at {}. {}",
            problems.empty() ? "No problem found" : counted(problems.size(), "problem"), step.words(), step.next));
    }
    return problems.empty() ? ExitStatus::Fine : ExitStatus::Finding;
}

} // namespace

Json stepJson(const IntegrationStep& step)
{
    return {{"number", step.number}, {"name", step.name}, {"next", step.next.empty() ? Json() : Json(step.next)}};
}

Command validateCommand(CLI::App& parent)
{
    return recordingCommand(parent, "validate", "Look for mistakes in the way that a match was recorded", runValidate)
        .first;
}

} // namespace sightline
