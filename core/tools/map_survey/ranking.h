#pragma once

#include "core/tools/map_survey/outlook.h"

namespace sightline {

/// Where one team begins: a point, or all of a zone.
struct StartArea {
    std::string name;
    Box area;

    /// From "X,Y" or the id of a zone.
    static StartArea parse(const std::string& text, const Duel& duel);
};

/// A side's ground is what it can reach sooner than the other.
struct SideBalance {
    StartArea start;
    double ground = 0;
    std::uint64_t seesFirst = 0; ///< Of the pairs of one place on each side.
    std::size_t bestPlaces = 0; ///< Of the best tenth of all.
};

struct RankedPlace {
    std::size_t square = 0;
    Areas areas;
    std::optional<std::size_t> side = {};
    std::optional<std::vector<Debt>> debts = {}; ///< Only for the leaders.
};

/// Every place that the unit can reach, by how much ground it sees first.
struct PlaceRanking {
    std::vector<RankedPlace> places;
    std::vector<std::size_t> leaders; ///< The best of those that are not next to a better one, as indices.
    std::vector<SideBalance> sides;
    double unreachable = 0; ///< Ground that it could stand on, but not get to.
};

/// With no starts, it keeps to the largest piece of ground that hangs together.
PlaceRanking rankingOf(
    const Duel& duel, const Places& places, std::span<const StartArea> starts, const Progress& progress = {});

/// Of squares in their order of merit, the first few that lie well apart. It gives indices.
std::vector<std::size_t> leadersAmong(std::span<const std::size_t> squares, const Squares& grid);

} // namespace sightline
