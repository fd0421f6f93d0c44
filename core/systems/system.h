#pragma once

#include "core/data/rules/key_list.h"
#include "core/foundation/progress.h"
#include "core/systems/explanation.h"
#include "core/systems/history.h"
#include "core/systems/modifiers.h"
#include "core/systems/overlay.h"
#include "core/systems/pairing.h"
#include "core/systems/unit_reader.h"
#include "core/world/fire_control/gun_track.h"

#include <any>

namespace sightline {

/// Something that a target could have done otherwise, for flips.
struct OtherConduct {
    std::string_view words; ///< "holding fire".
    void (*apply)(UnitState&) = nullptr;
};

struct SceneQuery {
    const MatchContext& context;
    const TickState& now;
    const Timeline& timeline;
    UnitIndex target = kNoUnit; ///< The selected pair.
    UnitIndex observer = kNoUnit;
    std::vector<UnitIndex> shown; ///< The living units that the view shows for certain.
    Vec3 focus; ///< Where the view looks.
    bool hasSurvey = false; ///< Whose colours nothing on the ground may tint.
};

/// What a system keeps of one run, to give its verdicts under other rules without the match being simulated again.
class RerunCache {
public:
    virtual ~RerunCache() = default;

    /// Takes each tick in turn. Returns false once it has outgrown its budget.
    virtual bool add(const TickState& now, const TickVerdicts& verdicts) = 0;

    /// For a context of the same world, whose match differs, if at all, in its units' view ranges and camouflage.
    /// `changed` is what its rules affect that differ from those of the run that filled the cache.
    virtual bool serves(const MatchContext& context, Affects changed) const = 0;

    using Preparer = std::function<void(const TickState&, TickVerdicts&)>;

    /// Where the match must be simulated again but every unit stands as it did: a quicker stand-in for the system's own
    /// `prepare`. Null if the cache is of no help.
    virtual Preparer preparer(const MatchContext& context, Affects changed) const = 0;

    /// Visits each tick with its verdicts under `context`. Of a unit's state, only its presence and stats are current.
    virtual void replay(const MatchContext& context, Affects changed,
        const std::function<void(TickState&, const TickVerdicts&)>& visit) const
        = 0;
};

struct SystemTraits {
    std::string_view name;
    Affects reads = Affects::Nothing; ///< Which shared rules it reads, beside its own keys.
    bool scheduled = false; ///< It reports checks that fall due, and not a verdict on every tick.
    bool lingers = false; ///< A target that it loses stays known for a while.
    bool heedsModifiers = true;
    bool remembers = false; ///< It has something to explain even of a unit that is destroyed or has no position.
    bool closeRange = false; ///< It works over a few metres, so views frame it tightly and from above.
    std::string_view flipsTitle = "What would have changed it";
    Tick fades = 0; ///< It keeps a lost target shown by itself, for up to this long.
    Tick precision = 0; ///< A transition this far from its claim is no sign of other rules.
    Tick outlives = -1; ///< A destroyed unit still sees through this many ticks more.
    std::span<const SystemVariable> variables = {};
    const Doubt* unchecked = nullptr; ///< Why the game may not see as it does, so that no claim can be refuted.

    bool looks(const UnitState& observer, Tick tick) const { return observer.looksWithin(outlives, tick); }
};

/// One way of seeing, for one match. It is immutable: what it carries from tick to tick is in the `std::any` that it is
/// handed, which keyframes copy. docs/architecture.md says how to add one.
class SightSystem {
public:
    virtual ~SightSystem() = default;

    virtual SystemTraits traits() const = 0;
    virtual bool runsFor(const UnitStats& /*observer*/) const { return true; }

    // Playing a tick has three steps, each of which may add to the verdicts.

    /// In order, and ahead of the other two, so it may depend on no verdict.
    virtual void schedule(std::any& /*state*/, const TickState&, const MatchContext&, TickVerdicts&) const { }

    /// With the state that `schedule` left on `tick`: it has nothing to do before this, while the world stays as it is.
    virtual Tick nextDue(const std::any& /*state*/, Tick tick) const { return tick + 1; }
    /// Pure, for any thread and in any order. The heavy work belongs here.
    virtual void prepare(const TickState&, const MatchContext&, TickVerdicts&) const { }

    /// In order.
    virtual void advance(std::any& /*state*/, const TickState&, const MatchContext&, TickVerdicts&) const { }

    // Questions about one pair.

    /// Whether the observer would see the target as the pair is given, were it to look now.
    virtual Outcome wouldSee(const Pairing& pair) const = 0;

    /// False where no turn of a hull or a turret could change that. It only saves time.
    virtual bool dependsOnAngles(const Pairing&) const { return true; }

    /// Past this distance it sees nothing, whoever looks. It only saves time.
    virtual double furthestSight(const MatchContext&) const { return kInfinity; }

