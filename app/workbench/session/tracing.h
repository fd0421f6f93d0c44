#pragma once

#include "app/lanes/curves.h"
#include "app/workbench/session/worker.h"

namespace sightline {

/// Keeps the values under the timeline's curves up to date, for the stretch in view and as much either side.
class Tracing : public QObject {
    Q_OBJECT

public:
    /// `b` may be null. `wanted` has the ticks in view, and no stride.
    void follow(
        const std::shared_ptr<const Execution>& a, const std::shared_ptr<const Execution>& b, TraceRequest wanted);

    /// Empty until those of the latest pair and gunner are in.
    const Traced& traced() const { return m_traced; }
    bool busy() const { return m_worker.busy(); }

Q_SIGNALS:
    void changed();

private:
    std::array<std::shared_ptr<const Execution>, 2> m_sides;
    TraceRequest m_asked;
    Traced m_traced;
    Worker m_worker;
};

} // namespace sightline
