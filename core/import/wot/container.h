#pragma once

#include <string>
#include <vector>

/// The outside of a World of Tanks replay: JSON blocks, then an enciphered and deflated stream of packets.
namespace sightline::wot {

struct Container {
    std::string header; ///< JSON.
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

Packets splitPackets(std::string_view stream);

} // namespace sightline::wot