    /// For a system whose verdict is not that of one look: the one that the pair has come to.
    virtual std::optional<Outcome> heldVerdict(const Pairing&, const Timeline&) const { return std::nullopt; }

    /// wouldSee, examine and explain under the rules' modifiers, which those three know only by their effects.
    Outcome look(const Pairing& pair) const;
    Examination examineLook(const Pairing& pair) const;
    void explainLook(const Pairing& pair, const History& history, Explanation& explanation) const;
    bool lookDependsOnAngles(const Pairing& pair) const;

    /// A look under every reading of the pair, and unknown where they differ. Flips and overlays ask this.
    Outcome judge(const Pairing& pair) const
    {
        return pair.mayBeOpen() ? underDoubt(pair, {look(pair)}).outcome : look(pair);
    }

    /// The same, given the verdict as recorded.
    Verdict underDoubt(const Pairing& pair, Verdict recorded) const;

    Outcome verdictOn(const Pairing& pair, const Timeline& timeline) const
    {
        const std::optional<Outcome> held = heldVerdict(pair, timeline);
        return held ? *held : judge(pair);
    }

    /// How many values of Pairing::turn can give different answers.
    virtual std::uint32_t turnsOf(const UnitStats& /*observer*/, const Rules&) const { return 1; }

    /// The verdict of wouldSee, with what it rests on.
    virtual Examination examine(const Pairing& pair) const;

    /// Gives the words and the working. The examination is already there.
    virtual void explain(const Pairing& pair, const History& history, Explanation& explanation) const = 0;

    virtual std::vector<OtherConduct> otherConduct() const { return {}; }

    // Questions about the scene.

    virtual void markScene(const SceneQuery&, Markers&) const { }

    /// Whether it shades that kind of survey itself. If no system does, fog is made from wouldSee.
    virtual bool hasOverlay(SurveyKind, const MatchContext&) const { return false; }
    virtual OverlayPlan overlay(const OverlayQuery&) const { return {}; }

    /// Whether the team takes in a shell or an explosion at that place.
    virtual bool seesShell(const TickState&, const MatchContext&, TeamIndex, const Vec3&) const { return false; }

    // Questions about rules.

    bool reads(const RuleKey& key) const;

    /// For each key, how often the match gave its rule something to do. As it stands: on each tick of each observer.
    virtual std::vector<std::size_t> runsOf(
        std::span<const RuleKey> keys, const History& history, const Progress& progress) const;

    /// One that gives the same events from fewer verdicts, on one thread and with no other beside it; or null.
    virtual std::shared_ptr<const SightSystem> forEventsAlone(const MatchContext&) const { return nullptr; }
    /// Null for a system that has to be played in full.
    virtual std::unique_ptr<RerunCache> makeCache(const MatchContext&) const { return nullptr; }

protected:
    /// Each team's view of each enemy, by judging every pair. A simple system's prepare needs no more.
    void askEveryPair(const TickState& now, const MatchContext& context, TickVerdicts& verdicts) const;

    /// The best of the members' views, with the first who has it.
    static Sensed bestViewOf(std::span<const UnitIndex> members, const auto& viewBy)
    {
        Sensed best;
        for (const UnitIndex member : members) {
            const Visibility visibility = viewBy(member);
            if (visibility == Visibility::Spotted)
                return {visibility, member};
            if (visibility != Visibility::Hidden && visibility != best.visibility
                && best.visibility != Visibility::Unknown)
                best = {visibility, member};
        }
        return best;
    }

    /// For a system that also gives contacts: what holds under each reading of the pair, and each case of its
    /// modifiers.
    static Visibility firmVisibility(
        const Pairing& pair, const std::function<Visibility(const Pairing&)>& visibilityOf);

    bool isModified(const Pairing& pair) const
    {
        return !pair.surroundings.rules.program().modifiers.empty() && traits().heedsModifiers;
    }

    /// The state that schedule or advance is handed, which starts as `State{}`.
    template <class State>
    static State& stateIn(std::any& state)
    {
        return state.has_value() ? *std::any_cast<State>(&state) : state.emplace<State>();
    }
};

/// What the list of systems needs to know of one.
struct SystemEntry {
    std::string_view name; ///< As in its traits.
    std::vector<std::string> models; ///< The values of `sight.model` that choose it. With none, it runs beside any.

    /// Null where it has nothing to do in this match. It refuses one that it cannot run on.
    std::shared_ptr<const SightSystem> (*make)(const MatchContext&) = nullptr;

    void (*addKeys)(KeyList&, Rules&) = nullptr;
    std::vector<std::string_view> figureNames = {}; ///< Of its examinations.

    /// For one that adds to the verdicts of others: it may wrap each system that runs.
    void (*extend)(Systems&, const MatchContext&) = nullptr;

    std::span<const SystemVariable> variables = {}; ///< As in its traits.
};

} // namespace sightline
