#pragma once

#include "core/data/match/match.h"
#include "core/world/rays/world.h"

namespace sightline {

/// One thing about one unit that an edit sets, spelt `unit.ID.FIELD=VALUE`; or with no unit, `world.vars.NAME=VALUE`.
struct UnitSetting {
    UnitIndex unit = kNoUnit;
    std::string field;
    std::string value;

    std::string key(const Match& match) const;

    /// Refuses an unknown unit or field by name.
    static UnitSetting parse(std::string_view text, const Match& match);
};

/// Whether a `KEY=VALUE` is one of these, and not a rule's.
bool isUnitSetting(std::string_view text);

/// It holds for the whole match, whatever `set` records said. `ground` is what a unit that is moved stays on.
void applyUnitSetting(Match& match, const UnitSetting& setting, const World& ground);

/// Those that make a unit of one match, or with kNoUnit its world, what it is in the other.
std::vector<UnitSetting> settingsBetween(const Match& from, const Match& to, UnitIndex unit);

/// All that an edit can set of it, as text that can be compared.
std::string fieldsOf(const Unit& unit);

/// The first pose that it has.
std::optional<Pose> firstPoseOf(const Track& track);

/// Gives every pose of a unit what `change` makes of it.
void changePoses(Track& track, const std::function<void(Pose&, Tick)>& change);

} // namespace sightline
