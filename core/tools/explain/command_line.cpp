#include "core/tools/explain/command_line.h"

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

std::string commandLineFor(std::string_view command, const Source& source, const QuestionOptions& names,
    const std::vector<std::pair<std::string, std::string>>& more)
{
    const std::string file = source.file.string();
    std::string line = fmt::format("sightline {} {}", command, shellWord((file.starts_with('-') ? "./" : "") + file));
    const auto add = [&](std::string_view flag, const std::string& value) {
        if (!value.empty())
            line += fmt::format(" --{}{}{}", flag, value.starts_with('-') ? '=' : ' ', shellWord(value));
    };
    add("at", names.at);
    add("target", names.target);
    add("observer", names.observer);
    add("shooter", names.shooter);
    add("rules", source.rules);
    for (const std::string& setting : source.settings)
        add("set", setting);
    for (const auto& [flag, value] : more)
        add(flag, value);
    for (const std::string& stats : source.stats)
        add("stats", stats);
    add("tick-rate", source.table.tickRate ? fmt::to_string(*source.table.tickRate) : "");
    add("axes", source.table.axes ? std::string(nameOf(*source.table.axes)) : "");
    add("maps", source.mapsFolder.string());
    for (const Path& path : source.maps) {
        const auto flags = flagsOf(source.optionsFor(path));
        add(flags.empty() || source.maps.size() == 1 ? "map" : "map-with", path.string());
        for (const auto& [flag, text] : flags) {
            if (flag->valueName.empty())
                line += fmt::format(" --{}", flag->name);
            else
                add(flag->name, text);
        }
    }
    return line;
}

} // namespace sightline
