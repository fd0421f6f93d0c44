#include "app/cli/command.h"
#include "app/options/output.h"
#include "core/foundation/limits.h"

#include <CLI/CLI.hpp>

namespace sightline {
namespace {

struct DivergeOptions : CommonOptions {
    Path saved;
};

Json savedEvents(const Path& path)
{
    const std::string text = readFile(path, limits::kInflatedBytes);
    const Json saved = at(path.string(), [&] { return parseJson(text); });
    const auto isEvent = [](const Json& event) { return event.contains("tick") && event["tick"].is_number_integer(); };
    if (!saved.contains("events") || !saved["events"].is_array() || !std::ranges::all_of(saved["events"], isEvent))
        refuse("{}: is not the output of `sightline events --json`", path.string());
    return saved["events"];
}

/// Null if the two lists are the same.
Json firstDivergence(const Json& here, const Json& there)
{
    const auto [ours, theirs] = std::mismatch(here.begin(), here.end(), there.begin(), there.end());
    if (ours == here.end() && theirs == there.end())
        return {};
    const Json own = ours != here.end() ? *ours : Json::object();
    const Json other = theirs != there.end() ? *theirs : Json::object();
    const Tick tick = std::min(own.value("tick", kNever), other.value("tick", kNever));
    const Json changes = Json::diff(own, other);
    const bool sameEvent = own.value("tick", kNever) == other.value("tick", kNever) && !changes.empty();
    return {{"tick", tick}, {"field", sameEvent ? changes[0]["path"].get<std::string>().substr(1) : "kind"},
        {"here", own.value("tick", kNever) == tick ? own : Json()},
        {"there", other.value("tick", kNever) == tick ? other : Json()}};
}

ExitStatus runDiverge(const DivergeOptions& options)
{
    const Json there = savedEvents(options.saved);
    const Execution execution = execute(options, Purpose::Events);
    const Json first = firstDivergence(listJson(execution.timeline().events(), execution.context()), there);
    const auto words = [&](const char* side) { return first[side].is_null() ? "no such event" : first[side].dump(); };
    if (options.json)
        printJson({{"first", first}});
    else if (first.is_null())
        say(fmt::format("All {} are the same.", counted(there.size(), "event")));
    else
        sayTable({{fmt::format("tick {}", first["tick"].dump()),
                      fmt::format("they first differ in {}", first["field"].dump())},
            {"here", words("here")}, {"there", words("there")}});
    return first.is_null() ? ExitStatus::Fine : ExitStatus::Finding;
}

} // namespace

Command divergeCommand(CLI::App& parent)
{
    const auto [command, options]
        = recordingCommand(parent, "diverge", "Find the first event that another machine got otherwise", runDiverge);
    command.app->add_option("--from", options->saved, "What `events --json` printed there")
        ->required()
        ->type_name("X.json");
    return command;
}

} // namespace sightline
