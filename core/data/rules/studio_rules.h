#pragma once

#include "core/data/match/unit.h"

#include <memory>

/// The rules that a studio writes itself, as its file spells them. docs/senses.md gives their meaning.
namespace sightline {

struct FormulaText {
    /// A word in quotes.
    struct Literal {
        enum class Use { Value, Item, Own }; ///< Of a variable or a team; in `has`; a class, or a variable's name.

        std::size_t begin = 0; ///< Within the quotes.
        std::size_t size = 0;
        Use use = Use::Value;
    };

    std::string text; ///< Empty where none is given.
    std::string file = {}; ///< With the next two, where the text begins; empty for a setting.
    std::size_t line = 0;
    std::size_t column = 1;
    std::vector<Literal> literals = {}; ///< Once it is compiled.
};

struct ModifierRules {
    FormulaText when{"true"};
    FormulaText camouflage{"0"};
    FormulaText viewRangeFactor{"1"};
    FormulaText hides{"false"};
};

enum class Gives { Spotted, Contact };

constexpr auto namesOf(Gives)
{
    return std::array{"spotted", "contact"};
}

struct SenseRules {
    FormulaText when{"true"};
    bool rays = false;
    std::vector<std::string> ignores;
    bool unitsBlock = false;
    FormulaText detects;
    Gives gives = Gives::Spotted;
    std::optional<double> linger;
    FormulaText gain;
    double interval = 0;
    std::map<std::string, FormulaText> terms;
};

struct Program;

struct StudioRules {
    Vars unitVars;
    Vars worldVars;
    std::map<std::string, ModifierRules> modifiers;
    std::map<std::string, SenseRules> senses;
    std::shared_ptr<const Program> program; ///< Made anew by `compile` after any edit.

    void forEachFormula(const auto& visit)
    {
        for (auto& [name, modifier] : modifiers) {
            for (FormulaText* formula :
                {&modifier.when, &modifier.camouflage, &modifier.viewRangeFactor, &modifier.hides})
                visit(*formula);
        }
        for (auto& [name, sense] : senses) {
            for (FormulaText* formula : {&sense.when, &sense.detects, &sense.gain})
                visit(*formula);
            for (auto& term : sense.terms)
                visit(term.second);
        }
    }
};

} // namespace sightline
