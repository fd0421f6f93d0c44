#include "core/systems/warzone/warzone_rules.h"

namespace sightline {

void addWarzoneKeys(KeyList& keys, Rules& rules)
{
    auto& own = rules.own<WarzoneRules>();
    keys.table("warzone", Affects::Verdict);
    keys.add("hover", own.hover, kSizeRule, "A tile's corner is judged this far above its ground");
    keys.add("least_eye_height", own.leastEyeHeight, kSizeRule, "No eye is lower over its unit");
    keys.affect(Affects::Verdict | Affects::LaterTicks);
    keys.add("tile", own.tile, {"m", 1, 1000}, "The side of a tile");
    keys.add("burn_through", own.burnThrough, {"tiles", 0, 1000}, "Light from nearer than this defeats a jammer");
    keys.add("blip", own.blip, {"level", 1, kFullWarzoneLevel}, "The level of a jammed target; full sight is 255");
    keys.add("rise", own.rise, {"levels/s", 1, 1e6}, "How fast a team's level for a target rises");
    keys.add("fall", own.fall, {"levels/s", 1, 1e6}, "How fast it falls; the target is shown until it is 0");
    keys.affect(Affects::Nothing);
    keys.add("checked_versions", own.checkedVersions, {}, "The engine's versions that are known to see like this");
}

} // namespace sightline
