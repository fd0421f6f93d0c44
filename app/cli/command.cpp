#include "app/cli/command.h"

#include "app/options/output.h"
#include "core/evidence/anonymise.h"
#include "core/notes/note_file.h"

namespace sightline {

void addOutputOptions(CLI::App& app, OutputOptions& options, const std::string& example)
{
    app.add_option("-o,--output", options.output, "The file to write")->required()->type_name(example);
    app.add_flag(
        "--anonymise", options.anonymise, "Replace names, and drop all fields that could hold one or an account id");
}

void addClipsOption(CLI::App& app, std::vector<Path>& clips)
{
    app.add_option("--clip", clips, "Hold this clip within the page; repeatable")
        ->type_name("FILE")
        ->allow_extra_args(false);
}

ExitStatus saveAloud(Match copy, const Match& original, const OutputOptions& options, Spool* earlier)
{
    checkOutput(options.output, options.source);
    if (options.anonymise) {
        if (std::ranges::any_of(copy.units, [](const Unit& unit) { return unit.label() == unit.id; }))
            complain("warning: some units are known only by their ids, and ids are kept");
        anonymise(copy);
    }
    saveWithNotes(options.source.file, original, options.output, copy, [&] {
        if (earlier != nullptr)
            writeAtomically(options.output, [&](std::ostream& stream) { earlier->write(stream, copy); });
        else
            save(copy, options.output);
    });
    saySaved(options.output, copy, options.json);
    return ExitStatus::Fine;
}

Loaded loadAloud(const CommonOptions& options, const Overflow& overflow)
{
    Loaded loaded = load(options.source, {}, overflow);
    for (const std::string& warning : loaded.match->warnings)
        complain("warning: " + warning);
    return loaded;
}

Execution execute(const CommonOptions& options, Purpose purpose)
{
    const auto [match, rules] = loadAloud(options);
    return Execution(Stage(match, rules), {options.threads, {}, purpose});
}

} // namespace sightline
