#include "app/cli/command.h"

#include "app/options/output.h"
#include "core/engine/system_list.h"
#include "core/foundation/platform.h"
#include "core/tools/validate/validate.h"

namespace sightline {

void addOutputOptions(CLI::App& app, OutputOptions& options, const std::string& example)
{
    app.add_option("-o,--output", options.output, "The file to write")->required()->type_name(example);
    addPrivacyOptions(app, options.privacy, true);
}

void addClipsOption(CLI::App& app, std::vector<Path>& clips)
{
    app.add_option("--clip", clips, "Hold this clip within the page; repeatable")
        ->type_name("FILE")
        ->allow_extra_args(false);
}

ExitStatus saveAloud(Copier& copier, Match copy, const Match& original, const OutputOptions& options)
{
    Match outline;
    outline.info = copy.info;
    outline.units = copy.units;
    outline.end = copy.end;
    if (const auto aside = copier.save(std::move(copy), original))
        complain(fmt::format("The notes of an earlier {} are now in {}.", options.output.string(), aside->string()));
    if (options.privacy != Privacy::Named)
        complainKey(anonymityKey(outline));
    saySaved(options.output, outline, options.json);
    return ExitStatus::Fine;
}

void handOverTo(std::string_view sibling, std::span<char*> arguments)
{
    Heartbeat::silence();
    becomeSibling(sibling, arguments);
}

MatchContext loadAloud(const CommonOptions& options)
{
    MatchContext context = inspected(load(options.source, progressAloud("Reading")));
    complainOf(context.doubts().all());
    const Rules& rules = *context.rules;
    if (rules.spotting.schedule == ScheduleSource::Recorded
        && (!rules.studio.senses.empty() || !systemsFor(context).front()->traits().scheduled))
        complain("warning: spotting.schedule = \"recorded\" times only the checks of the model \"rays\"; senses and "
                 "other models keep to their own intervals");
    return context;
}

Execution execute(const CommonOptions& options, Purpose purpose)
{
    return Execution(loadAloud(options), {options.threads, progressAloud("Re-executing"), purpose});
}

} // namespace sightline
