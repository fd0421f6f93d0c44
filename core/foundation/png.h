#pragma once

#include "core/foundation/files.h"

#include <array>
#include <cstdint>
#include <vector>

namespace sightline {

/// Rows from the top, with one byte a pixel for grey or three for colour.
struct Picture {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<std::uint8_t> bytes;
};

void savePng(const Picture& picture, const Path& path);

} // namespace sightline
