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
/// All else is the engine's own code: the simulation with its fire control, the rules, the range cull, the timeline.
class Baseline {
public:
    static constexpr std::array kPacketSizes{1, 8, 16};

    explicit Baseline(MatchContext context);
    ~Baseline();
    Baseline(const Baseline&) = delete;
    Baseline& operator=(const Baseline&) = delete;

    Timeline run(int threads, int packetSize) const;
    /// Unknown ground is open to it.
    Outcome decide(const Check& check, int packetSize) const;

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
    void addTriangles(const Mesh& mesh);
    /// One bit for each ray.
    template <int Size>
    unsigned occluded(const Vec3& eye, std::span<const Vec3> points) const;
    void traceSoft(const Segment& ray, Tick tick, Trace& trace) const;

    MatchContext m_context;
    std::vector<Soft> m_soft;
    RTCScene m_hardScene;
    RTCScene m_softScene;
};

} // namespace sightline
