#include "core/tools/validate/steps.h"

#include "core/data/rules/program.h"
#include "core/engine/system_list.h"
#include "core/world/units/unit_stats.h"

namespace sightline {
namespace {

bool isReadByAFormula(Builtin name, const Rules& rules)
{
    const auto reads = [&](Uses uses) { return (uses & usesOf(name)) != 0; };
    return reads(rules.program().modifiersUse)
        || std::ranges::any_of(rules.program().senses, reads, &CompiledSense::uses);
}

/// Everything, where the match is not yet one that the model can run on.
Affects readByTheModel(const MatchContext& context)
{
    try {
        return systemsFor(context).front()->traits().reads;
    } catch (const InputError&) {
        return Affects::Everything;
    }
}

/// Empty if no unit lacks one.
std::string lackingFigures(const MatchContext& context)
{
    const Match& match = *context.match;
    if (match.unitsLackingFigures() == 0 && !match.restsOnTypicalFigures())
        return {};
    const Affects reads = readByTheModel(context);
    const bool readsCamo = overlap(reads, Affects::Camouflage) || isReadByAFormula(Builtin::Camo, *context.rules);
    const bool readsRange = overlap(reads, Affects::ViewRange) || isReadByAFormula(Builtin::ViewRange, *context.rules);
    const auto lacksCamo = [&](const Unit& unit) { return readsCamo && (!unit.camo || unit.assumes("camo")); };
    // A meter reads the view range under any model.
    const auto lacksRange = [&](const Unit& unit) {
        return (readsRange || mindOf(unit) != Mind::None) && (!unit.viewRange || unit.assumes("viewRange"));
    };
    std::vector<std::string> names;
    if (std::ranges::any_of(match.units, lacksRange))
        names.emplace_back("\"viewRange\"");
    if (std::ranges::any_of(match.units, lacksCamo))
        names.emplace_back("\"camo\"");
    const auto units
        = std::ranges::count_if(match.units, [&](const Unit& unit) { return lacksRange(unit) || lacksCamo(unit); });
    return units == 0 ? ""
                      : fmt::format("the game's own {} for {} (or --stats)", listed(names), counted(units, "unit"));
}

} // namespace

std::string IntegrationStep::words() const
{
    return fmt::format("step {} of {}, {}", number, kLast, name);
}

IntegrationStep integrationStepOf(const MatchContext& context)
{
    const Match& match = *context.match;
    if (match.poseCount() == 0)
        return {0, "nothing to play", "Viewing needs \"unit\" and \"pose\" records."};

    std::vector<std::string> needs;
    if (match.map.empty())
        needs.emplace_back("a map (terrain, solids and foliage, or --map)");
    if (const std::string figures = lackingFigures(context); !figures.empty())
        needs.push_back(figures);
    if (!needs.empty())
        return {1, "viewing", fmt::format("Re-execution needs {}.", listed(needs))};

    if (match.claims.empty())
        return {2, "re-execution", "An audit needs \"claim\" records: when the server showed or hid each unit."};
    const auto hasTerms
        = [](const Claim& claim) { return claim.means == ClaimKind::Check && !claim.terms.text.empty(); };
    if (std::ranges::none_of(match.claims, hasTerms))
        return {3, "audit",
            "A diagnosis down to the term needs a claim for each check, with its \"observer\" and \"terms\"."};
    return {IntegrationStep::kLast, "diagnosis", {}};
}

} // namespace sightline
