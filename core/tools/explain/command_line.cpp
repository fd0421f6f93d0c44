#include "core/tools/explain/command_line.h"

#include "core/data/import/map_flags.h"

namespace sightline {
namespace {

std::string quotedForPosix(std::string_view word)
{
    std::string quoted = "'";
    for (const char letter : word)
        quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
    return quoted + "'";
}

/// Double quotes hold in both PowerShell and cmd.exe. What either expands within them is escaped for PowerShell, in a
/// way that leaves cmd.exe nothing to run.
std::string quotedForWindows(std::string_view word)
{
    std::string quoted = "\"";
    for (std::string_view rest = word; !rest.empty(); rest.remove_prefix(1)) {
        const auto begins = [&](const char* letter) { return rest.starts_with(letter); };
        if (std::ranges::any_of(std::array{"$", "`", "“", "”", "„"}, begins))
            quoted += '`';
        quoted += rest[0] == '\n' || rest[0] == '\r' ? ' ' : rest[0];
        if (rest[0] == '"')
            quoted += '"';
        // PowerShell drops this, and cmd.exe finds no variable whose name begins with it.
        if (rest[0] == '%' && rest.size() > 1
            && std::string_view(" .0123456789").find(rest[1]) == std::string_view::npos)
            quoted += "$()";
    }
    // The program would take a backslash before the closing quote as an escape.
    return quoted.append(word.size() - (word.find_last_not_of('\\') + 1), '\\') + '"';
}

} // namespace

std::string shellWord(std::string_view word, CommandShell shell)
{
    const auto isHarmless = [&](char letter) {
        constexpr std::string_view kHarmless = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./=:+";
        return kHarmless.find(letter) != std::string_view::npos
            || letter == (shell == CommandShell::Windows ? '\\' : ',');
    };
    if (!word.empty() && std::ranges::all_of(word, isHarmless))
        return std::string(word);
    return shell == CommandShell::Windows ? quotedForWindows(word) : quotedForPosix(word);
}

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
