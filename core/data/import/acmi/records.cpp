#include "core/data/import/acmi/records.h"

#include <charconv>

namespace sightline::acmi {
namespace {

/// Takes the text up to the next comma that no backslash escapes.
std::string takeField(std::string_view& line)
{
    std::string field;
    std::size_t index = 0;
    for (; index < line.size() && line[index] != ','; ++index) {
        index += line[index] == '\\' && line.substr(index + 1).starts_with(',') ? 1 : 0;
        field += line[index];
    }
    line.remove_prefix(std::min(line.size(), index + 1));
    return field;
}

} // namespace

ObjectId idIn(std::string_view text)
{
    text = trimmed(text);
    ObjectId id = 0;
    return std::from_chars(text.data(), text.data() + text.size(), id, 16).ptr == text.data() + text.size() ? id : 0;
}

Record recordOf(std::string_view line)
{
    Record record;
    record.removes = line.starts_with('-');
    line.remove_prefix(record.removes ? 1 : 0);
    if (!line.starts_with("File")) {
        const std::string id = takeField(line);
        record.id = idIn(id);
        if (record.id == 0 && (id.empty() || id.find_first_not_of("0 ") != std::string::npos))
            refuse("the line starts with neither a time nor an object's hexadecimal id");
    }
    while (!line.empty()) {
        std::string field = takeField(line);
        const std::size_t equals = std::min(field.find('='), field.size());
        std::string name = field.substr(0, equals);
        record.properties.emplace_back(std::move(name), std::move(field.erase(0, equals + 1)));
    }
    return record;
}

Kind kindOf(const std::string& type)
{
    const std::vector<std::string> tags = split(lowerAscii(type), "+");
    const auto has = [&](std::initializer_list<std::string_view> wanted) {
        return std::ranges::find_first_of(tags, wanted) != tags.end();
    };
    if (has({"shrapnel", "explosion"}))
        return {Role::Debris};
    if (has({"decoy", "flare", "chaff", "smokegrenade", "container", "misc"}))
        return {Role::Other};
    if (has({"weapon", "projectile", "missile", "rocket", "bomb", "torpedo", "beam", "shell", "bullet", "grenade"}))
        return {Role::Weapon};
    if (has({"navaid", "bullseye", "waypoint", "parachutist", "aerodrome", "building"}))
        return {Role::Other};
    if (has({"infantry", "human", "biologic"}))
        return {Role::Unit, UnitClass::Infantry};
    if (tags.empty() || has({"air", "fixedwing", "rotorcraft"}))
        return {Role::Unit, UnitClass::Aircraft};
    if (has({"sea", "watercraft", "warship", "submarine", "aircraftcarrier"}))
        return {Role::Unit, UnitClass::Ship};
    if (has({"ground", "vehicle", "tank", "armor", "antiaircraft"}))
        return {Role::Unit, has({"tank"}) ? UnitClass::Mbt : UnitClass::Afv};
    return {Role::Other};
}

} // namespace sightline::acmi
