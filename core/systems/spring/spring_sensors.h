#pragma once

#include "core/systems/engine_sight.h"
#include "core/systems/spring/spring_rules.h"

namespace sightline {

enum class SpringSensor { Sight, Air, Radar, Sonar, Jammer, SonarJammer };
constexpr auto namesOf(SpringSensor)
{
    return std::array{"sight", "air sight", "radar", "sonar", "jammer", "sonar jammer"};
}

struct SpringLook : EngineLook {
    SpringSensor sensor = SpringSensor::Sight; ///< Sight or air sight, whichever the target is tested against.
    bool ahead = false; ///< The cell that is lit is the one that it is about to enter.
    bool unlit = false; ///< The observer has only just appeared.
    bool cloaked = false;
    bool submerged = false;
    bool lacksSonar = false; ///< That alone keeps it from being sighted.
    std::optional<SpringSensor> contact;
    UnitIndex jammer = kNoUnit; ///< Who kept it from being a contact.
};

/// The sensors of one tick. Each shines from where its unit was on the tick before, with the figures that it had then.
class SpringSensors {
public:
    SpringSensors(const MatchContext& context, const TickState& now, const Surroundings& surroundings,
        const Lattice& lattice, UnitReader reader);

    SpringLook lookAt(const Pairing& pair);
    Lighting lightingOf(SpringSensor sensor, UnitIndex unit, const Actor& actor, const Vec3& place);

    double sideOf(SpringSensor sensor);
    double reachOf(UnitIndex unit);

    /// How far ahead of its place a target is also looked for.
    Vec3 leadOf(UnitIndex unit) const;

    /// Where the sensor is on this tick, before the engine rounds it.
    Vec3 trueEyeOf(SpringSensor sensor, UnitIndex unit, const Pose& pose);

private:
    std::optional<double> rangeOf(SpringSensor sensor, UnitIndex unit, const Actor& actor);
    bool isOn(UnitIndex unit) const;
    bool isNew(UnitIndex unit) const;
    Lighting::Sample eyeAt(const Vec3& trueEye, double side) const;
    Tick groundTickOf(SpringSensor sensor, UnitIndex unit, const Lighting& lighting);
    Outcome contactBy(SpringSensor sensor, UnitIndex unit, const Actor& actor, const Pairing& pair, SpringLook& look);
    void requireSonar(const Pairing& pair, SpringLook& look);

    const MatchContext& m_context;
    const TickState& m_now;
    const World& m_world;
    const SpringRules& m_rules;
    const Lattice& m_lattice;
    UnitReader m_reader;
};

/// A cell is the mean of its 1 m squares, each the mean of its corners, and is no lower than the sea.
double springCellHeight(const Lattice::Ground& ground, double side);

} // namespace sightline
