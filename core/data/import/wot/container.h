#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

/// The outside of a World of Tanks replay: JSON blocks, then an enciphered and deflated stream of packets.
namespace sightline::wot {

/// The game's fixed key, which is public knowledge.
constexpr std::array<std::uint8_t, 16> kKey{
    0xDE, 0x72, 0xBE, 0xA0, 0xDE, 0x04, 0xBE, 0xB1, 0xDE, 0xFE, 0xBE, 0xEF, 0xDE, 0xAD, 0xBE, 0xEF};

struct Container {
    std::string header; ///< JSON.
    std::string results; ///< JSON; empty if the player left before the end.
    std::string stream; ///< As much as could be inflated.
    bool damaged = false; ///< The stream failed its own checks, where a cut one merely stops.
};

bool startsLikeReplay(std::string_view firstBytes);
Container openContainer(std::string_view bytes, bool headerOnly = false);

struct Packet {
    std::uint32_t type = 0;
    float clock = 0;
    std::string_view payload;
};

struct Packets {
    std::vector<Packet> list;
    bool complete = false; ///< The stream ran to its end marker.
};

/// Of a damaged stream, it keeps what lies safely before the damage.
Packets splitPackets(std::string_view stream, bool damaged = false);

} // namespace sightline::wot
