#include "core/world/fire_control/ballistics.h"

namespace sightline {

Ballistics::Ballistics(const Rules& rules, Round round)
    : m_speed(rules.rounds[round].speed)
    , m_gravity(rules.ballistics.gravity)
    , m_drag(rules.rounds[round].drag)
    , m_speedOfSound(rules.ballistics.speedOfSound)
{
    constexpr double kMetricCoefficient = 703.0696; // kg/m² in one lb/in².
    m_dragFactor
        = rules.ballistics.airDensity * std::numbers::pi / (8 * rules.rounds[round].coefficient * kMetricCoefficient);
}

Vec3 Ballistics::acceleration(const Vec3& velocity) const
{
    const double speed = length(velocity);
    const double mach = speed / m_speedOfSound;
    const auto above = std::ranges::upper_bound(m_drag, mach, {}, &DragRow::mach);
    double coefficient = above == m_drag.end() ? m_drag.back().coefficient : above->coefficient;
    if (above != m_drag.begin() && above != m_drag.end()) {
        const DragRow& under = *(above - 1);
        coefficient
            = under.coefficient + (coefficient - under.coefficient) * (mach - under.mach) / (above->mach - under.mach);
    }
    // Capped, so that no table can make a step throw the shell backward.
    return velocity * -std::min(m_dragFactor * coefficient * speed, 1 / kStep) - Vec3{0, 0, m_gravity};
}

Flight Ballistics::after(const Flight& flight, double seconds) const
{
    const auto& [position, velocity] = flight;
    if (m_drag.empty()) {
        const Vec3 gained{0, 0, -m_gravity * seconds};
        return {position + (velocity + gained / 2) * seconds, velocity + gained};
    }
    // Runge and Kutta's fourth order.
    const Vec3 first = acceleration(velocity);
    const Vec3 second = acceleration(velocity + first * (seconds / 2));
    const Vec3 third = acceleration(velocity + second * (seconds / 2));
    const Vec3 fourth = acceleration(velocity + third * seconds);
    return {position + (velocity + (first + second + third) * (seconds / 6)) * seconds,
        velocity + (first + (second + third) * 2 + fourth) * (seconds / 6)};
}

Ballistics::Passage Ballistics::through(Flight flight, const Vec3& point, const Vec3& normal, const Vec3& drift) const
{
    constexpr double kPatience = 200;
    double seconds = 0;
    while (seconds < kPatience) {
        const double closing = dot(flight.velocity - drift, normal);
        const double left = dot(point + drift * seconds - flight.position, normal) / closing;
        if (!(closing > 0) || std::abs(left) < 1e-12)
            break;
        const double step = m_drag.empty() ? std::min(left, kPatience) : std::clamp(left, -kStep, kStep);
        flight = after(flight, step);
        seconds += step;
        if (std::abs(step) < 1e-7)
            break;
    }
    return {flight, seconds};
}

double Ballistics::slopeInVacuum(double along, double height) const
{
    const double square = m_speed * m_speed;
    const double lift = m_gravity * along * along + 2 * height * square;
    const double spare = square * square - m_gravity * lift;
    // The form of the low root that loses no digits on a flat arc.
    return spare >= 0 ? lift / (along * (square + std::sqrt(spare))) : std::max(1.0, height / along);
}

double Ballistics::secondsTo(const Vec3& offset) const
{
    const double along = length(flat(offset));
    if (along < 1e-6 || !m_drag.empty())
        return arcTo(offset).seconds;
    const double slope = slopeInVacuum(along, offset.z);
    return along * std::sqrt(1 + slope * slope) / m_speed;
}

Ballistics::Arc Ballistics::arcTo(const Vec3& offset) const
{
    const double along = length(flat(offset));
    if (along < 1e-6)
        return {normalized(offset), length(offset) / m_speed};
    const Vec3 ahead = flat(offset) / along;
    double slope = slopeInVacuum(along, offset.z);
    const auto directionAt = [&](double rise) { return normalized(ahead + Vec3{0, 0, rise}); };
    if (m_drag.empty())
        return {directionAt(slope), along * std::sqrt(1 + slope * slope) / m_speed};

    constexpr int kMostTries = 12;
    const double steepest = std::max(1.0, offset.z / along);
    Passage passage;
    for (int attempt = 0; attempt < kMostTries; ++attempt) {
        passage = through({{}, directionAt(slope) * m_speed}, offset, ahead);
        const double shortfall = offset.z - passage.flight.position.z;
        if (std::abs(shortfall) < 1e-5 || (slope == steepest && shortfall > 0))
            break;
        slope = std::min(steepest, slope + shortfall / along);
    }
    return {directionAt(slope), passage.seconds};
}

} // namespace sightline
