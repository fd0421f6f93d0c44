#include "core/systems/spotting/spotting.h"

#include "core/systems/spotting/camouflage_terms.h"
#include "core/systems/spotting/check_cache.h"
#include "core/systems/spotting/check_usage.h"
#include "core/systems/spotting/deferral.h"
#include "core/systems/spotting/explain_check.h"
#include "core/systems/spotting/figures.h"
#include "core/systems/spotting/schedule.h"
#include "core/systems/spotting/spotting_keys.h"

namespace sightline {
namespace {

constexpr std::string_view kSpotting = "spotting";

class Spotting : public SightSystem {
public:
    explicit Spotting(const MatchContext& context)
        : m_reach(listingReach(*context.match, *context.rules))
        , m_hasMeters(hasMeters(context))
    {
        if (context.rules->spotting.schedule == ScheduleSource::Recorded && !context.match->info.allChecks)
            refuse("spotting.schedule = \"recorded\" needs a match that records every check and says so with "
                   "\"allChecks\"");
    }

    SystemTraits traits() const override
    {
        using enum Affects;
        return {.name = kSpotting,
            .reads = Camouflage | ViewRange | Foliage | Cover | Obstacles | Geometry | Presence,
            .scheduled = true,
            .lingers = true};
    }

    bool runsFor(const UnitStats& observer) const override { return observer.mind != Mind::Guard; }

    void schedule(
        std::any& state, const TickState& now, const MatchContext& context, TickVerdicts& verdicts) const override
    {
        stateIn<Schedule>(state).advance(now, m_reach, context.rules->spotting, context.clock(), verdicts.checks);
        if (m_hasMeters)
            std::erase_if(
                verdicts.checks, [&](const DueCheck& due) { return !runsFor(now.stats(context, due.observer)); });
    }

    Tick nextDue(const std::any& state, Tick) const override { return std::any_cast<const Schedule&>(state).nextDue(); }

    void prepare(const TickState& now, const MatchContext& context, TickVerdicts& verdicts) const override
    {
        const double furthest = furthestSight(context);
        for (DueCheck& due : verdicts.checks) {
            const Pairing pair = Pairing::of(context, now, due.observer, due.target, due.turn);
            if (isModified(pair))
                due.verdict = modifiedVerdict(pair);
            else if (atMost(due.distance, furthest))
                due.verdict = checkedVerdict(*this, pair, due.distance);
        }
    }

    Outcome wouldSee(const Pairing& pair) const override { return decide(checkOf(pair)); }

    bool dependsOnAngles(const Pairing& pair) const override { return needsRays(checkOf(pair)); }

    double furthestSight(const MatchContext& context) const override
    {
        return furthestSpot(context.match->info.mode, *context.rules);
    }

    std::uint32_t turnsOf(const UnitStats& observer, const Rules& rules) const override
    {
        return rules.spotting.spotters == SpotterUse::Alternate
            ? static_cast<std::uint32_t>(observer.body.spotters.size())
            : 1;
    }

    Examination examine(const Pairing& pair) const override
    {
        return examinationOf(sightline::examine(checkOf(pair)), pair);
    }

    void explain(const Pairing& pair, const History& history, Explanation& explanation) const override
    {
        explainCheck(pair, history, explanation);
    }

    std::vector<OtherConduct> otherConduct() const override
    {
        std::vector<OtherConduct> conduct;
        for (const CamouflageTerm& term : kCamouflageTerms) {
            if (term.without.apply != nullptr)
                conduct.push_back(term.without);
        }
        return conduct;
    }

    void markScene(const SceneQuery& scene, Markers& markers) const override
    {
        if (std::ranges::count(scene.shown, scene.target) > 0)
            markers.cover
                = coverIndicator(scene.now.actor(scene.context, scene.target), scene.now.surroundings(scene.context));
    }

    std::vector<std::size_t> runsOf(
        std::span<const RuleKey> keys, const History& history, const Progress& progress) const override
    {
        return checksThatUse(keys, *this, history, progress);
    }

    std::shared_ptr<const SightSystem> forEventsAlone(const MatchContext& context) const override;

    std::unique_ptr<RerunCache> makeCache(const MatchContext& context) const override
    {
        // The cache keeps neither variables nor the moment at which a unit lives again.
        if (!context.program().modifiers.empty() || context.changes().hasSpawns())
            return nullptr;
        return std::make_unique<CheckCache>(context, std::make_shared<Spotting>(*this));
    }

private:
    Verdict modifiedVerdict(const Pairing& pair) const
    {
        const Modifications modifications = modificationsOf(pair);
        Verdict verdict = modifications.most.hides ? Verdict{} : verdictOf(checkOf(modifications.most.of(pair)));
        verdict.outcome = modifications.isKnown() ? verdict.outcome : look(pair);
        return pair.mayBeOpen() ? underDoubt(pair, verdict) : verdict;
    }

    double m_reach;
    bool m_hasMeters;
};

/// It settles in parallel what the distance alone does, and leaves the rays to a Deferral.
class DeferredSpotting final : public Spotting {
public:
    using Spotting::Spotting;

    void prepare(const TickState& now, const MatchContext& context, TickVerdicts& verdicts) const override
    {
        const double furthest = furthestSight(context);
        for (DueCheck& due : verdicts.checks) {
            if (!atMost(due.distance, furthest))
                continue;
            const Check check = checkOf(Pairing::of(context, now, due.observer, due.target, due.turn));
            const std::optional<Outcome> outcome = Figures(check, due.distance).withoutRays();
            due.verdict = outcome ? Verdict{*outcome} : Deferral::kUndecided;
        }
    }

    void advance(
        std::any& state, const TickState& now, const MatchContext& context, TickVerdicts& verdicts) const override
    {
        stateIn<Deferral>(state).advance(*this, now, context, verdicts);
    }
};

std::shared_ptr<const SightSystem> Spotting::forEventsAlone(const MatchContext& context) const
{
    if (!context.program().modifiers.empty() || context.doubts().touchPairs() || context.world->hasUnknowns())
        return nullptr;
    return std::make_shared<DeferredSpotting>(context);
}

} // namespace

SystemEntry spottingEntry()
{
    return {kSpotting, {"rays"},
        [](const MatchContext& context) -> std::shared_ptr<const SightSystem> {
            return std::make_shared<Spotting>(context);
        },
        addSpottingKeys, checkFigureNames()};
}

} // namespace sightline
