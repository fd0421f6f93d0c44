#include "app/cli/command.h"
#include "app/options/output.h"

namespace sightline {
namespace {

struct FindOptions {
    Path folder;
    std::string player;
    bool json = false;
};

ExitStatus runFind(const FindOptions& options)
{
    Json matches = Json::array();
    Json unreadable = Json::array();
    Rows rows;
    bool unsearched = false;
    const std::vector<Path> files = recordingsIn(options.folder);
    for (const Path& file : files) {
        try {
            const Match roster = readRecording(file, {}, Extent::Roster);
            for (const UnitIndex index : roster.unitsLike(options.player)) {
                const Unit& unit = roster.units[index];
                matches.push_back({{"path", file.string()}, {"id", unit.id}, {"name", unit.label()},
                    {"team", unit.team}, {"vehicleType", unit.vehicleType}, {"match", roster.info.name},
                    {"startedAt", roster.info.startedAt}});
                rows.push_back(
                    {file.string(), unit.label(), unit.vehicleType, roster.info.startedAt, roster.info.name});
            }
        } catch (const InputError& error) {
            complain(std::string("warning: ") + error.what());
            unreadable.push_back(file.string());
            unsearched = unsearched || !hasExtension(file, kRecordingExtensions);
        }
    }
    if (options.json) {
        printJson({{"searched", files.size()}, {"matches", matches}, {"unreadable", unreadable}});
    } else {
        sayTable(rows);
        say(fmt::format(
            "{} like \"{}\" in {}.", counted(rows.size(), "player"), options.player, counted(files.size(), "file")));
    }
    return unsearched ? ExitStatus::Finding : ExitStatus::Fine;
}

} // namespace

Command findCommand(CLI::App& parent)
{
    const auto options = std::make_shared<FindOptions>();
    CLI::App* app = parent.add_subcommand("find", "List the recordings in a folder that a player is in");
    app->add_option("FOLDER", options->folder, "Searched with its subfolders")->required()->type_name("");
    app->add_option("--player", options->player, "Part of a name, in any letter case, or an id")
        ->required()
        ->type_name("NAME");
    addJsonFlag(*app, options->json);
    return {app, [options] { return runFind(*options); }};
}

} // namespace sightline
