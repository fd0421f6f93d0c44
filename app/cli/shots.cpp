#include "app/cli/command.h"
#include "app/options/output.h"
#include "core/tools/json/match_json.h"
#include "core/tools/shots/ideal.h"
#include "core/tools/shots/shot_report.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

struct ShotsOptions : CommonOptions {
    std::string shooter;
    std::string target;
    std::string at;
};

void sayIdeal(const Execution& execution, const ShotsOptions& options)
{
    const Match& match = execution.match();
    const auto lay = idealLayOf(execution, execution.snapshotAt(match.parseTime(options.at)),
        match.findUnit(options.shooter), match.findUnit(options.target));
    if (!lay)
        refuse("a solution needs two different units that both have a position at {}", options.at);
    options.json ? printJson(toJson(*lay)) : say(lay->summary);
}

void sayShot(const ShotReport& report, const Clock& clock)
{
    say(fmt::format("{}  {}", clock.format(report.shot.tick), report.summary));
    if (report.outcome != ShotOutcome::Miss)
        return;
    Rows rows{{"", "right", "up"}};
    const auto add = [&](std::string_view name, const Offset& offset, const std::string& cause) {
        const auto figure = [](double value) { return fmt::format("{:+.2f} m", std::round(value * 100) / 100 + 0.0); };
        rows.push_back({std::string(name), figure(offset.right), figure(offset.up), cause});
    };
    for (const MissPart part : allOf<MissPart>()) {
        if (report.miss->parts[part].size() >= 0.005)
            add(partWords(part), report.miss->parts[part], report.causes[part]);
    }
    add("in all", report.miss->whole, "");
    sayTable(rows, "           ");
    for (const std::string& note : report.shot.gun ? report.notes : std::vector<std::string>{})
        say("           " + note);
}

ExitStatus runShots(const ShotsOptions& options)
{
    const Execution execution = execute(options);
    const MatchContext& context = execution.context();
    const Match& match = execution.match();
    if (!options.at.empty() && !options.target.empty()) {
        sayIdeal(execution, options);
        return ExitStatus::Fine;
    }
    const UnitIndex shooter = match.unitOrNone(options.shooter);
    const UnitIndex target = match.unitOrNone(options.target);
    const Shot* only = options.at.empty() ? nullptr : &nearestShot(execution, shooter, match.parseTime(options.at));
    std::vector<ShotReport> reports;
    TableBy<ShotOutcome, std::size_t> counts;
    for (const Shot& shot : between(execution.timeline().shots(), match.info.opensAt, kNever)) {
        if ((shooter == kNoUnit || shot.shooter == shooter) && (target == kNoUnit || shot.target == target)
            && (only == nullptr || &shot == only))
            ++counts[reports.emplace_back(reportOn(shot, execution)).outcome];
    }
    std::vector<Event> ignored;
    std::ranges::copy_if(between(execution.timeline().events(), match.info.opensAt, kNever),
        std::back_inserter(ignored), [&](const Event& event) {
            return event.isInVain() && only == nullptr && (shooter == kNoUnit || event.unit == shooter);
        });

    Json totals = Json::object();
    std::vector<std::string> words;
    for (const ShotOutcome outcome : allOf<ShotOutcome>()) {
        totals[std::string(nameOf(outcome))] = counts[outcome];
        if (counts[outcome] > 0)
            words.push_back(fmt::format("{} {}", nameOf(outcome), counts[outcome]));
    }
    if (options.json) {
        printJson({{"counts", totals}, {"shots", listJson(reports, context)}, {"ignored", listJson(ignored, context)}});
        return ExitStatus::Fine;
    }
    for (const ShotReport& report : reports)
        sayShot(report, match.clock());
    for (const Event& event : ignored)
        say(fmt::format("{}  {}.", match.clock().format(event.tick), eventWords(event, context)));
    say(reports.empty()
            ? "No shot to explain: that needs a gunner's trigger, or a fire record with its origin and velocity."
            : fmt::format("In all: {}.", fmt::join(words, ", ")));
    return ExitStatus::Fine;
}

} // namespace

Command shotsCommand(CLI::App& parent)
{
    const auto [command, options]
        = recordingCommand(parent, "shots", "Say where each shot went, and why each miss missed", runShots);
    auto* shooter = command.app->add_option("--shooter", options->shooter, "Only this unit's shots")->type_name("UNIT");
    command.app->add_option("--target", options->target, "Only shots at this unit")->type_name("UNIT");
    command.app
        ->add_option("--at", options->at, "Only the shot nearest to this time; with --target, the ideal solution then")
        ->type_name("TIME")
        ->needs(shooter);
    return command;
}

} // namespace sightline
