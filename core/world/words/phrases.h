#pragma once

#include "core/world/knowledge/timeline.h"

/// The words that every sentence is made of, so that one thing has one name everywhere.
namespace sightline {

/// "312 m", or finer where whole metres would hide the figure: "3.4 m", "6 cm".
std::string metres(double length);
std::string secondsText(double seconds);

/// An id, "terrain", "smoke", "foliage-limit", "unknown-ground", "no-map" or "doubted-map", as JSON gives it.
std::string obstacleId(const Obstacle& obstacle, const Map& map);
std::string obstacleWords(const Obstacle& obstacle, const Map& map);

/// "open", "open, through bush-3 (0.30)", "blocked by terrain at 120 m".
std::string clearanceWords(const SightLine& line, const Map& map);

/// "all 22 rays are blocked by wall (20) and smoke (2)", from what blocks each.
std::string blockedWords(const std::vector<Obstacle>& blockers, const Map& map);

/// The ids of the volumes that give the ray cover, or how many there are.
std::string coverWords(const SightLine& line, const Map& map);

std::string surfaceWords(const Surface& surface, const MatchContext& context);

std::string teamWords(const MatchContext& context, TeamIndex team);

/// Their names, or the first few and how many more.
std::string unitsWords(const std::vector<UnitIndex>& units, const MatchContext& context);

/// What a player would hear as a guard enters the state, after a colon.
std::string cueOf(Alert alert);

/// What happened, without its time.
std::string eventWords(const Event& event, const MatchContext& context);
std::string claimWords(const Claim& claim, const MatchContext& context);

/// Ends a phrase with a full stop. Names keep their own letter case, so phrases start as they should.
inline std::string sentence(std::string phrase)
{
    return phrase += phrase.ends_with('?') ? "" : ".";
}

} // namespace sightline
