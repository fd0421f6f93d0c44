#pragma once

#include "core/data/rules/key_list.h"

namespace sightline {

enum class GridModel { Circle, Terrace, Ray };
constexpr auto namesOf(GridModel)
{
    return std::array{"circle", "terrace", "grid"};
}

struct GridRules {
    double cell = 0;
    double hover = 0;
    double terraceStep = 0;
    double airFactor = 0;
    double fireReveal = 0;
    double landed = 0;
};

void addGridKeys(KeyList& keys, Rules& rules);

} // namespace sightline
