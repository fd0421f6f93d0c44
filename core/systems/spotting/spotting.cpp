#include "core/systems/spotting/spotting.h"

#include "core/systems/spotting/camouflage_terms.h"
#include "core/systems/spotting/check_cache.h"
#include "core/systems/spotting/check_usage.h"
#include "core/systems/spotting/explain_check.h"
#include "core/systems/spotting/schedule.h"
#include "core/systems/spotting/spotting_keys.h"

namespace sightline {
namespace {

constexpr std::string_view kSpotting = "spotting";

class Spotting final : public SightSystem {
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

    void prepare(const TickState& now, const MatchContext& context, TickVerdicts& verdicts) const override
    {
        for (DueCheck& due : verdicts.checks) {
            const Pairing pair = Pairing::of(context, now, due.observer, due.target, due.turn);
            due.verdict = isModified(pair) ? modifiedVerdict(pair) : verdictOf(checkOf(pair), due.distance);
            if (pair.mayBeOpen())
                due.verdict = underDoubt(pair, due.verdict);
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
        return verdict;
    }

    double m_reach;
    bool m_hasMeters;
};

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
