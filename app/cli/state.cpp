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
    const Stage& stage = execution.stage();
    const Tick tick = execution.match().parseTime(options.at);
    if (options.json) {
        printJson(stateJson(execution, tick));
        return ExitStatus::Fine;
    }
    const State state = execution.stateAt(tick);
    Rows rows{{"unit", "team", "status", "position", "yaw", "to the enemy"}};
    for (UnitIndex unit = 0; unit < stage.unitCount(); ++unit) {
        const Condition& condition = state.course.conditions()[unit];
        std::vector<std::string> views;
        for (TeamIndex team = 0; team < stage.teams.count(); ++team) {
            if (team != stage.teams.ofUnit[unit])
                views.push_back(fmt::format("{}{}", stage.teams.count() > 2 ? stage.teams.names[team] + ": " : "",
                    nameOf(state.knowledge.visibility(team, unit))));
        }
        const auto& [x, y, z] = condition.pose.position;
        rows.push_back({stage.label(unit), execution.match().units[unit].team, std::string(nameOf(condition.presence)),
            condition.placed ? fmt::format("{:.1f}, {:.1f}, {:.1f}", x, y, z) : "unknown",
            condition.placed ? fmt::format("{:.0f}°", condition.pose.hull.yaw) : "",
            fmt::to_string(fmt::join(views, ", "))});
    }
    say(fmt::format("At {} (tick {}){}:", stage.clock().format(tick), tick,
        execution.match().restsOnTypicalFigures() ? ", assuming typical figures" : ""));
    sayTable(rows);
    Rows meters;
    for (UnitIndex guard = 0; guard < stage.unitCount(); ++guard) {
        for (UnitIndex target = 0; target < stage.unitCount() && stage.profiles[guard].mind != Mind::None; ++target) {
            if (const Meter meter = state.meters.meter(guard, target); meter != Meter{})
                meters.push_back({"meter of " + stage.label(guard), "over " + stage.label(target),
                    fmt::format("{:.1f}", meter.value), std::string(nameOf(meter.state))});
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
