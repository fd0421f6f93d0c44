#include "app/cli/command.h"
#include "app/options/output.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

void sayUnits(const Match& match)
{
    Rows rows{{"id", "name", "team", "vehicle", "view range", "camo"}};
    for (const Unit& unit : match.units) {
        const auto figure
            = [&](const std::optional<double>& value, std::string_view name, std::string (*spell)(double)) {
                  return value ? spell(*value) + (unit.assumes(name) ? " (assumed)" : "") : "unknown";
              };
        rows.push_back({unit.id, unit.label(), unit.team,
            unit.vehicleType.empty() ? std::string(nameOf(unit.unitClass)) : unit.vehicleType,
            figure(unit.viewRange, "viewRange", metres), figure(unit.camo, "camo", fractionText)});
    }
    sayTable(rows);
}

ExitStatus runInfo(const CommonOptions& options)
{
    const MatchContext context = loadAloud(options);
    const auto& match = context.match;
    const auto& rules = context.rules;
    const IntegrationStep step = integrationStepOf(context);
    if (options.json) {
        Json json = infoJson(*match, *rules);
        json["step"] = stepJson(step);
        printJson(json);
        return ExitStatus::Fine;
    }
    const Map& map = match->map;
    Rows rows{{"Match", match->info.name.empty() ? options.source.file.filename().string() : match->info.name},
        {"Duration",
            fmt::format("{} at {} ticks a second{}", match->clock().format(match->end), match->clock().tickRate,
                match->info.complete ? "" : ", incomplete")},
        {"Rules", rules->name},
        {"Records",
            fmt::format("{}, {}, {}", counted(match->poseCount(), "pose"), counted(match->shotCount(), "shot"),
                counted(match->claims.size(), "claim"))},
        {"Map",
            map.empty() ? "none; add one with --map"
                        : fmt::format("{}, {}, {}", counted(map.terrain.size(), "terrain tile"),
                              counted(map.solids.size(), "solid"), counted(map.foliage.size(), "foliage volume"))}};
    if (!match->info.startedAt.empty())
        rows.insert(rows.begin() + 1, {"Started", match->info.startedAt});
    if (match->info.recorder != kNoUnit)
        rows.push_back({"Recorded by", match->units[match->info.recorder].label()});
    if (const std::size_t doubts = context.doubts().all().size(); doubts > 0)
        rows.push_back({"Doubts", fmt::format("{}; `sightline validate` lists them", doubts)});
    rows.push_back({"Integration", fmt::format("{}. {}", step.words(), step.next)});
    sayTable(rows);
    if (!match->units.empty()) {
        say();
        sayUnits(*match);
    }
    return ExitStatus::Fine;
}

} // namespace

Command infoCommand(CLI::App& parent)
{
    return recordingCommand(parent, "info", "Say what a recording holds", runInfo).first;
}

} // namespace sightline
