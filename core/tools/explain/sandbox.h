#pragma once

#include "core/engine/execution.h"

#include <map>

namespace sightline {

/// What a user has moved by hand. It is laid over a moment and never written into the recording.
struct Alterations {
    struct Move {
        double east = 0;
        double north = 0;
        double turret = 0; ///< Degrees clockwise; foliage has none.

        friend bool operator==(const Move&, const Move&) = default;
    };

    std::map<UnitIndex, Move> units;
    std::map<std::uint32_t, Move> foliage; ///< By its index in the map.

    using VariableKey = std::pair<UnitIndex, std::uint32_t>; ///< Its unit, or kNoUnit, and its index in the rules.
    std::map<VariableKey, VarValue> variables = {};

    bool empty() const { return units.empty() && foliage.empty() && variables.empty(); }
    friend bool operator==(const Alterations&, const Alterations&) = default;
};

/// Moves and turns the snapshot's units, and sets its variables. Things keep their height above the ground, or their
/// level where it is unknown.
void alterUnits(Snapshot& snapshot, const Alterations& alterations, const World& world);

/// The context with its foliage moved. Its match has no tracks, so it serves single checks only.
MatchContext alteredContext(const MatchContext& context, const Alterations& alterations, Tick tick);

} // namespace sightline
