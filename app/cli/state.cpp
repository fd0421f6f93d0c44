#include "app/cli/command.h"
#include "app/options/output.h"

namespace sightline {
namespace {

struct StateOptions : CommonOptions {
    std::string at;
};

ExitStatus runState(const StateOptions& options)
{
    const Execution execution = execute(options);
    const MatchContext& context = execution.context();
    const Tick tick = execution.match().parseTime(options.at);
    if (options.json) {
        printJson(stateJson(execution, tick));
        return ExitStatus::Fine;
    }
    const EngineState engine = execution.stateAt(tick);
    const Snapshot now = execution.snapshotAt(tick);
    const Teams& teams = *now.teams;
    Rows rows{{"unit", "team", "status", "position", "yaw", "to the enemy"}};
    for (UnitIndex unit = 0; unit < context.unitCount(); ++unit) {
        const UnitState& state = now.unitStates[unit];
        std::vector<std::string> views;
        for (TeamIndex team = 0; team < context.teamCount(); ++team) {
            if (team != teams.ofUnit[unit])
                views.push_back(fmt::format("{}{}", context.teamCount() > 2 ? context.teamName(team) + ": " : "",
                    nameOf(engine.knowledge.visibility(team, unit))));
        }
        const auto& [x, y, z] = state.pose.position;
        rows.push_back({context.label(unit), context.teamName(teams.ofUnit[unit]), std::string(nameOf(state.presence)),
            state.placed ? fmt::format("{:.1f}, {:.1f}, {:.1f}", x, y, z) : "unknown",
            state.placed ? fmt::format("{:.0f}°", state.pose.hull.yaw) : "", fmt::to_string(fmt::join(views, ", "))});
    }
    say(fmt::format("At {} (tick {}){}:", context.clock().format(tick), tick,
        execution.match().restsOnTypicalFigures() ? ", assuming typical figures" : ""));
    sayTable(rows);
    Rows meters;
    for (UnitIndex guard = 0; guard < context.unitCount(); ++guard) {
        for (UnitIndex target = 0; target < context.unitCount()
            && meterScaleOf(context.statsOf(engine.simulation.unitStates()[guard]), *context.rules);
            ++target) {
            if (const Meter meter = engine.meters.meter(guard, target); meter != Meter{})
                meters.push_back({"meter of " + context.label(guard), "over " + context.label(target),
                    fmt::format("{:.1f}", meter.value), std::string(meter.stateName())});
        }
    }
    sayTable(meters);
    return ExitStatus::Fine;
}

} // namespace

Command stateCommand(CLI::App& parent)
{
    const auto [command, options] = recordingCommand(parent, "state", "Show every unit at one moment", runState);
    command.app->add_option("--at", options->at, "Seconds, m:ss.s or #tick")->required()->type_name("TIME");
    return command;
}

} // namespace sightline
