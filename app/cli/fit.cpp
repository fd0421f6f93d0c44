#include "core/tools/audit/fit.h"

#include "app/cli/command.h"
#include "core/tools/corpus/runner.h"

namespace sightline {
namespace {

struct FitOptions : CommonOptions {
    std::vector<Path> inputs;
    std::vector<std::string> keys;
    bool figures = false;
    Path output;
};

ExitStatus runFit(const FitOptions& options)
{
    const std::vector<std::string> keys = split(fmt::to_string(fmt::join(options.keys, ",")), ", ;");
    if (keys.empty() != options.figures)
        refuse("give either --keys, such as --keys foliage.bush,spotting.linger, or --figures");
    std::vector<Source> sources;
    for (const Path& file : matchesAmong(options.inputs)) {
        sources.emplace_back(options.source).file = file;
        if (!options.output.empty())
            checkOutput(options.output, options.figures ? ".csv" : ".toml", sources.back());
    }
    const Fitting fitting = fitToClaims(sources, keys, {options.threads, progressAloud("Fitting")});
    if (!options.output.empty())
        saveFitting(fitting, options.output);
    if (!options.json) {
        std::ranges::for_each(fitting.lines(), say);
        if (!options.output.empty())
            say(fmt::format("Wrote {}.", options.output.string()));
        return ExitStatus::Fine;
    }
    Json json{{"before", orNull(fitting.before.share())}, {"after", orNull(fitting.after.share())},
        {"heldOut",
            {{"transitions", fitting.heldOutAfter.judged}, {"before", orNull(fitting.heldOutBefore.share())},
                {"after", orNull(fitting.heldOutAfter.share())}}}};
    for (const FittedValue& value : fitting.values)
        json["fitted"].push_back({{"key", value.key}, {"unit", value.unit.empty() ? Json() : Json(value.unit)},
            {"value", value.value}, {"low", orNull(value.low)}, {"high", orNull(value.high)}});
    printJson(json);
    return ExitStatus::Fine;
}

} // namespace

Command fitCommand(CLI::App& parent)
{
    const auto options = std::make_shared<FitOptions>();
    CLI::App* app = parent.add_subcommand(
        "fit", "Find the rule values, or the missing vehicle figures, that explain the claims best");
    app->add_option("FILE", options->inputs, "Recordings with claims, or folders of them")->required()->type_name("");
    app->add_option("--keys", options->keys, "The rules to fit")->type_name("KEY,KEY")->allow_extra_args(false);
    app->add_flag("--figures", options->figures, "Fit each vehicle type's missing view range and camouflage");
    app->add_option("-o,--output", options->output, "A rule file, or a table of figures, to write")
        ->type_name("X.toml|X.csv");
    addCommonOptions(*app, *options);
    return {app, [options] { return runFit(*options); }};
}

} // namespace sightline
