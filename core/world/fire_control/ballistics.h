#pragma once

#include "core/data/rules/rules.h"

#include <span>

namespace sightline {

struct Flight {
    Vec3 position;
    Vec3 velocity;

    friend bool operator==(const Flight&, const Flight&) = default;
};

/// How one kind of shell flies.
class Ballistics {
public:
    /// Over this time a chord lies within 0.1 mm of the arc.
    static constexpr double kStep = 1.0 / 120;

    /// The rules must outlive it.
    Ballistics(const Rules& rules, Round round);
    /// As the ballistic computer takes the round to fly.
    static Ballistics believed(const Rules& rules, Round round)
    {
        Ballistics ballistics(rules, round);
        ballistics.m_speed
            = rules.rounds[round].believedSpeed > 0 ? rules.rounds[round].believedSpeed : ballistics.m_speed;
        return ballistics;
    }

    /// In a vacuum.
    Ballistics(double speed, double gravity)
        : m_speed(speed)
        , m_gravity(gravity)
    {
    }

    double speed() const { return m_speed; }
    /// Exact in a vacuum. With drag, `seconds` should not exceed kStep.
    Flight after(const Flight& flight, double seconds) const;

    struct Passage {
        Flight flight;
        double seconds = 0;
    };
    /// The shell as it crosses a plane that moves at `drift`, or as it gives up if it never does.
    Passage through(Flight flight, const Vec3& point, const Vec3& normal, const Vec3& drift = {}) const;

    struct Arc {
        Vec3 direction;
        double seconds = 0;
    };
    /// The low arc to a point that is given from the gun. Beyond its reach, the gun points as it reaches furthest.
    Arc arcTo(const Vec3& offset) const;
    /// That arc's time alone.
    double secondsTo(const Vec3& offset) const;

private:
    Vec3 acceleration(const Vec3& velocity) const;
    double slopeInVacuum(double along, double height) const;

    double m_speed;
    double m_gravity;
    std::span<const DragRow> m_drag;
    double m_dragFactor = 0;
    double m_speedOfSound = 1;
};

} // namespace sightline
