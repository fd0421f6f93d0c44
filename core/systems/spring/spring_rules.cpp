#include "core/systems/spring/spring_rules.h"

namespace sightline {

void addSpringKeys(KeyList& keys, Rules& rules)
{
    auto& own = rules.own<SpringRules>();
    keys.table("spring", Affects::Verdict);
    keys.add("hover", own.hover, kSizeRule, "A cell is judged this far above its ground");
    keys.add("eye_band", own.eyeBand, kFactorRule, "An eye snaps to the middle of a band this many cells thick");
    keys.add("air_factor", own.airFactor, kFactorRule, "Air sight reaches this many view ranges, with no airRange");
    keys.add("look_ahead", own.lookAhead, {"ticks", 0, 30}, "A target is also looked for this far along its velocity");
    keys.add("needs_sonar", own.needsSonar, {}, "A submerged target is sighted only while sonar has it");
    keys.affect(Affects::Verdict | Affects::LaterTicks);
    keys.add("dead_light", own.deadLight, kSecondsRule, "A destroyed unit's light lasts this long");
    keys.add("ground_delay", own.groundDelay, kSecondsRule, "A standing unit's light follows the ground this late");
    keys.affect(Affects::Nothing);
    keys.add("checked_versions", own.checkedVersions, {}, "The engine's versions that are known to see like this");
}

} // namespace sightline
