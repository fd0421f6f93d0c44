#include "core/tools/corpus/open_command.h"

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
    const MapOptions& map = source.mapOptions;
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
    for (const Path& path : source.maps)
        add("map", path.string());
    add("maps", source.mapsFolder.string());
    add("cell", map.cell ? fmt::format("{}", *map.cell) : "");
    add("heights", map.heights ? fmt::format("{}", fmt::join(*map.heights, ",")) : "");
    add("origin", map.origin != Vec3{} ? fmt::format("{},{}", map.origin.x, map.origin.y) : "");
    add("up", map.up == UpAxis::Z ? "z" : "");
    add("scale", map.scale != 1 ? fmt::format("{}", map.scale) : "");
    add("foliage", fmt::format("{}", fmt::join(map.foliageWords, ",")));
    return command + (map.flip ? " --flip" : "");
}

} // namespace sightline
