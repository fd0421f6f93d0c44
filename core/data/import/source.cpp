#include "core/data/import/source.h"

#include "core/data/import/acmi/acmi.h"
#include "core/data/import/map_files.h"
#include "core/data/import/map_version.h"
#include "core/data/import/oddities.h"
#include "core/data/import/stats.h"
#include "core/data/import/table/pose_table.h"
#include "core/data/import/wot/blitz.h"
#include "core/data/import/wot/container.h"
#include "core/data/import/wot/importer.h"
#include "core/data/import/zip.h"
#include "core/data/replay/log.h"
#include "core/data/replay/slr.h"
#include "core/data/rules/listing.h"
#include "core/data/rules/rule_file.h"
#include "core/foundation/inputs.h"
#include "core/foundation/json.h"
#include "core/foundation/output_file.h"

namespace sightline {
namespace {

Rules ownRules(const MatchInfo& info, const Source& source)
{
    const Path& file = source.file;
    if (!info.rulesToml.empty())
        return parseRules(info.rulesToml, file.string() + ", embedded rules");
    const std::string name = info.rules.empty() ? std::string(kDefaultRules) : info.rules;
    return at(file.string() + ", \"rules\" of the match record", [&] {
        return loadRules(name, file.parent_path(), file.empty() ? References() : References(file, source.mapsFolder));
    });
}

bool concernsAnObject(const InputEvent& inputEvent)
{
    return !inputEvent.object().empty();
}

/// What a map log removes from the start is taken out of the maps before it. A log of edits may give the id to
/// another object; in any other, the record goes on to remove the log's own.
void deleteRemoved(Match& match, Match& mapLog)
{
    const std::set<std::string> ids = idsOf(match.map);
    const std::set<std::string> own = holdsEdits(mapLog.info) ? std::set<std::string>{} : idsOf(mapLog.map);
    std::set<std::string, std::less<>> deleted;
    std::erase_if(mapLog.inputEvents, [&](const InputEvent& event) {
        const auto* remove = event.as<Remove>();
        return remove != nullptr && event.tick == 0 && ids.contains(remove->object)
            && deleted.insert(remove->object).second && !own.contains(remove->object);
    });
    match.deleteObjects(deleted);
}

/// Those of a map log that bear on its map. Its unknown records stay behind, so these could not be found again.
void takeDoubts(Match& match, const Match& other, const std::function<Tick(Tick)>& onOurClock)
{
    for (Doubt doubt : other.doubts) {
        const bool touched = !doubt.touches.empty();
        std::erase_if(doubt.touches, [&](const Touch& touch) {
            const bool ofTheMap = touch.value == Doubted::Map || touch.value == Doubted::Obstacle
                || touch.value == Doubted::Light || touch.value == Doubted::Tagging;
            return touch.unit != kNoUnit || (!other.units.empty() && !ofTheMap);
        });
        for (Touch& touch : doubt.touches) {
            touch.from = onOurClock(touch.from);
            touch.until = onOurClock(touch.until);
        }
        // All that lay past the cut is missing from the map.
        if (Match::isCut(doubt) && other.units.empty())
            doubt = storedDoubt("input", "a map's file is cut", "export it again", {{Doubted::Obstacle}});
        doubt.refound = false;
        if (!doubt.touches.empty() || (!touched && other.units.empty()))
            addDoubt(match.doubts, std::move(doubt));
    }
}

Match readAnyFormat(const Source& source, const Progress& progress, Extent extent, const Overflow& overflow,
    const std::shared_ptr<GeometryFiles>& geometry, bool asMap = false)
{
    const Path& path = source.file;
    const bool whole = extent == Extent::Whole;
    std::ifstream stream = openFile(path);
    std::string start(4096, '\0');
    start.resize(static_cast<std::size_t>(stream.read(start.data(), std::ssize(start)).gcount()));
    stream.clear();
    if (startsLikeReplay(start))
        return whole ? readReplay(stream, path, progress) : readReplayRoster(stream, path);
    const std::string_view text = trimmed(withoutByteOrderMark(start));
    if (start.empty())
        refuse("{}: is empty", path.string());
    if (isGeometryFile(path))
        refuse("{}: is a map, not a recording; pass it with --map", path.string());
    if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF"))
        refuse("{}: is UTF-16 text; save it as UTF-8", path.string());
    if (wot::startsLikeReplay(start) && !asMap)
        return whole ? wot::importReplay(path, progress) : wot::importRoster(path);
    if (startsLikeZip(start) && !asMap && wot::isBlitzReplay(path))
        return wot::importBlitzReplay(path);
    if ((startsLikeArchive(start) || acmi::startsLikeRecording(start)) && !asMap)
        return acmi::importRecording(path, progress, overflow);
    if (extensionOf(path) == ".jsonl" || text.starts_with('{')) {
        if (!whole)
            return readLogRoster(stream, path);
        const NamedMapReader readMapFile = namedMapReader(path.parent_path(), {path, source.mapsFolder}, geometry);
        return source.growing ? source.growing->read(stream, path, readMapFile, progress)
                              : readLog(stream, path, readMapFile, progress, overflow);
    }
    if (asMap)
        refuse("{}: is no map that can be read. A map is a map log (.jsonl), a replay (.slr), {}", path.string(),
            geometryKinds());
    if (hasExtension(path, ".csv .tsv") || isPoseTable(path))
        return importPoseTable(path, source.table, progress, overflow);
    refuse("{}: is not a Sightline replay (.slr), a match log (.jsonl), a table of poses (.csv), or a recording of "
           "World of Tanks, Blitz or Tacview",
        path.string());
}

/// `fromMeshes` are the ids that earlier meshes and heightmaps gave. Two of those that share a name are two things.
void addMap(Match& match, const Path& path, const Source& source, const std::shared_ptr<GeometryFiles>& geometry,
    std::set<std::string>& fromMeshes, MapRole role = MapRole::Further)
{
    if (!std::exchange(match.info.inspect, true))
        std::erase_if(match.doubts,
            [](const Doubt& doubt) { return std::ranges::count(doubt.touches, Doubted::Map, &Touch::value) > 0; });
    if (isGeometryFile(path)) {
        MapFile file = geometry->read(path, source.optionsFor(path), match.info.extraAxes);
        if (role == MapRole::Version)
            pairUnnamedObjects(match, file);
        mergeMap(match.map, file, fromMeshes);
        fromMeshes.merge(idsOf(file));
        for (const Doubt& doubt : file.doubts)
            addDoubt(match.doubts, doubt);
        return;
    }

    Source ofMap;
    ofMap.file = path;
    ofMap.mapsFolder = source.mapsFolder;
    Match other = readAnyFormat(ofMap, {}, Extent::Whole, {}, geometry, true);
    const bool isMapLog = other.units.empty() || holdsEdits(other.info);
    if (holdsEdits(other.info) && !match.info.mapName.empty() && !other.info.mapName.empty()
        && other.info.mapName != match.info.mapName)
        refuse("{}: holds edits to the map \"{}\", and this match is on \"{}\"", path.string(), other.info.mapName,
            match.info.mapName);
    if (other.map.empty() && other.map.probes.empty() && !holdsEdits(other.info)
        && !(isMapLog && std::ranges::any_of(other.inputEvents, concernsAnObject)))
        refuse("{}: holds no terrain, solids or foliage, so it is not a map", path.string());
    const auto onOurClock = [&](Tick tick) { return match.clock().ticks(other.clock().seconds(tick)); };
    other.map.retime(onOurClock);
    other.map.guides.clear(); // They belong to the other match's units and times.
    if (isMapLog)
        deleteRemoved(match, other);
    if (role == MapRole::Version && !holdsEdits(other.info)) {
        if (isMapLog)
            giveWayTo(match, other);
        pairUnnamedObjects(match, other.map);
    }
    mergeMap(match.map, other.map);
    takeDoubts(match, other, onOurClock);
    match.info.complete = match.info.complete && (other.info.complete || !other.units.empty());
    if (!isMapLog)
        return; // Another match lends its map, not what happened to it.
    for (const InputEvent& inputEvent : other.inputEvents) {
        if (concernsAnObject(inputEvent))
            match.inputEvents.push_back({onOurClock(inputEvent.tick), inputEvent.what, inputEvent.extra});
    }
    match.settle(match.end);
}

/// The map that the recording names, from among the maps or from beside it.
std::optional<Path> namedMapOf(const Match& match, const Source& source)
{
    const Path name = match.info.mapName + std::string(kMapLogEnding);
    if (match.info.mapName.empty() || name.has_parent_path())
        return std::nullopt;
    std::vector folders{source.file.parent_path()};
    if (!source.mapsFolder.empty())
        folders.insert(folders.begin(), source.mapsFolder);
    for (const Path& folder : folders) {
        noteInput(folder / name); // If it appears, it will be the one.
        if (std::error_code ignored; std::filesystem::exists(folder / name, ignored)) {
            References(source.file, source.mapsFolder).admit(folder / name);
            return folder / name;
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<Path> recordingsIn(const Path& folder)
{
    std::vector<Path> files = filesIn(folder, kRecordingExtensions);
    std::erase_if(files, [](const Path& file) { return lowerAscii(file.string()).ends_with(kMapLogEnding); });
    return files;
}

Match readRecording(const Source& source, const Progress& progress, Extent extent, const Overflow& overflow)
{
    return readAnyFormat(source, progress, extent, overflow, std::make_shared<GeometryFiles>(source.mapsFolder));
}

Match readRecording(const Path& path, const Progress& progress, Extent extent)
{
    Source source;
    source.file = path;
    return readRecording(source, progress, extent);
}

bool holdsEdits(const MatchInfo& info)
{
    return !info.extra.text.empty() && parseJson(info.extra.text).value("edits", Json()).is_array();
}

void addMaps(Match& match, const Source& source, MapRole role)
{
    std::set<std::string> fromMeshes;
    const auto geometry = std::make_shared<GeometryFiles>(source.mapsFolder);
    for (const Path& path : source.maps)
        addMap(match, path, source, geometry, fromMeshes, role);
}

Map mapOf(const Source& source)
{
    Match holder;
    addMaps(holder, source);
    return std::move(holder.map);
}

Rules rulesOf(const Source& source, const MatchInfo& recording)
{
    Rules rules = source.rules.empty() ? ownRules(recording, source) : loadRules(source.rules);
    for (const std::string& setting : source.settings)
        applySetting(rules, setting);
    return rules;
}

void embedRules(Match& match, const Rules& rules)
{
    match.info.rules = rules.name;
    match.info.rulesToml = printRules(rules);
}

Loaded load(const Source& source, const Progress& progress, const Overflow& overflow)
{
    std::vector<InputEvent> toObjects;
    const auto keepToObjects = [&](const Match& part) {
        std::ranges::copy_if(part.inputEvents, std::back_inserter(toObjects), concernsAnObject);
    };
    const Overflow spill = [&](Match& part) {
        keepToObjects(part);
        overflow(part);
    };
    const auto geometry = std::make_shared<GeometryFiles>(source.mapsFolder, overflow != nullptr);
    Match match = source.file.empty() && !source.maps.empty()
        ? Match{}
        : readAnyFormat(source, stageOf(progress, 0, 0.8), Extent::Whole, overflow ? spill : nullptr, geometry);
    const auto& [tickRate, axes] = source.table;
    if ((tickRate && tickRate != match.clock().tickRate)
        || (axes && !hasExtension(source.file, ".csv .tsv") && !isPoseTable(source.file)))
        refuse("{}: has a tick rate and axes of its own; --tick-rate and --axes are for a table of poses",
            source.file.string());
    Rules rules = rulesOf(source, match.info);
    embedRules(match, rules);

    std::vector<Path> maps = source.maps;
    if (const auto named = maps.empty() && match.map.empty() ? namedMapOf(match, source) : std::nullopt)
        maps.push_back(*named);
    std::set<std::string> fromMeshes;
    for (const Path& path : maps) {
        addMap(match, path, source, geometry, fromMeshes);
        report(progress, 0.9);
    }
    const auto isTypical = [](const std::string& stats) { return equalsIgnoringCase(stats, kTypicalStats); };
    for (const std::string& stats : source.stats) {
        if (!isTypical(stats) && !match.units.empty())
            applyStats(match, stats);
    }
    if (std::ranges::any_of(source.stats, isTypical))
        applyTypicalStats(match, rules);
    keepToObjects(match);
    noteOddities(match, toObjects);
    return {std::make_shared<Match>(std::move(match)), std::make_shared<Rules>(std::move(rules))};
}

void checkOutput(const Path& output, std::string_view extension, const Source& source)
{
    noteInput(source.file);
    std::ranges::for_each(source.maps, noteInput);
    std::ranges::for_each(source.stats, noteInput);
    checkWritable(output);
    if (extensionOf(output) != extension)
        refuse("{}: the name must end in {}, the kind of file that this writes", output.string(), extension);
}

void checkOutput(const Path& output, const Source& source)
{
    checkOutput(output, extensionOf(output) == ".jsonl" ? ".jsonl" : ".slr", source);
}

void save(const Match& match, const Path& path)
{
    if (extensionOf(path) != ".jsonl")
        return writeAtomically(path, [&](std::ostream& stream) { writeReplay(stream, match); });

    // A log is for people to read and edit: where its rules are a preset's, it only names them.
    MatchInfo info = match.info;
    if (isPreset(info.rules) && info.rulesToml == printRules(loadRules(info.rules)))
        info.rulesToml.clear();
    writeAtomically(path, [&](std::ostream& stream) { writeLog(stream, match, info); });
}

} // namespace sightline
