#pragma once

#include "core/engine/execution.h"
#include "core/systems/spotting/spotting.h"
#include "core/world/knowledge/timeline.h"

#if EMBREE_MAJOR == 3
#include <embree3/rtcore.h>
#else
#include <embree4/rtcore.h>
#endif

namespace sightline {

/// Spotting as it would be written with Embree alone: ground and solids as triangles, foliage as user geometry.
/// All else is the engine's own code: the simulation with its fire control, the rules, the range cull, the readings of
/// what a recording leaves open, and the timeline.
class Baseline {
public:
    static constexpr std::array kPacketSizes{1, 8, 16};

    explicit Baseline(MatchContext context);
    ~Baseline();
    Baseline(const Baseline&) = delete;
    Baseline& operator=(const Baseline&) = delete;

    /// On one thread. With packets of 0 it casts no ray, which leaves the time that no ray kernel can save.
    Timeline run(int packetSize, bool logsChecks = false) const;
    Verdict decide(const Check& check, double distance, int packetSize) const;

    /// Foliage, and boxes that are approximate or do not last.
    struct Soft {
        Volume volume;
        Bounds bounds;
        std::uint32_t index = 0;
        bool foliage = false;
        bool approximate = false;
        Tick appears = 0;
        Tick removed = kNever;
    };

private:
    bool isOverUnknownGround(const Segment& ray) const;
    /// One bit for each ray.
    template <int Size>
    unsigned occluded(const Vec3& eye, std::span<const Vec3> points) const;
    void traceSoft(const Segment& ray, const Surroundings& around, Trace& trace) const;

    MatchContext m_context;
    std::vector<Soft> m_soft;
    RTCScene m_hardScene;
    RTCScene m_softScene;
    RTCScene m_curtainScene; ///< Upright sheets round the unknown ground.
    bool m_hasCurtains = false;
};

} // namespace sightline
