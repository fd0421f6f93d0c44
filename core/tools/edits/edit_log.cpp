#include "core/tools/edits/edit_log.h"

#include "core/data/import/source.h"
#include "core/data/replay/log.h"
#include "core/foundation/json.h"

#include <sstream>

namespace sightline {
namespace {

std::optional<Match> editLogIn(const Path& map)
{
    if (extensionOf(map) != ".jsonl" || !holdsEdits(readRecording(map, {}, Extent::Roster).info))
        return std::nullopt;
    return readRecording(map);
}

} // namespace

std::string editLogOf(const Match& from, const Match& to)
{
    Match log;
    log.info.clock = from.clock();
    log.info.mapName = from.info.mapName;
    std::set<std::string, std::less<>> ids;
    Json settings = Json::array();
    for (const MatchEdit& edit : editsBetween(from, to)) {
        if (!edit.setting)
            ids.insert(edit.key);
        else if (const UnitIndex unit = edit.setting->unit;
            edit.setting->field == "present" && edit.setting->value == "true")
            log.tracks[log.addUnit(to.units[unit])] = to.tracks[unit];
        else
            settings.push_back(edit.key + "=" + edit.setting->value);
    }
    log.info.extra = {textOf({{"edits", settings}})};
    // Each is deleted and given anew, so that nothing that happened to the old one stays behind.
    std::set<std::string> earlier;
    forEachObjectList(
        [&](auto& written, const auto& before, const auto& after) {
            for (const MapObject& object : before) {
                if (ids.contains(object.id) && earlier.insert(object.id).second)
                    log.inputEvents.push_back({0, Remove{object.id}});
            }
            std::ranges::copy_if(
                after, std::back_inserter(written), [&](const MapObject& object) { return ids.contains(object.id); });
        },
        log.map, from.map, to.map);
    std::ranges::copy_if(to.inputEvents, std::back_inserter(log.inputEvents),
        [&](const InputEvent& event) { return ids.contains(event.object()); });
    log.settle(std::nullopt);
    std::ostringstream text;
    writeLog(text, log, log.info);
    return text.str();
}

std::vector<Unit> unitsPlacedBy(const Path& map)
{
    const auto log = editLogIn(map);
    return log ? log->units : std::vector<Unit>{};
}

void applyUnitEdits(Match& match, const Path& map, const World& ground)
{
    const auto log = editLogIn(map);
    if (!log)
        return;
    at(map.string(), [&] {
        for (UnitIndex placed = 0; placed < log->units.size(); ++placed) {
            const Unit& unit = log->units[placed];
            const UnitIndex own = match.findUnit(unit.id);
            const auto pose = firstPoseOf(log->tracks[placed]);
            if (!match.tracks[own].samples.empty() || match.units[own].team != unit.team)
                refuse("places the unit \"{}\", and the match has one with that id already", unit.id);
            if (!pose)
                refuse("gives the unit \"{}\" no pose", unit.id);
            match.units[own] = unit;
            match.tracks[own].samples = {PoseSample::of(0, *pose)};
        }
        const Json extra = parseJson(log->info.extra.text);
        for (const Json& setting : extra.at("edits")) {
            if (!setting.is_string() || !isUnitSetting(setting.get<std::string>()))
                refuse("each of its \"edits\" must be text such as \"unit.u3.east=5\", and one is {}", textOf(setting));
            applyUnitSetting(match, UnitSetting::parse(setting.get<std::string>(), match), ground);
        }
    });
}

} // namespace sightline
