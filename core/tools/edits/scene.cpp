#include "core/tools/edits/scene.h"

#include "core/data/import/map_files.h"
#include "core/data/import/stats.h"

namespace sightline {

Loaded loadMatchOrMap(Source source, const Progress& progress)
{
    constexpr double kSceneSeconds = 20;
    if (isGeometryFile(source.file))
        source.maps.insert(source.maps.begin(), std::exchange(source.file, {}));
    Loaded loaded = load(source, progress);
    if (!loaded.match->units.empty() || loaded.match->map.empty())
        return loaded;
    const auto scene = std::make_shared<Match>(*loaded.match);
    scene->end = std::max(scene->end, scene->clock().ticks(kSceneSeconds));
    if (scene->info.name.empty())
        scene->info.name
            = "A scene on " + (source.file.empty() ? source.maps.front() : source.file).filename().string();
    return {scene, loaded.rules};
}

const char* classNameOf(UnitClass unitClass)
{
    constexpr TableBy<UnitClass, const char*> kNames{{"Main battle tank", "Light tank", "Scout vehicle",
        "Tank destroyer", "Artillery", "Soldier", "Aircraft", "Ship"}};
    return kNames[unitClass];
}

Unit withTypicalFigures(Unit unit, const Rules& rules)
{
    Match holder;
    holder.addUnit(std::move(unit));
    applyTypicalStats(holder, rules);
    return holder.units.front();
}

std::vector<Unit> unitsOnOffer(const Source& source, const Rules& rules)
{

    std::vector<Unit> units;
    for (const std::string& table : source.stats) {
        if (!equalsIgnoringCase(table, kTypicalStats))
            std::ranges::move(unitsOfTable(table), std::back_inserter(units));
    }
    for (const UnitClass unitClass : allOf<UnitClass>()) {
        units.emplace_back().name = classNameOf(unitClass);
        units.back().unitClass = unitClass;
    }
    Unit& guard = units.emplace_back();
    guard.name = "Guard";
    guard.unitClass = UnitClass::Infantry;
    guard.mind = "guard";
    for (Unit& unit : units)
        unit = withTypicalFigures(unit, rules);
    return units;
}

Match withoutUnplacedUnits(Match scene)
{
    const std::vector<Unit> units = std::exchange(scene.units, {});
    const std::vector<Track> tracks = std::exchange(scene.tracks, {});
    for (std::size_t index = 0; index < units.size(); ++index) {
        if (!tracks[index].samples.empty())
            scene.tracks[scene.addUnit(units[index])] = tracks[index];
    }
    return scene;
}

} // namespace sightline
