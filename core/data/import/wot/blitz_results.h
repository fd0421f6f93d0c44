#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sightline::wot {

struct BlitzPlayer {
    std::uint32_t entity = 0;
    std::uint64_t account = 0;
    std::uint32_t team = 0;
    std::uint32_t vehicle = 0; ///< The game's number for its type.
    std::uint32_t secondsAlive = 0;
    std::uint32_t killer = 0; ///< An entity, or 0.
    std::string name;
};

/// From `battle_results.dat`: a pickled pair of the arena's number and a protobuf.
std::vector<BlitzPlayer> blitzPlayersIn(std::string_view results);

} // namespace sightline::wot
