#include "app/cli/command.h"
#include "app/cli/output.h"

namespace sightline {
namespace {

struct ConvertOptions : CommonOptions {
    Path output;
    SavedAs format = SavedAs::Replay;
};

ExitStatus runConvert(const ConvertOptions& options)
{
    checkOutput(options.output, options.format == SavedAs::Replay ? ".slr" : ".jsonl", options.source);
    const auto [match, rules] = loadAloud(options);
    save(*match, options.output, options.format);
    saySaved(options.output, *match, options.json);
    return ExitStatus::Fine;
}

Command convertCommand(CLI::App& parent, const char* name, const char* description, SavedAs format)
{
    const auto [command, options] = recordingCommand(parent, name, description, runConvert);
    options->format = format;
    command.app->add_option("-o,--output", options->output, "The file to write")
        ->required()
        ->type_name(format == SavedAs::Replay ? "X.slr" : "X.jsonl");
    return command;
}

} // namespace

Command importCommand(CLI::App& parent)
{
    return convertCommand(
        parent, "import", "Pack a recording, with its map, figures and rules, into a .slr replay", SavedAs::Replay);
}

Command exportCommand(CLI::App& parent)
{
    return convertCommand(parent, "export", "Write a recording as a match log", SavedAs::Log);
}

} // namespace sightline
