#pragma once

#include "core/tools/map_survey/places.h"

namespace sightline {

/// Where and how the unit stands.
struct Stand {
    Vec3 place;
    Posture posture = Posture::Still;
    std::optional<double> facing = {}; ///< With none, it faces each enemy.
};

/// The unit on one place, and its enemy on each other in turn.
struct Outlook {
    Stand stand;
    std::vector<Duel::Result> results; ///< For each square. Where nobody can stand, neither sees.
    Areas areas;
};

Outlook outlookOf(const Duel& duel, const Places& places, const Stand& stand, const Progress& progress = {});

/// How much less ground a place would see first without one object.
struct Debt {
    std::string object;
    double area = 0;
};

/// The few largest.
std::vector<Debt> debtsOf(const Duel& duel, const Places& places, const Outlook& outlook);

/// The objects that bear on a sample of those squares, the most frequent first.
std::vector<std::string> objectsBearingOn(
    const Duel& duel, const Places& places, const Stand& stand, std::span<const std::size_t> squares);

} // namespace sightline
