#include "core/systems/grid/grid_rules.h"

namespace sightline {

void addGridKeys(KeyList& keys, Rules& rules)
{
    auto& own = rules.own<GridRules>();
    keys.table("grid", Affects::Verdict | Affects::Geometry);
    keys.add("cell", own.cell, {"m", 0.25, 1000}, "The side of a cell");
    keys.affect(Affects::Verdict)
        .add("hover", own.hover, kSizeRule, "A cell's ray ends this far above its ground or water");
    keys.affect(Affects::Verdict, {.concerns = [&rules](const Unit&, const MatchInfo&) {
        return rules.sightModel == nameOf(GridModel::Terrace);
    }});
    keys.add("terrace_step", own.terraceStep, {"m", 0.1, 1e4}, "The height of one level");
    keys.affect(Affects::Verdict);
    keys.add("air_factor", own.airFactor, kFactorRule, "Air sight reaches this many view ranges");
    keys.add("fire_reveal", own.fireReveal, kSecondsRule, "Air sight sees a unit this long after it fires");
    keys.add("landed", own.landed, kSizeRule, "An aircraft this near to the ground has landed");
}

} // namespace sightline
