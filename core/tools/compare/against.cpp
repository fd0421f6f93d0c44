#include "core/tools/compare/against.h"

#include "core/data/import/map_files.h"
#include "core/data/import/stats.h"
#include "core/data/rules/rule_file.h"
#include "core/tools/edits/edit_log.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

/// A heightmap or a mesh is placed as A's of the same kind is.
Source sourceOfMap(const Path& map, const Source& ofA)
{
    Source source = ofA;
    source.maps = {map};
    std::vector<Path> known = ofA.maps;
    known.push_back(ofA.file);
    if (const auto alike = std::ranges::find(known, extensionOf(map), extensionOf); alike != known.end())
        source.placements.try_emplace(map, ofA.optionsFor(*alike));
    return source;
}

/// A heightmap's id is its file's name, so another version of it is known by lying in the same place.
void replaceTiles(Match& match, const Map& before)
{
    std::vector<TerrainTile>& tiles = match.map.terrain;
    for (const TerrainTile& old : before.terrain) {
        const auto own = std::ranges::find(tiles, old.heights, &TerrainTile::heights);
        const auto successor = std::ranges::find_if(tiles, [&](const TerrainTile& tile) {
            return std::ranges::count(before.terrain, tile.id, &MapObject::id) == 0 && tile.appears == old.appears
                && tile.origin == old.origin && flat(tile.bounds().size()) == flat(old.bounds().size());
        });
        if (own == tiles.end() || successor == tiles.end())
            continue;
        *own = *successor;
        own->id = old.id;
        tiles.erase(successor);
    }
}

/// A whole new export that lacks an object looks like a deletion, and is none.
void noteLeftOver(Match& match, const Map& before, const Path& map, const Source& source)
{
    Match alone;
    alone.info.extraAxes = match.info.extraAxes;
    addMaps(alone, source);
    const std::set<std::string> given = idsOf(alone.map);
    const std::set<std::string> kept = idsOf(match.map);
    std::vector<std::string> lacking;
    std::size_t restated = 0;
    for (const std::string& id : idsOf(before)) {
        restated += given.count(id);
        if (!given.contains(id) && kept.contains(id) && std::ranges::count(before.terrain, id, &MapObject::id) == 0)
            lacking.push_back(id);
    }
    if (!lacking.empty() && restated > 4 * lacking.size() && !holdsEdits(alone.info))
        match.doubts.push_back({"edit",
            fmt::format("B keeps {} that {} lacks, first \"{}\"", counted(lacking.size(), "object"),
                map.filename().string(), lacking.front()),
            "to delete one, give a map log with a \"remove\" record"});
}

void layMapOver(Match& match, const Path& map, const Source& ofA)
{
    const Map before = match.map;
    std::set<std::string> concerned;
    for (const InputEvent& event : match.inputEvents)
        concerned.emplace(event.object());
    const Source source = sourceOfMap(map, ofA);
    // B is not inspected anew, so the doubts that a slice carries about its map must stay.
    const bool inspect = std::exchange(match.info.inspect, true);
    addMaps(match, source, MapRole::Version);
    match.info.inspect = inspect;
    replaceTiles(match, before);
    const std::set<std::string> ids = idsOf(match.map);
    for (const InputEvent& event : match.inputEvents) {
        if (const std::string id(event.object()); !id.empty() && !ids.contains(id) && !concerned.contains(id))
            refuse("{}: the map has no object \"{}\" to {}{}", map.string(), id, event.type(),
                didYouMean(id, {ids.begin(), ids.end()}));
    }
    noteLeftOver(match, before, map, source);
}

} // namespace

bool Against::editsMatch() const
{
    return !maps.empty() || !stats.empty() || std::ranges::any_of(settings, isUnitSetting);
}

Rules Against::appliedTo(const Rules& a) const
{
    Rules b = rules.empty() ? a : loadRules(rules);
    for (const std::string& setting : settings) {
        if (!isUnitSetting(setting))
            applySetting(b, setting, "--set-b");
    }
    return b;
}

std::vector<Unit> Against::placedUnits() const
{
    std::vector<Unit> units;
    for (const Path& map : maps)
        std::ranges::move(unitsPlacedBy(map), std::back_inserter(units));
    return units;
}

std::vector<std::pair<std::string, std::string>> Against::flags() const
{
    std::vector<std::pair<std::string, std::string>> all{{"against", rules}};
    for (const std::string& setting : settings)
        all.emplace_back("set-b", setting);
    for (const Path& map : maps)
        all.emplace_back("map-b", map.string());
    for (const std::string& table : stats)
        all.emplace_back("stats-b", table);
    return all;
}

MatchContext contextUnder(const MatchContext& context, Rules rules)
{
    rules.spotting.schedule = ScheduleSource::Rules;
    std::shared_ptr<Match> refilled;
    for (UnitIndex index = 0; index < context.unitCount(); ++index) {
        const Unit& unit = context.match->units[index];
        const auto refill = [&](std::optional<double> Unit::* figure, const char* name, double ClassRules::* typical) {
            const double now = rules.classes[unit.unitClass].*typical;
            if (!unit.assumes(name) || unit.*figure != context.rules->classes[unit.unitClass].*typical
                || unit.*figure == now)
                return;
            refilled = refilled ? refilled : std::make_shared<Match>(*context.match);
            refilled->units[index].*figure = now;
        };
        refill(&Unit::viewRange, "viewRange", &ClassRules::typicalViewRange);
        refill(&Unit::camo, "camo", &ClassRules::typicalCamo);
    }
    return {refilled ? refilled : context.match, std::make_shared<Rules>(std::move(rules)), context.world};
}

MatchContext editedAs(const Against& against, const MatchContext& a, const Source& source)
{
    if (!against.editsMatch())
        return a;
    Match match = *a.match;
    for (const Path& map : against.maps)
        layMapOver(match, map, source);
    for (const Path& map : against.maps)
        applyUnitEdits(match, map, *a.world);
    for (const std::string& table : against.stats) {
        const std::size_t known = match.doubts.size();
        equalsIgnoringCase(table, kTypicalStats) ? applyTypicalStats(match, *a.rules) : applyStats(match, table);
        for (Doubt& doubt : std::span(match.doubts).subspan(known))
            doubt.kind = "edit";
    }
    for (const std::string& text : against.settings) {
        if (!isUnitSetting(text))
            continue;
        at("--set-b " + text, [&] {
            const UnitSetting setting = UnitSetting::parse(text, match);
            const std::string_view name = std::string_view(setting.field).substr(setting.field.find('.') + 1);
            if (setting.field.starts_with("vars.")
                && !against.appliedTo(*a.rules).program().indexOf(setting.unit, name))
                refuse(
                    "B's rules have no variable \"{}\" of {}", name, setting.unit == kNoUnit ? "the world" : "a unit");
            applyUnitSetting(match, setting, *a.world);
        });
    }
    keepUnitsOnGround(match, a);
    return contextOfEdited(a, std::move(match));
}

std::vector<std::string> warningsOf(const MatchContext& a, const MatchContext& b)
{
    std::vector<std::string> warnings = pathsThroughSolids(a, b, editsBetween(*a.match, *b.match));
    for (const Doubt& doubt : a.match == b.match ? Doubts{} : b.doubts().all()) {
        if (std::ranges::count(a.doubts().all(), doubt.cause, &Doubt::cause) == 0)
            warnings.push_back(sentence(doubt.message()));
    }
    return warnings;
}

} // namespace sightline
