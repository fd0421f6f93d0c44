#pragma once

#include "core/data/rules/expression.h"

#include <set>

/// A studio's rules as the engine runs them: compiled once, and never changed.
namespace sightline {

struct Variable {
    std::string name;
    VarValue fallback;
    ValueType type = ValueType::Number;
    bool read = false; ///< By some formula.
    bool isRange = false; ///< Of a jammer or a detector, so third units' values count.
    std::vector<std::string> words = {}; ///< Those that formulas compare it with.
};

struct CompiledModifier {
    std::string name;
    Expression when;
    Expression camouflage;
    Expression viewRangeFactor;
    Expression hides;
};

/// What a sense's rays pass through.
struct Ignored {
    bool terrain = false;
    bool solids = false;
    bool foliage = false;
    bool smoke = false;
    Tags tags;

    bool anyOf(const Tags& given) const
    {
        return std::ranges::any_of(tags, [&](const std::string& tag) { return hasTag(given, tag); });
    }
};

struct CompiledSense {
    std::string name;
    Expression when;
    std::optional<Expression> detects; ///< Nothing for one that only fills meters.
    std::optional<Expression> gain;
    std::vector<Expression> terms;
    bool rays = false;
    bool unitsBlock = false;
    Ignored ignores;
    Gives gives = Gives::Spotted;
    std::optional<double> linger;
    double interval = 0;
    Uses uses = 0; ///< Of `when`, `detects` and `gain`.
    /// Of all that rays find it asks only whether one is open, and the cover; and as that grows, its verdict changes at
    /// most once.
    bool turnsOnCover = false;

    bool spots() const { return detects && gives == Gives::Spotted; }
    bool smokeBlocks() const { return rays && !ignores.smoke; }
};

struct Program {
    std::vector<Variable> unitVars;
    std::vector<Variable> worldVars;
    std::vector<CompiledModifier> modifiers;
    std::vector<CompiledSense> senses;
    bool givesGain = false; ///< Senses then fill the guards' meters, in place of the built-in gain.
    Uses modifiersUse = 0;
    std::set<std::string> words; ///< All that formulas and defaults spell.
    Tags items; ///< The equipment and tags that rules name.

    /// With kNoUnit, the world's.
    const std::vector<Variable>& variablesOf(UnitIndex unit) const { return unit == kNoUnit ? worldVars : unitVars; }
    std::optional<std::uint32_t> indexOf(UnitIndex unit, std::string_view name) const;
};

/// Gives the rules their program, or refuses the first mistake in a formula.
void compile(StudioRules& rules);

} // namespace sightline
