#pragma once

#include "core/systems/pairing.h"

#include <functional>

namespace sightline {

/// One value of a pair that the recording leaves open.
struct OpenValue {
    Doubted value = Doubted::Turret;
    bool ofTarget = false;
    DoubtIndex::Entry source = {}; ///< Empty for a turret that is simply not recorded.

    bool isAngle() const { return value == Doubted::Turret || value == Doubted::Facing; }
};

/// How closely an open angle is tried.
enum class Sweep {
    Coarse, ///< Six ways, with the two in which a barrel sticks out furthest.
    Fine, ///< Every 7.5°.
};

/// The ways in which a pair could have stood, given what its recording leaves open. A system is asked about each as
/// about any other pair, so it needs to know nothing of doubts.
class Readings {
public:
    /// Returns false to stop.
    using Visit = std::function<bool(const Pairing&)>;

    /// The pair must outlive it.
    explicit Readings(const Pairing& pair);

    const std::vector<OpenValue>& open() const { return m_open; }
    bool has(Doubted value) const { return std::ranges::count(m_open, value, &OpenValue::value) > 0; }
    bool hasAngles() const { return std::ranges::any_of(m_open, &OpenValue::isAngle); }

    /// Leaves only what could open a ray that terrain or a solid blocks.
    void keepGeometry();

    /// Each combination of the extremes of all but the angles. The first is the pair itself. False if it was stopped.
    bool forEach(const Visit& visit) const;

    /// One of those with its open angles turned, and its target raised by `lift`.
    bool forEachAngle(const Pairing& reading, Sweep sweep, const Visit& visit, double lift = 0) const;

    /// Each other way of one value alone, with the words for it, such as "if Heron fired at 0:06.00".
    void forEachWayOf(
        const OpenValue& open, const std::function<bool(const std::string&, const Pairing&)>& visit) const;

    /// Its cause and its cure.
    Doubt doubtOf(const OpenValue& open) const;

private:
    struct Draft;

    void collect(bool ofTarget);
    bool combine(std::size_t next, const Draft& draft, const Visit& visit) const;

    const Pairing& m_pair;
    std::vector<OpenValue> m_open;
};

} // namespace sightline
