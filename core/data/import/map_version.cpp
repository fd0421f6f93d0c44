#include "core/data/import/map_version.h"

#include "core/data/import/map_files.h"

namespace sightline {
namespace {

template <class Object>
std::array<double, 3> middleOf(const Object& object)
{
    Vec3 middle;
    if constexpr (std::is_same_v<Object, Lamp>)
        middle = object.position;
    else if constexpr (requires { object.bounds(); })
        middle = object.bounds().center();
    else
        middle = object.box.center;
    return {middle.x, middle.y, middle.z};
}

/// Gives the ids of those that the version replaces.
template <class Object>
std::vector<std::string> pairUnnamed(const std::vector<Object>& own, std::vector<Object>& version)
{
    std::multimap<std::array<double, 3>, std::string> left;
    std::set<std::string> taken;
    for (const Object& object : own) {
        if (isMadeUp(object.id))
            left.emplace(middleOf(object), *taken.insert(object.id).first);
    }
    const auto given = static_cast<std::size_t>(std::ranges::count_if(version, isMadeUp, &MapObject::id));
    const bool standsForAll = given > 0 && 2 * given >= left.size();
    std::vector<std::string> replaced;
    std::vector<Object*> unpaired;
    for (Object& object : version) {
        if (!isMadeUp(object.id))
            continue;
        if (const auto same = left.find(middleOf(object)); same != left.end())
            object.id = replaced.emplace_back(left.extract(same).mapped());
        else
            unpaired.push_back(&object);
    }
    std::set<std::string> spare;
    for (const auto& [middle, id] : standsForAll ? left : decltype(left){})
        spare.insert(replaced.emplace_back(id));
    for (std::size_t number = taken.size(); Object * object : unpaired) {
        if (spare.erase(object->id) > 0)
            continue;
        while (!taken.insert(object->id).second)
            object->id = fmt::format("{}#{}", object->id.substr(0, object->id.find('#')), ++number);
    }
    return replaced;
}

std::map<std::string, Vec3> centersOfBoxes(const Map& map)
{
    std::map<std::string, Vec3> centers;
    for (const Solid& solid : map.solids) {
        if (!solid.mesh)
            centers.try_emplace(solid.id, solid.box.center);
    }
    for (const Foliage& foliage : map.foliage)
        centers.try_emplace(foliage.id, foliage.box.center);
    return centers;
}

} // namespace

void pairUnnamedObjects(Match& match, Map& version)
{
    forEachObjectList(
        []<class Object>(std::vector<Object>& own, std::vector<Object>& given) {
            if constexpr (!std::is_same_v<Object, TerrainTile>) { // A tile is known by where it lies.
                const std::vector<std::string> replaced = pairUnnamed(own, given);
                const std::set<std::string> ids(replaced.begin(), replaced.end());
                std::erase_if(own, [&](const MapObject& object) { return ids.contains(object.id); });
            }
        },
        match.map, version);
}

void giveWayTo(Match& match, const Match& version)
{
    std::set<std::pair<std::string_view, std::size_t>> given;
    for (const InputEvent& event : version.inputEvents) {
        if (!event.object().empty())
            given.emplace(event.object(), event.what.index());
    }
    std::erase_if(match.inputEvents,
        [&](const InputEvent& event) { return given.contains({event.object(), event.what.index()}); });
    const auto before = centersOfBoxes(match.map);
    const auto after = centersOfBoxes(version.map);
    for (InputEvent& event : match.inputEvents) {
        auto* move = std::get_if<Move>(&event.what);
        if (move != nullptr && move->center && before.contains(move->object) && after.contains(move->object))
            move->center = *move->center + (after.at(move->object) - before.at(move->object));
    }
}

} // namespace sightline
