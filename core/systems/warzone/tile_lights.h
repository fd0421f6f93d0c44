#pragma once

#include "core/systems/engine_sight.h"
#include "core/systems/warzone/held_eyes.h"
#include "core/systems/warzone/warzone_rules.h"

namespace sightline {

struct WarzoneLook : EngineLook {
    bool byAir = false; ///< One of the two is an aircraft, so only the range counts.
    bool withinRange = false;
    UnitIndex litBy = kNoUnit; ///< Whose lighting it holds.
};

/// The tiles that units light on one tick.
class TileLights {
public:
    TileLights(const MatchContext& context, const TickState& now, const Surroundings& surroundings,
        const Lattice& lattice, const HeldEyes& eyes, UnitReader reader);

    WarzoneLook lookAt(const Pairing& pair);
    Lighting lightingOf(UnitIndex unit, const Actor& actor, const Vec3& place);
    double eyeHeightOf(UnitIndex unit);
    double reachOf(UnitIndex unit) const;

    /// Who makes a target that the team detects a mere blip; kNoUnit if the team has it at full strength.
    UnitIndex jammerOf(TeamIndex team, UnitIndex target);

private:
    /// A destroyed unit's light lasts through its last tick.
    bool mayLight(UnitIndex unit, const Vec3& place) const;

    const MatchContext& m_context;
    const TickState& m_now;
    const World& m_world;
    const WarzoneRules& m_rules;
    const Lattice& m_lattice;
    const HeldEyes& m_eyes;
    UnitReader m_reader;
};

std::optional<double> warzoneRangeOf(const Actor& actor);

} // namespace sightline
