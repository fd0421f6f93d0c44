#pragma once

#include "core/data/rules/program.h"

namespace sightline {

/// The values of a studio's variables on one tick, as formulas read them.
struct TickVariables {
    using Words = std::map<double, std::string>;

    std::vector<double> ofWorld;
    std::vector<double> ofUnits; ///< Unit after unit.
    std::size_t eachUnit = 0;
    std::shared_ptr<const Words> words; ///< By their codes.

    /// With kNoUnit, the world's.
    double& at(UnitIndex unit, std::size_t index)
    {
        return unit == kNoUnit ? ofWorld[index] : ofUnits[unit * eachUnit + index];
    }
    double at(UnitIndex unit, std::size_t index) const
    {
        return unit == kNoUnit ? ofWorld[index] : ofUnits[unit * eachUnit + index];
    }

    VarValue decoded(double code, ValueType type) const
    {
        if (std::isnan(code))
            return {};
        if (type == ValueType::Word)
            return words->at(code);
        return type == ValueType::Flag ? VarValue(code != 0) : VarValue(code);
    }

    /// A copy with one value changed, to ask "what if?".
    std::shared_ptr<const TickVariables> with(UnitIndex unit, std::size_t index, const VarValue& value) const
    {
        const auto changed = std::make_shared<TickVariables>(*this);
        changed->at(unit, index) = codeOfValue(value);
        if (const auto* word = std::get_if<std::string>(&value)) {
            const auto more = std::make_shared<Words>(*words);
            more->emplace(codeOf(*word), *word);
            changed->words = more;
        }
        return changed;
    }
};

} // namespace sightline
