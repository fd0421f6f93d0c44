#pragma once

#include "core/data/import/table/pose_table.h"
#include "core/data/match/map_options.h"
#include "core/data/replay/intake.h"
#include "core/data/rules/rules.h"
#include "core/foundation/progress.h"

#include <map>

namespace sightline {

class GrowingLog;

constexpr std::string_view kTypicalStats = "typical";
constexpr std::string_view kRecordingExtensions
    = ".slr .jsonl .wotreplay .mtreplay .wotbreplay .acmi"; ///< Tables aside.

constexpr std::string_view kMapLogEnding = ".map.jsonl"; ///< After the name of its map.

/// A recording, and everything that the user lays over it.
struct Source {
    Path file;
    std::vector<Path> maps;
    MapOptions mapOptions;
    std::map<Path, MapOptions> placements; ///< For the maps that have options of their own.
    std::vector<std::string> stats; ///< Tables of figures, or kTypicalStats.
    std::string rules; ///< A preset or a file; empty for the recording's own.
    std::vector<std::string> settings; ///< KEY=VALUE
    Path mapsFolder = {}; ///< Where else a recording's map, and the files that a log names, may lie.
    TableOptions table = {};
    std::shared_ptr<GrowingLog> growing = {}; ///< For a log that is loaded again and again as it is written.

    const MapOptions& optionsFor(const Path& map) const
    {
        return placements.contains(map) ? placements.at(map) : mapOptions;
    }
};

struct Loaded {
    std::shared_ptr<const Match> match;
    std::shared_ptr<const Rules> rules;
};

enum class Extent {
    Whole,
    Roster, ///< Enough to know the match and its units.
};

/// Reads any format that we know, told by its content. Formats of unbounded size hand their parts to `overflow`.
Match readRecording(
    const Source& source, const Progress& progress = {}, Extent extent = Extent::Whole, const Overflow& overflow = {});
Match readRecording(const Path& path, const Progress& progress = {}, Extent extent = Extent::Whole);

/// What is named like a recording in a folder and below it, and what cannot be searched there; see filesIn.
std::vector<Path> recordingsIn(const Path& folder);

/// Whether a log holds edits to a match, as the sandbox saves them. Its units are then to be placed in that match.
bool holdsEdits(const MatchInfo& info);

/// Whether a map holds further objects, or other versions of the match's own.
enum class MapRole { Further, Version };

/// Lays the source's maps over the match's own.
void addMaps(Match& match, const Source& source, MapRole role = MapRole::Further);

/// The source's maps alone: heightmaps, meshes, and the maps of logs and replays.
Map mapOf(const Source& source);

/// The match carries the rules in force as its own, so that it is saved with them. With no file, it is the maps alone.
Loaded load(const Source& source, const Progress& progress = {}, const Overflow& overflow = {});

/// The rules that the source names, or else the recording's own, with its settings applied.
Rules rulesOf(const Source& source, const MatchInfo& recording = {});

/// Makes `rules` the match's own.
void embedRules(Match& match, const Rules& rules);

/// Before any work, refuses an output with another extension, or one that cannot be written or is part of the source.
void checkOutput(const Path& output, std::string_view extension, const Source& source);

/// The same for a recording, which may be a replay or a log.
void checkOutput(const Path& output, const Source& source);

/// As a log if the name ends in .jsonl, and otherwise as a replay.
void save(const Match& match, const Path& path);

} // namespace sightline
