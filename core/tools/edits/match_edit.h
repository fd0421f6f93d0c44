#pragma once

#include "core/tools/edits/unit_fields.h"
#include "core/world/state/match_context.h"

namespace sightline {

/// One way in which a match differs from the one that it was made from: an object of the map, or a field of a unit.
struct MatchEdit {
    std::string key; ///< The object's id, or the setting's key.
    std::string words; ///< "removing bush-3".
    std::optional<UnitSetting> setting = {};
    bool ofGround = false;
};

/// Both have the same units, though some may have no poses in one.
std::vector<MatchEdit> editsBetween(const Match& from, const Match& to);

/// "removing bush-3 and moving wall-1", or how many there are.
std::string editsWords(std::span<const MatchEdit> edits);

/// The context of a match that was made from this one's. It shares as much of the world as it may.
MatchContext contextOfEdited(const MatchContext& from, Match edited);

/// `from` with only some of the edits that lead to `to`.
MatchContext withEdits(const MatchContext& from, const Match& to, std::span<const MatchEdit> edits);

/// Where the terrain differs from that of `before`, units keep their height over it.
void keepUnitsOnGround(Match& match, const MatchContext& before);

/// Adds the units that the match lacks, with no poses, so that another side can place them. They change no result.
MatchContext withRoomFor(const MatchContext& context, std::span<const Unit> units);

/// A sentence for each solid, new or changed in `to`, that a recorded path runs through.
std::vector<std::string> pathsThroughSolids(
    const MatchContext& from, const MatchContext& to, std::span<const MatchEdit> edits);

} // namespace sightline
