#pragma once

#include "core/data/match/map_options.h"

#include <span>

namespace sightline {

/// One of a map's options, as a user types it.
struct MapFlag {
    std::string_view name;
    std::string_view valueName; ///< Empty for a switch, which is spelt "on".
    std::string_view help;
    void (*read)(MapOptions&, const std::string& text);
    std::string (*spelled)(const MapOptions&); ///< Empty where it is not given.
};

std::span<const MapFlag> mapFlags();

/// Those that are given, each with its value.
std::vector<std::pair<const MapFlag*, std::string>> flagsOf(const MapOptions& options);

/// So many numbers, with commas between them, or else a refusal that gives the example.
std::vector<double> numbersIn(
    std::string_view flag, const std::string& text, std::size_t count, std::string_view example);

} // namespace sightline
