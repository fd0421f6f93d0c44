#include "core/tools/validate/validate.h"

#include "app/cli/command.h"
#include "app/options/output.h"
#include "core/data/import/variable_doubts.h"
#include "core/engine/system_list.h"
#include "core/tools/validate/steps.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

ExitStatus runValidate(const CommonOptions& options)
{
    const MatchContext context = inspected(load(options.source, progressAloud("Reading")));
    const Match* match = context.match.get();
    const Doubts& problems = context.doubts().all();
    const IntegrationStep step = integrationStepOf(context);
    const std::vector<std::string> notes = idleVariables(*match, context.program(), variablesReadBy(*context.rules));
    if (options.json) {
        printJson({{"problems", toJson(problems, *match)}, {"notes", notes}, {"step", stepJson(step)}});
    } else {
        for (const Doubt& problem : problems)
            say(sentence(fmt::format("{}: {}", nameOf(problem.severity), problem.message())));
        for (const std::string& note : notes)
            say(sentence("note: " + note));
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
