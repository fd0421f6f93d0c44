#include "core/tools/corpus/open_command.h"
#include "core/data/import/map_flags.h"

namespace sightline {
namespace {

std::string shellWord(std::string_view word)
{
    constexpr std::string_view kHarmless = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./=:,+";
    if (!word.empty() && word.find_first_not_of(kHarmless) == std::string_view::npos)
        return std::string(word);
    std::string quoted = "'";
    for (const char letter : word)
        quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
    return quoted + "'";
}

} // namespace

QuestionOptions namesIn(const Json& difference)
{
    const auto nameOf
        = [&](const char* role) { return difference.at(role).is_null() ? "" : difference.at(role).get<std::string>(); };
    const std::string at = fmt::format("#{}", difference.at("tick").get<Tick>());
    return nameOf("shooter").empty() ? QuestionOptions{at, nameOf("observer"), nameOf("target")}
                                     : QuestionOptions{at, {}, {}, nameOf("shooter")};
}

std::string openCommandFor(const Study& study, const Path& file, const Json& difference)
{
    std::string command = "sightline open " + shellWord((file.string().starts_with('-') ? "./" : "") + file.string());
    const auto add = [&](std::string_view flag, const std::string& value) {
        if (!value.empty())
            command += fmt::format(" --{}{}{}", flag, value.starts_with('-') ? '=' : ' ', shellWord(value));
    };
    const auto addEach = [&](std::string_view flag, const auto& values) {
        for (const auto& value : values)
            add(flag, value);
    };
    const Source& source = study.source;

    const QuestionOptions names = namesIn(difference);
    add("at", names.at);
    add("target", names.target);
    add("observer", names.observer);
    add("shooter", names.shooter);
    add("rules", source.rules);
    addEach("set", source.settings);
    add("against", study.against.rules);
    addEach("set-b", study.against.settings);
    addEach("stats", source.stats);
    add("tick-rate", source.table.tickRate ? fmt::to_string(*source.table.tickRate) : "");
    add("axes", source.table.axes ? std::string(nameOf(*source.table.axes)) : "");
    add("maps", source.mapsFolder.string());
    for (const Path& path : source.maps) {
        const auto flags = flagsOf(source.optionsFor(path));
        add(flags.empty() || source.maps.size() == 1 ? "map" : "map-with", path.string());
        for (const auto& [flag, text] : flags)
            flag->valueName.empty() ? void(command += fmt::format(" --{}", flag->name)) : add(flag->name, text);
    }
    return command;
}

} // namespace sightline
