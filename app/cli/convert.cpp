#include "app/cli/command.h"
#include "core/data/import/oddities.h"

namespace sightline {
namespace {

struct ConvertOptions : OutputOptions {
    std::string extension;
};

ExitStatus runConvert(const ConvertOptions& options)
{
    checkOutput(options.output, options.extension, options.source);
    Copier copier(options.source, options.output, options.privacy);
    const Overflow spill = [&](Match& part) { copier.spill(part); };
    const auto [match, rules]
        = load(options.source, progressAloud("Reading"), options.extension == ".slr" ? spill : nullptr);
    complainOf(doubtsUnder(*match, *rules));
    return saveAloud(copier, *match, *match, options);
}

Command convertCommand(CLI::App& parent, const char* name, const char* description, const std::string& extension)
{
    const auto [command, options] = recordingCommand(parent, name, description, runConvert);
    options->extension = extension;
    addOutputOptions(*command.app, *options, "X" + extension);
    return command;
}

} // namespace

Command importCommand(CLI::App& parent)
{
    return convertCommand(
        parent, "import", "Pack a recording, with its map, figures and rules, into a .slr replay", ".slr");
}

Command exportCommand(CLI::App& parent)
{
    return convertCommand(parent, "export", "Write a recording as a match log", ".jsonl");
}

} // namespace sightline
