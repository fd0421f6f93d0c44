#include "app/cli/command.h"
#include "app/options/output.h"
#include "core/foundation/csv.h"
#include "core/foundation/limits.h"
#include "core/foundation/output_file.h"
#include "core/tools/shots/gun_state.h"
#include "core/tools/trace/gun_values.h"
#include "core/tools/trace/pair_values.h"

namespace sightline {

namespace {

struct TraceOptions : CommonOptions {
    std::string observer;
    std::string target;
    std::string shooter;
    std::string from;
    std::string to;
    Path output;
};

/// A tick on which a unit is away has fewer fields than the others, and gets null for the rest.
Json withAllFields(const Json& ticks)
{
    Json blank = Json::object();
    for (const Json& row : ticks) {
        for (const auto& field : row.items())
            blank[field.key()] = nullptr;
    }
    Json filled = Json::array();
    for (const Json& row : ticks)
        filled.emplace_back(blank).update(row);
    return filled;
}

std::string traceCellOf(const Json& value)
{
    if (value.is_number_float())
        return fmt::format("{:.10g}", value.get<double>());
    if (!value.is_array())
        return value.is_string() ? value.get<std::string>() : value.is_null() ? "" : value.dump();
    std::vector<std::string> items;
    std::ranges::transform(value, std::back_inserter(items), traceCellOf);
    return fmt::format("{}", fmt::join(items, " "));
}

std::string traceCsvOf(Json ticks)
{
    for (Json& row : ticks) {
        if (!row.contains("gunBearing"))
            continue;
        const Json laser = row["laser"].is_object() ? row["laser"] : Json::object();
        row.erase("laser");
        row.update({{"laserHit", laser.value("hit", Json())}, {"laserAge", laser.value("age", Json())},
            {"laserSkippedGround", laser.value("skippedGround", Json())}});
    }
    std::vector<std::string> cells;
    for (const auto& field : ticks.front().items())
        cells.push_back(field.key());
    std::string text = csvLine(cells);
    for (const Json& row : ticks) {
        std::ranges::transform(row, cells.begin(), traceCellOf);
        text += csvLine(cells);
    }
    return text;
}

Json tracedTicks(const Execution& execution, const TraceOptions& options)
{
    const Match& match = execution.match();
    const Clock& clock = match.clock();
    const TickRange range{options.from.empty() ? match.info.opensAt : match.parseTime(options.from),
        options.to.empty() ? match.end : match.parseTime(options.to)};
    if (range.last < range.first)
        refuse(
            "the trace would end, at {}, before it begins, at {}", clock.format(range.last), clock.format(range.first));
    if (range.last - range.first >= limits::kTracedTicks)
        refuse("that is {} ticks, and the limit is {}; give --from and --to", range.last - range.first + 1,
            limits::kTracedTicks);
    if (!options.shooter.empty()) {
        const UnitIndex shooter = match.findUnit(options.shooter);
        if (!hasFireControl(match, shooter))
            refuse("the recording has no gunner input for {}; `sightline shots` explains its recorded shells",
                execution.context().label(shooter));
        return gunTraceJson(execution, shooter, range);
    }
    const UnitIndex observer = match.findUnit(options.observer);
    const UnitIndex target = match.findUnit(options.target);
    if (!execution.timeline().areEverEnemies(observer, target))
        refuse("{} and {} are allies; allies always know each other and are never checked",
            execution.context().label(observer), execution.context().label(target));
    Json ticks = Json::array();
    for (const PairValues& values : pairValuesOver(execution, observer, target, range))
        ticks.push_back(toJson(values, clock));
    return ticks;
}

ExitStatus runTrace(const TraceOptions& options)
{
    if (options.shooter.empty() && options.target.empty())
        refuse("say what to trace: --observer and --target, or --shooter");
    const bool toJsonFile = extensionOf(options.output) == ".json";
    if (!options.output.empty())
        checkOutput(options.output, toJsonFile ? ".json" : ".csv", options.source);
    const Json ticks = withAllFields(tracedTicks(execute(options), options));
    if (!options.output.empty())
        writeText(options.output, toJsonFile ? textOf(Json{{"ticks", ticks}}) + "\n" : traceCsvOf(ticks));
    if (options.json)
        printJson({{"ticks", ticks}});
    else if (options.output.empty())
        printText(traceCsvOf(ticks));
    else
        say(fmt::format("Wrote {}, with {}.", options.output.string(), counted(ticks.size(), "tick")));
    return ExitStatus::Fine;
}

} // namespace

Command traceCommand(CLI::App& parent)
{
    const auto [command, options]
        = recordingCommand(parent, "trace", "Give a pair's or a gunner's values for each tick", runTrace);
    CLI::App& app = *command.app;
    auto* observer = app.add_option("--observer", options->observer, "Who looks")->type_name("UNIT");
    auto* target = app.add_option("--target", options->target, "Who is looked for")->type_name("UNIT");
    observer->needs(target);
    target->needs(observer);
    app.add_option("--shooter", options->shooter, "This unit's fire control, in place of a pair")
        ->type_name("UNIT")
        ->excludes(observer, target);
    app.add_option("--from", options->from, "The first tick's time")->type_name("TIME");
    app.add_option("--to", options->to, "The last tick's time")->type_name("TIME");
    app.add_option("-o,--output", options->output, "A file to write")->type_name("X.csv|X.json");
    return command;
}

} // namespace sightline
