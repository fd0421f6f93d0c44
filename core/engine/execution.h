#pragma once

#include "core/foundation/progress.h"
#include "core/systems/spotting/check_cache.h"
#include "core/world/knowledge/timeline.h"

namespace sightline {

/// What a run is for decides what it keeps, and never its result.
enum class Purpose {
    Listing, ///< It keeps little but the timeline, so a seek is slow.
    Once,
    Editing, ///< It keeps a ledger, for quick runs under other camouflage or view-range rules.
    Browsing, ///< It also keeps more keyframes, for quick seeks.
};

struct RunOptions {
    int threads = 0; ///< 0 for all cores.
    Progress progress = {};
    Purpose purpose = Purpose::Once;
};

/// A tick as it stood before its checks were decided.
struct Snapshot : TickState {
    Schedule schedule;
    FireControl fireControl;

    /// The pair's check on this tick if one is due, or else as its next turn would be.
    DueCheck pair(UnitIndex observer, UnitIndex target) const;
    bool isDue(UnitIndex observer, UnitIndex target) const;
};

/// A match played to its end, which can then be entered at any tick. Immutable, and safe to share between threads.
class Execution {
public:
    /// `earlier` is a run of the same match, but for its units' figures. It changes nothing but the time that this
    /// takes.
    explicit Execution(MatchContext context, const RunOptions& options = {}, const Execution* earlier = nullptr);

    const MatchContext& context() const { return m_context; }
    const Match& match() const { return *m_context.match; }
    const Rules& rules() const { return *m_context.rules; }
    const Timeline& timeline() const { return m_timeline; }

    /// The state after `tick`, equal to what straight play gives.
    EngineState stateAt(Tick tick) const;

    /// Casts no ray, and so is quick enough for every frame.
    Snapshot snapshotAt(Tick tick) const;

    /// Visits each tick of a stretch as snapshotAt would give it, for the price of one seek.
    void sweep(Tick first, Tick last, const std::function<void(const TickState&, const Simulation&)>& visit) const;

private:
    struct Keyframe {
        Tick tick = 0; ///< The first tick that the state has not played.
        std::shared_ptr<const Simulation> simulation;
        std::shared_ptr<const EngineState> rest; ///< The rest of the state, which few seeks need; null in most.
    };

    void run(const RunOptions& options);
    void rerun(const Execution& earlier, const Progress& progress);
    void keep(Tick tick, std::shared_ptr<const Simulation> simulation, const EngineState& state);
    std::vector<Keyframe>::const_iterator keyframeFor(Tick tick) const;

    MatchContext m_context;
    Timeline m_timeline;
    InputReader m_inputs; ///< At the start.
    std::vector<Keyframe> m_keyframes;
    std::shared_ptr<const CheckCache> m_cache;
};

} // namespace sightline
