#pragma once

#include "core/foundation/math/vec.h"

#include <cstdint>
#include <memory>
#include <vector>

struct RTCSceneTy;

namespace sightline {

/// Finds, through Embree, the items whose bounds a segment may touch.
///
/// Embree works in floats, and its answers for grazing rays vary with the instruction set. So bounds are padded far
/// past its error, and the caller decides each hit. Items come in any order, some more than once.
class CandidateIndex {
public:
    explicit CandidateIndex(const std::vector<Bounds>& items);

    /// Calls `visit(item)` until it returns true.
    template <class Visit>
    void search(const Segment& ray, Visit visit) const
    {
        search(
            ray, &visit, [](void* state, std::uint32_t item) -> bool { return (*static_cast<Visit*>(state))(item); });
    }

    /// A ray that is off by less than this is still offered every item that it should have been.
    double leeway() const { return m_pad / 2; }

    using Callback = bool (*)(void* state, std::uint32_t item);

private:
    void search(const Segment& ray, void* state, Callback callback) const;

    Bounds m_bounds;
    double m_pad = kInfinity;
    std::shared_ptr<RTCSceneTy> m_scene;
};

} // namespace sightline
