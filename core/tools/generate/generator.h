#pragma once

#include "core/data/rules/rules.h"
#include "core/foundation/progress.h"

namespace sightline {

class HeightShader;

enum class ScenarioKind { Arena, Town, Forest, Pve, Wasteland, Gunnery, NightRaid, Sniper, Rts };
constexpr auto namesOf(ScenarioKind)
{
    return std::array{"arena", "town", "forest", "pve", "wasteland", "gunnery", "night-raid", "sniper", "rts"};
}

/// A scenario's defaults and limits.
struct ScenarioSheet {
    std::string_view description;
    double duration = 600;
    int units = 30;
    int fewestUnits = 2;
    int mostUnits = 1000;
    std::string_view rules = kDefaultRules;
};

constexpr double kLongestGenerated = 3600;

const ScenarioSheet& sheetOf(ScenarioKind scenario);

struct GenerateOptions {
    std::uint64_t seed = 1;
    ScenarioKind scenario = ScenarioKind::Arena;
    std::optional<int> units = {}; ///< In all; in the wasteland, for each tile.
    std::optional<double> duration = {};
    bool allChecks = false; ///< Claim every check, not only what teams learn.
    Map map = {}; ///< Ground to play on in place of generated land.
    const HeightShader* shader = nullptr; ///< For the heights of that land.
};

/// Has bots play a match through the engine. The match carries the rules that it was played by; the wasteland turns
/// on sleep in them unless they set a radius, and `rts` grid sight unless they choose a model. Equal options give an
/// equal match on one platform.
Match generate(const GenerateOptions& options, Rules rules, const Progress& progress = {});

} // namespace sightline
