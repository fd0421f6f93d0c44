#pragma once

#include "core/data/match/clock.h"
#include "core/foundation/math/angles.h"

#include <array>
#include <optional>
#include <vector>

namespace sightline {

/// Where a head points, in the world.
struct Look {
    double bearing = 0;
    double elevation = 0;

    friend bool operator==(const Look&, const Look&) = default;
};

struct Pose {
    Vec3 position; ///< The ground under the hull's centre.
    Attitude hull;
    std::optional<double> turret; ///< Relative to the hull; nothing where it was not recorded.
    std::optional<double> gun;
    std::optional<double> light;
    std::optional<Look> look = {};

    /// Along the gun, where no look is recorded.
    Vec3 gaze() const;

    friend bool operator==(const Pose&, const Pose&) = default;
};

/// A pose as every file keeps it, to 1 mm and 0.001°, or the mark that the unit is absent from here on.
struct PoseSample {
    /// `Spawned` is never stored: it follows from the match's `spawn` records.
    enum Flag : std::uint8_t {
        Absent = 1,
        HasTurret = 2,
        HasGun = 4,
        HasLight = 8,
        HasLook = 32,
        Spawned = 64,
        HasVelocity = 128
    };

    std::array<std::int64_t, 3> millimetres{};
    std::array<std::int32_t, 7> millidegrees{}; ///< Yaw, pitch, roll, turret, gun, and the look's two.
    std::array<std::int32_t, 3> millimetresASecond{}; ///< The engine's own velocity, which no Pose carries.
    std::int32_t lightMillionths = 0;
    Tick tick = 0;
    std::uint32_t extra = 0; ///< One more than an index into Match::poseExtras, or 0.
    std::uint8_t flags = 0;

    static PoseSample of(Tick tick, const Pose& pose);
    static PoseSample absentFrom(Tick tick);

    bool absent() const { return (flags & Absent) != 0; }
    bool spawned() const { return (flags & Spawned) != 0; }
    Pose pose() const;
    std::optional<Vec3> velocity() const;
    void setVelocity(const Vec3& velocity);

    friend bool operator==(const PoseSample&, const PoseSample&) = default;
};

/// Where one unit was.
struct Track {
    std::vector<PoseSample> samples;

    /// Sorts by tick. Of a tick's consecutive poses, the last wins.
    void settle();

    /// Marks the first pose from `tick` on, so that nothing is interpolated toward it.
    void markSpawn(Tick tick);

    /// How many samples lie at or before `tick`.
    std::size_t countThrough(Tick tick) const;

    /// Whether `tick`, given countThrough(tick), lies strictly between two poses.
    bool interpolates(Tick tick, std::size_t count) const
    {
        return count > 0 && count < samples.size() && samples[count - 1].tick < tick && !samples[count - 1].absent()
            && !samples[count].absent() && !samples[count].spawned();
    }

    /// The pose at `tick`, given countThrough(tick): linear between samples and held after the last.
    std::optional<Pose> poseAt(Tick tick, std::size_t count) const;
    std::optional<Pose> poseAt(Tick tick) const { return poseAt(tick, countThrough(tick)); }

    /// The engine's own, if a pose of this very tick has it.
    std::optional<Vec3> velocityAt(Tick tick) const
    {
        const std::size_t count = countThrough(tick);
        return count > 0 && samples[count - 1].tick == tick ? samples[count - 1].velocity() : std::nullopt;
    }
};

} // namespace sightline
