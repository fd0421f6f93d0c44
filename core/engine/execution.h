#pragma once

#include "core/engine/step.h"
#include "core/engine/system_list.h"

namespace sightline {

/// What a run is for decides what it keeps, and never its result.
enum class Purpose {
    Events, ///< It keeps no checks, and decides only those that can change an event.
    Listing, ///< It keeps little but the timeline, so a seek is slow.
    Once, ///< It keeps keyframes and the guns, for seeks.
    Editing, ///< It also keeps a system's cache, for quick runs under other rules.
    Browsing, ///< It also keeps more keyframes, for quick seeks.
};

struct RunOptions {
    int threads = 0; ///< 0 for all cores.
    Progress progress = {};
    Purpose purpose = Purpose::Once;
    bool onlyGuns = false; ///< The earlier run is of a match that differs in what only sight reads, such as foliage.
};

/// A tick's state, with every gun and shell.
struct Snapshot : TickState {
    FireControl fireControl;
};

/// A match played to its end, which can then be entered at any tick. Immutable, and safe to share between threads.
class Execution final : public History {
public:
    /// How much of an earlier run spared this one work.
    enum class Reuse { Nothing, Guns, Rays, Verdicts };

    /// `earlier` is a run of the same match, but for its units' view ranges and camouflage. It changes nothing but the
    /// time that this takes.
    explicit Execution(MatchContext context, const RunOptions& options = {}, const Execution* earlier = nullptr);

    const MatchContext& context() const override { return m_context; }
    const Match& match() const { return *m_context.match; }
    const Rules& rules() const { return *m_context.rules; }
    const Timeline& timeline() const override { return m_timeline; }
    const Teams& teamsAt(Tick tick) const { return m_timeline.teamsAt(tick); }
    Reuse reuse() const { return m_reuse; }

    const Systems& systems() const { return m_systems; }

    /// The one that gives teams their sight.
    const SightSystem& sight() const { return *m_systems.front(); }

    /// The one that gives this observer's verdicts.
    const SightSystem& sightOf(const UnitStats& observer) const;
    /// Whether the unit sees on that tick; and whether a look of its at the target can be explained, asleep or not.
    bool looks(const TickState& now, UnitIndex unit) const
    {
        return sight().traits().looks(now.unitStates[unit], now.tick);
    }
    bool canPair(const TickState& now, UnitIndex observer, UnitIndex target) const
    {
        return (now.unitStates[observer].canBeChecked() || looks(now, observer))
            && now.unitStates[target].canBeChecked();
    }

    Outcome verdictOn(const Pairing& pair) const { return sightOf(pair.observer.stats).verdictOn(pair, m_timeline); }

    /// The state after `tick`, equal to what straight play gives.
    EngineState stateAt(Tick tick) const;

    /// They cast no ray, and so are quick enough for every frame. Without the guns it is ten times quicker still.
    Snapshot snapshotAt(Tick tick) const;
    TickState momentAt(Tick tick) const;

    void sweep(Tick first, Tick last, const std::function<void(const TickState&)>& visit) const override;
    void sweepGuns(Tick first, Tick last, const std::function<void(const TickState&, const FireControl&)>& visit) const;

private:
    struct Batch;
    class Player;

    struct Keyframe {
        Tick tick = 0; ///< The first tick that it has not played.
        std::shared_ptr<const Simulation> simulation;

        /// The rest of the state, which few seeks need; null in most.
        std::shared_ptr<const std::vector<std::any>> schedules = {};
        std::shared_ptr<const EngineState> rest = {};
    };

    /// What an editing run leaves for later ones, which pass it on.
    struct Kept {
        std::shared_ptr<const Rules> rules;
        std::shared_ptr<const GunTrack> guns = {};
        std::unique_ptr<RerunCache> cache = {};
    };

    void run(const RunOptions& options, const Execution* gunsFrom, const RerunCache::Preparer& fromCache);
    void replayFrom(Tick first, Tick last, const GunTrack* keptGuns,
        const std::function<void(const TickState&, const FireControl&)>& visit) const;
    void rerun(const Execution& earlier, Affects changed, const Progress& progress);
    void keep(Keyframe keyframe, const EngineState& state);
    std::vector<Keyframe>::const_iterator keyframeFor(Tick tick) const;

    MatchContext m_context;
    Systems m_systems;
    Timeline m_timeline;
    InputReader m_inputs; ///< At the start.
    Tick m_spacing = kNever;
    std::vector<Keyframe> m_keyframes;
    std::shared_ptr<const Kept> m_kept;
    Reuse m_reuse = Reuse::Nothing;
};

} // namespace sightline
