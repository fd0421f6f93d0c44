#pragma once

#include "core/world/fire_control/shot.h"

namespace sightline {

/// Works one gun through one tick: begin(), its inputs in order, then lay().
class Gunner {
public:
    /// `guns` holds every vehicle's, since a beam warns the one that it falls on.
    Gunner(UnitIndex unit, std::span<Gun> guns, const Battlefield& field, GunTick& news);

    UnitIndex unit() const { return m_unit; }
    void begin();
    void act(const GunnerInput& input);
    /// Brings range, solution and turret up to date. It starts from the tick's beginning, so it can be repeated.
    void lay()
    {
        for (const auto part : kPartsOfLaying)
            (this->*part)();
    }
    /// Each is one long chain of roots and divisions. Done for every gun in turn, the processor overlaps them.
    static const std::array<void (Gunner::*)(), 4> kPartsOfLaying;

private:
    bool isReady() const { return m_field.unitStates[m_unit].canBeChecked(); }
    std::string_view objectionTo(const GunnerInput& input) const;
    void ignore(const GunnerInput& input, std::string_view reason);
    void notice(GunNotice::Kind kind, std::string detail = {});
    Vec3 eye() const { return eyeOf(m_pivot, m_gun.reticle, m_rules.fcs.sightOffset); }

    void aim(const GunnerInput& input);
    void nudge(const GunnerInput& input);
    void setMode(FcsMode mode);
    void setRound(Round round);
    void mark(const GunnerInput& input);
    void step(const GunnerInput& input);
    void track(UnitIndex unit, bool swinging);
    void takePointer();
    void followTarget();
    void followIfReady();
    void sight();
    void compute();
    void turn();
    void readRange(bool pulse, const Vec3& from, const Vec3& direction);
    Vec3 rawVelocity(const Sighted& now) const;
    void pullTrigger();

    UnitIndex m_unit;
    std::span<Gun> m_guns;
    Gun& m_gun;
    const Battlefield& m_field;
    const Rules& m_rules;
    GunTick& m_news;
    Basis m_hull;
    Vec3 m_pivot;
    Sighted m_sightedBefore;
    double m_turretBefore;
    double m_elevationBefore;
    bool m_moving;
    bool m_justOverridden = false;
    bool m_justAimed = false;
    bool m_newRound = false;
    bool m_needsSolving = false;
};

} // namespace sightline
