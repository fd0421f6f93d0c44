#pragma once

#include <cstdint>

namespace sightline {

struct Cell {
    std::int32_t column = 0;
    std::int32_t row = 0;

    friend bool operator==(const Cell&, const Cell&) = default;
};

} // namespace sightline
