#include "app/options/options.h"

#include <CLI/CLI.hpp>

namespace sightline {
namespace {

/// Maps and their options, in the order typed, since that says which belongs to which.
class MapArguments {
public:
    explicit MapArguments(Source& source)
        : m_source(source)
    {
    }

    void addMap(const Path& map, bool ownsWhatFollows)
    {
        m_source.maps.push_back(map);
        m_owning = ownsWhatFollows;
    }

    void addOption(const MapFlag& flag, const std::string& text)
    {
        const Given given{&flag, text, m_source.maps.size(), m_owning};
        const auto same = std::ranges::find_if(
            m_given, [&](const Given& other) { return other.flag == &flag && other.mapsBefore == given.mapsBefore; });
        if (same == m_given.end())
            m_given.push_back(given);
        else if (flag.name == "tag" || flag.name == "leave-out" || flag.name == "foliage")
            same->text += "," + text;
        else if (same->text != text)
            refuse("--{} is given twice for one map; put each after its own --map", flag.name);
        shareOut();
    }

private:
    struct Given {
        const MapFlag* flag = nullptr;
        std::string text;
        std::size_t mapsBefore = 0;
        bool owned = false;
    };

    bool isForAll(const Given& given) const
    {
        return !given.owned && std::ranges::count_if(m_given, [&](const Given& other) {
            return other.flag == given.flag && !other.owned;
        }) == 1;
    }

    void shareOut()
    {
        m_source.mapOptions = {};
        m_source.placements.clear();
        for (const Given& given : m_given) {
            if (isForAll(given))
                given.flag->read(m_source.mapOptions, given.text);
        }
        for (const Given& given : m_given) {
            if (isForAll(given))
                continue;
            if (given.mapsBefore == 0)
                refuse("--{} is given more than once, so each must follow the --map that it is for", given.flag->name);
            const Path& map = m_source.maps[given.mapsBefore - 1];
            if (std::ranges::count(m_source.maps, map) > 1)
                refuse(
                    "{} is given twice with options of its own; to place it twice, name it in a map log", map.string());
            given.flag->read(m_source.placements.try_emplace(map, m_source.mapOptions).first->second, given.text);
        }
    }

    Source& m_source;
    std::vector<Given> m_given;
    bool m_owning = false;
};

} // namespace

void addMapOptions(CLI::App& app, Source& source)
{
    const auto arguments = std::make_shared<MapArguments>(source);
    const auto add = [&](const std::string& flag, std::string_view value, std::string_view help,
                         const std::function<void(const std::string&)>& take) {
        CLI::Option* option = value.empty()
            ? app.add_flag_callback(
                  flag, [take] { take("on"); }, std::string(help))
            : app.add_option_function<std::string>(flag, take, std::string(help))->type_name(std::string(value));
        option->trigger_on_parse()->group("Maps");
    };
    add("--map", "FILE", "A map log, heightmap or mesh; repeatable",
        [arguments](const std::string& file) { arguments->addMap(file, false); });
    add("--map-with", "FILE", "The same, and the map options that follow are its own",
        [arguments](const std::string& file) { arguments->addMap(file, true); });
    app.add_option("--maps", source.mapsFolder, "A folder in which the files that a log names may also lie")
        ->type_name("FOLDER")
        ->check(CLI::ExistingDirectory.description(""))
        ->group("Maps");
    for (const MapFlag& flag : mapFlags())
        add(fmt::format("--{}", flag.name), flag.valueName, flag.help,
            [arguments, &flag](const std::string& text) { arguments->addOption(flag, text); });
}

} // namespace sightline
