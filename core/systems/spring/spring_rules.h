#pragma once

#include "core/data/rules/key_list.h"
#include "core/systems/unit_reader.h"

namespace sightline {

struct SpringRules {
    double hover = 0;
    double eyeBand = 0;
    double airFactor = 0;
    double lookAhead = 0;
    double deadLight = 0;
    double groundDelay = 0;
    bool needsSonar = false;
    std::vector<std::string> checkedVersions;
};

void addSpringKeys(KeyList& keys, Rules& rules);

/// In the order of kSpringVariables.
enum class SpringVariable {
    SightCell,
    AirCell,
    RadarCell,
    EyeHeight,
    RadarHeight,
    MiddleHeight,
    AirRange,
    JamRange,
    SonarJamRange,
    Cloaked,
    Airborne,
    Stealth,
    SonarStealth
};

constexpr std::array<SystemVariable, 13> kSpringVariables{{{"sightCell", ValueType::Number, true},
    {"airCell", ValueType::Number, true}, {"radarCell", ValueType::Number, true}, {"eyeHeight"}, {"radarHeight"},
    {"middleHeight"}, {"airRange"}, {"jamRange"}, {"sonarJamRange"}, {"cloaked", ValueType::Flag},
    {"airborne", ValueType::Flag}, {"stealth", ValueType::Flag}, {"sonarStealth", ValueType::Flag}}};

} // namespace sightline
