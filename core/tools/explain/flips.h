#pragma once

#include "core/tools/explain/explain.h"

namespace sightline {

enum class FlipKind { Conduct, Distance, Equipment, Object, Rule, Variable, Move };
constexpr auto namesOf(FlipKind)
{
    return std::array{"conduct", "distance", "equipment", "object", "rule", "variable", "move"};
}

/// One change that alone reverses a verdict. Each was found by running the check again with it.
struct Flip {
    FlipKind kind = FlipKind::Conduct;
    std::string change;
    std::string value = {}; ///< Metres further (negative for nearer), an id, an item, or NAME=VALUE.
    std::optional<Vec3> move = {}; ///< Of the target, over the ground.
    std::string advice = {}; ///< For what the target could have done: "by holding fire".
};

struct Flips {
    std::vector<Flip> list;
    bool borderline = false; ///< A few centimetres would reverse it.

    /// As people read them.
    std::vector<std::string> lines() const;
};

/// By one of the explanation's systems. Nothing for a check that could not be made or whose verdict is unknown.
Flips flipsOf(const Explanation& explanation, const MatchContext& context, const SightSystem& system);

/// Of its verdict.
inline Flips flipsOf(const Explanation& explanation, const MatchContext& context)
{
    return flipsOf(explanation, context, *explanation.systems.front());
}

} // namespace sightline
