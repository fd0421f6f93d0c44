#pragma once

#include "core/data/rules/key_list.h"
#include "core/systems/unit_reader.h"

namespace sightline {

struct WarzoneRules {
    double tile = 0;
    double hover = 0;
    double leastEyeHeight = 0;
    double burnThrough = 0;
    double blip = 0;
    double rise = 0;
    double fall = 0;
    std::vector<std::string> checkedVersions;
};

/// The level of a target in full sight.
constexpr double kFullWarzoneLevel = 255;

void addWarzoneKeys(KeyList& keys, Rules& rules);

/// In the order of kWarzoneVariables.
enum class WarzoneVariable { EyeHeight, Jammer, Structure };

constexpr std::array<SystemVariable, 3> kWarzoneVariables{
    {{"eyeHeight"}, {"jammer", ValueType::Flag}, {"structure", ValueType::Flag}}};

} // namespace sightline
