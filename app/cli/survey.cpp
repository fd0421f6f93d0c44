#include "app/cli/command.h"
#include "app/options/survey_command.h"
#include "core/foundation/platform.h"

namespace sightline {

Command surveyCommand(CLI::App& parent, std::span<char*> arguments)
{
    const auto options = std::make_shared<SurveyOptions>();
    CLI::App* app = parent.add_subcommand("survey", "Find what a place on a map sees first, or rank all its places");
    addSurveyOptions(*app, *options);
    return {app, [options, arguments] {
                if (!options->output.empty()) {
                    std::string first = kSurveyArgument;
                    std::vector<char*> rest(arguments.begin() + 1, arguments.end());
                    rest.front() = first.data();
                    handOverTo("sightline-clip", rest);
                }
                runSurvey(*options);
                return ExitStatus::Fine;
            }};
}

} // namespace sightline
