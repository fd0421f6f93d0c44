#include "core/tools/encounters/encounters.h"

#include "app/cli/command.h"
#include "app/options/output.h"
#include "core/tools/overlays/survey.h"

namespace sightline {
namespace {

struct EncounterOptions : CommonOptions {
    std::string target;
    std::string at = "0";
    Path heatMap;
};

Json saveHeatMap(const Execution& execution, const EncounterOptions& options)
{
    const Match& match = execution.match();
    checkOutput(options.heatMap, ".png", options.source);
    const SurveyRequest request{SurveyKind::Detection, Bounds{{}, {}}.padded(1e9), 0, match.findUnit(options.target)};
    const Tick tick = match.parseTime(options.at);
    const Survey survey = surveyOf(request, execution.context(), execution.systems(), execution.momentAt(tick));
    if (survey.spots.empty())
        refuse("no guard is against {} at that time, so there is nothing to map", options.target);
    savePng(survey.picture(*execution.context().world, tick), options.heatMap);
    if (!options.json)
        say(fmt::format("Wrote {}: {}. North is up and a pixel is {} m; the brightest is under 1.5 s, then 3, 6, 12 "
                        "and longer; grey is never, and black a wall.",
            options.heatMap.string(), survey.title, survey.side));
    return {
        {"output", options.heatMap.string()}, {"origin", {survey.origin.x, survey.origin.y}}, {"cell", survey.side}};
}

ExitStatus runEncounters(const EncounterOptions& options)
{
    const Execution execution = execute(options);
    const MatchContext& context = execution.context();
    std::vector<Encounter> encounters = encountersOf(execution);
    if (!options.target.empty())
        std::erase_if(encounters, [target = execution.match().findUnit(options.target)](const Encounter& encounter) {
            return encounter.target != target;
        });
    const auto unfair
        = std::ranges::count_if(encounters, [](const Encounter& encounter) { return !encounter.flags.empty(); });
    const Json heatMap = options.heatMap.empty() ? Json() : saveHeatMap(execution, options);
    if (options.json) {
        printJson({{"unfair", unfair}, {"encounters", listJson(encounters, context)}, {"heatMap", heatMap}});
    } else {
        Rows rows;
        for (const Encounter& encounter : encounters)
            rows.push_back({context.clock().format(encounter.from), encounterWords(encounter, context)});
        sayTable(rows);
        say(hasMeters(context) ? fmt::format("{}, {} unfair.", counted(encounters.size(), "encounter"), unfair)
                               : "No unit has a \"mind\", so there are no encounters.");
    }
    return unfair > 0 ? ExitStatus::Finding : ExitStatus::Fine;
}

} // namespace

Command encountersCommand(CLI::App& parent)
{
    const auto [command, options] = recordingCommand(
        parent, "encounters", "List the guards' encounters, and flag the unfair ones", runEncounters);
    auto* target = command.app->add_option("--target", options->target, "Only those over this unit")->type_name("UNIT");
    auto* map = command.app->add_option("--heat-map", options->heatMap, "Draw its time to detection from each spot")
                    ->type_name("X.png")
                    ->needs(target);
    command.app->add_option("--at", options->at, "When the heat map takes the guards and lamps (0)")
        ->type_name("TIME")
        ->needs(map);
    return command;
}

} // namespace sightline
