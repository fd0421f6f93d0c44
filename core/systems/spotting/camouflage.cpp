#include "core/systems/spotting/camouflage.h"

#include "core/systems/spotting/camouflage_terms.h"

namespace sightline {
namespace {

/// Unrolled, so that each term's function is inlined into the check.
template <int Sign, std::size_t Index = 0>
void forEachTerm(const TermInputs& inputs, const auto& take)
{
    if constexpr (Index < kCamouflageTerms.size()) {
        constexpr auto kValueOf = kCamouflageTerms[Index].value;
        if constexpr (kCamouflageTerms[Index].sign == Sign)
            take(kValueOf(inputs));
        forEachTerm<Sign, Index + 1>(inputs, take);
    }
}

TermInputs inputsWithBase(double base, const Actor& target, const Rules& rules)
{
    TermInputs inputs{target.stats, target.state, rules, base};
    double bonuses = 0;
    forEachTerm<+1>(inputs, [&](double bonus) { bonuses += bonus; });
    inputs.bonuses = bonuses;
    return inputs;
}

double afterPenalties(double own, const TermInputs& inputs, double added)
{
    const CamouflageRules& rules = inputs.rules.camouflage;
    if (rules.penalties == Penalties::Subtract)
        forEachTerm<-1>(inputs, [&](double penalty) { own -= penalty; });
    else if (isZeroed(inputs.conduct, inputs.rules))
        own = 0;
    else
        forEachTerm<-1>(inputs, [&](double penalty) { own *= std::max(0.0, 1 - penalty); });
    return std::max(own + added, rules.floor);
}

} // namespace

std::vector<double> camouflageTermsOf(const Actor& target, const Rules& rules)
{
    const TermInputs inputs = inputsWithBase(target.stats.camo.value_or(0), target, rules);
    std::vector<double> values(kCamouflageTerms.size());
    std::ranges::transform(
        kCamouflageTerms, values.begin(), [&](const CamouflageTerm& term) { return term.value(inputs); });
    return values;
}

[[gnu::flatten]] Range ownCamouflageRange(const Actor& target, const Rules& rules)
{
    const TermInputs least = inputsWithBase(target.stats.camo.value_or(0), target, rules);
    const double own = afterPenalties(least.bonuses, least, target.addedCamouflage);
    if (target.stats.camo)
        return {own, own};

    // A magazine's penalty grows with the base, so the greatest product is not at either end.
    const TermInputs most = inputsWithBase(1, target, rules);
    return {own,
        afterPenalties(
            most.bonuses, rules.camouflage.penalties == Penalties::Scale ? least : most, target.addedCamouflage)};
}

} // namespace sightline
