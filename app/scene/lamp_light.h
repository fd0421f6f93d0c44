#pragma once

#include "core/world/state/tick_state.h"

#include <QImage>

#include <mutex>

namespace sightline {

/// What the lamps give a body that stands at each place, so that cones and shadows are the rules' own.
struct LampLight {
    QImage picture; ///< The light is its opacity. The southern row is first.
    Vec3 corner;
    double pixel = 1; ///< In metres.
};

/// Works that out again only when a lamp, or something near one, has changed. Safe to share between threads.
class LampLights {
public:
    /// Of the lamps round `focus`; null where none is on. `epoch` changes when an object appears or goes.
    std::shared_ptr<const LampLight> at(
        const MatchContext& context, const TickState& now, std::size_t epoch, const Vec3& focus) const;

private:
    mutable std::mutex m_mutex;
    mutable std::map<std::vector<double>, std::shared_ptr<const LampLight>> m_lights; ///< Each view has its own focus.
};

} // namespace sightline
