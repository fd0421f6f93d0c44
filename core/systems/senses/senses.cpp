#include "core/systems/senses/senses.h"

#include "core/systems/senses/explain_senses.h"
#include "core/systems/senses/sense_markers.h"
#include "core/systems/senses/sense_play.h"

namespace sightline {

namespace {

constexpr std::string_view kSenses = "senses";

/// The model that sees nothing.
class NoModel final : public SightSystem {
public:
    SystemTraits traits() const override
    {
        using enum Affects;
        return {.name = kSenses,
            .reads = Foliage | Cover | Obstacles | Geometry | Presence,
            .lingers = true,
            .heedsModifiers = false};
    }

    bool runsFor(const UnitStats& observer) const override { return observer.mind != Mind::Guard; }
    Outcome wouldSee(const Pairing& /*pair*/) const override { return Outcome::Failed; }
    bool dependsOnAngles(const Pairing& /*pair*/) const override { return false; }
    double furthestSight(const MatchContext& /*context*/) const override { return 0; }

    void explain(const Pairing& pair, const History& /*history*/, Explanation& explanation) const override
    {
        explanation.reason = nameOf(Reason::Undetected);
        explanation.summary = explanation.failingWords(pair, "under these rules only guards notice anyone.");
    }
};

/// Another system, with the senses added to its verdicts. The first of a match's systems plays them for all.
class WithSenses final : public SightSystem {
public:
    WithSenses(std::shared_ptr<const SightSystem> inner, bool plays)
        : m_inner(std::move(inner))
        , m_plays(plays)
    {
    }

    SystemTraits traits() const override
    {
        SystemTraits own = m_inner->traits();
        own.reads = own.reads | NoModel().traits().reads;
        own.heedsModifiers = false; // The inner one does.
        return own;
    }

    bool runsFor(const UnitStats& observer) const override { return m_inner->runsFor(observer); }

    void schedule(
        std::any& state, const TickState& now, const MatchContext& context, TickVerdicts& verdicts) const override
    {
        auto& [inner, own] = stateIn<std::pair<std::any, SenseSchedule>>(state);
        m_inner->schedule(inner, now, context, verdicts);
        if (m_plays)
            own.advance(now, context, verdicts.senses);
    }

    void prepare(const TickState& now, const MatchContext& context, TickVerdicts& verdicts) const override
    {
        m_inner->prepare(now, context, verdicts);
        if (m_plays)
            prepareSenses(now, context, verdicts.senses);
    }

    void advance(
        std::any& state, const TickState& now, const MatchContext& context, TickVerdicts& verdicts) const override
    {
        auto& [inner, own] = stateIn<std::pair<std::any, SenseMemories>>(state);
        m_inner->advance(inner, now, context, verdicts);
        if (m_plays)
            own.advance(now, context, verdicts);
    }

    /// For a guard, also whether its meter would gain.
    Outcome wouldSee(const Pairing& pair) const override
    {
        Outcome best = m_inner->look(pair);
        const std::vector<CompiledSense>& senses = pair.context.program().senses;
        for (std::size_t index = 0; index < senses.size() && best != Outcome::Passed && answersFor(pair); ++index) {
            if (senses[index].spots() || (!senses[index].detects && !m_plays))
                best = betterOf(best, senseOf(senses[index], pair, memoryOf(index, pair)).outcomeFor(senses[index]));
        }
        return best;
    }

    bool dependsOnAngles(const Pairing& pair) const override
    {
        const std::vector<CompiledSense>& senses = pair.context.program().senses;
        bool depends = m_inner->lookDependsOnAngles(pair);
        for (std::size_t index = 0; index < senses.size() && !depends; ++index)
            depends = turnsCouldTell(senses[index], pair, memoryOf(index, pair));
        return depends;
    }

    /// Each way of seeing is judged alone, as in play.
    std::optional<Outcome> heldVerdict(const Pairing& pair, const Timeline& timeline) const override
    {
        Outcome best = m_inner->verdictOn(pair, timeline);
        const std::vector<CompiledSense>& senses = pair.context.program().senses;
        for (std::size_t index = 0; index < senses.size() && best != Outcome::Passed && answersFor(pair); ++index) {
            if (senses[index].spots())
                best = betterOf(best, judgeSense(senses[index], pair, memoryOf(index, pair)).detected);
        }
        return best;
    }

    std::uint32_t turnsOf(const UnitStats& observer, const Rules& rules) const override
    {
        return m_inner->turnsOf(observer, rules);
    }

    Examination examine(const Pairing& pair) const override
    {
        Examination examination = m_inner->examineLook(pair);
        if (!answersFor(pair))
            return examination;
        if (const Outcome outcome = wouldSee(pair);
            rankOf(std::exchange(examination.outcome, outcome)) != rankOf(outcome))
            examination.shortfall = {-rankOf(outcome), pair.distance()};
        examineSenses(pair, examination);
        return examination;
    }

    void explain(const Pairing& pair, const History& history, Explanation& explanation) const override
    {
        if (!answersFor(pair) || !explanation.examination)
            return m_inner->explainLook(pair, history, explanation);
        const Outcome others = m_plays ? m_inner->look(pair) : m_inner->verdictOn(pair, history.timeline());
        const std::optional<bool> whole = std::exchange(
            explanation.spotted, others == Outcome::Unknown ? std::nullopt : std::optional(others == Outcome::Passed));
        m_inner->explainLook(pair, history, explanation);
        explanation.spotted = whole;
        explainSenses(pair,
            !m_plays                                ? Beside::Meter
                : m_inner->traits().name == kSenses ? Beside::Nothing
                                                    : Beside::Model,
            others, explanation);
    }

    std::vector<OtherConduct> otherConduct() const override
    {
        std::vector<OtherConduct> conduct = m_inner->otherConduct();
        conduct.push_back({"making no sound", [](UnitState& state) { state.silent = true; }});
        return conduct;
    }

    void markScene(const SceneQuery& scene, Markers& markers) const override
    {
        m_inner->markScene(scene, markers);
        if (m_plays)
            markSenses(scene, markers);
    }

    /// Fog depends on who is looked for, so it is made from wouldSee.
    bool hasOverlay(SurveyKind kind, const MatchContext& context) const override
    {
        return kind != SurveyKind::Fog && kind != SurveyKind::FromHere && m_inner->hasOverlay(kind, context);
    }

    OverlayPlan overlay(const OverlayQuery& query) const override
    {
        const auto own = std::make_shared<OverlayQuery>(query);
        if (query.context.program().givesGain)
            own->gainOf = gainOf;
        OverlayPlan plan = m_inner->overlay(*own);
        plan.shadeAt = [own, inner = std::move(plan.shadeAt)](const Vec3& place) { return inner(place); };
        return plan;
    }

    bool seesShell(const TickState& now, const MatchContext& context, TeamIndex team, const Vec3& place) const override
    {
        return m_inner->seesShell(now, context, team, place);
    }

private:
    /// A guard's verdict is its meter's system's, and everyone else's is the model's.
    bool answersFor(const Pairing& pair) const { return m_plays != (pair.observer.stats.mind == Mind::Guard); }

    static double gainOf(const Pairing& pair)
    {
        const std::vector<CompiledSense>& senses = pair.context.program().senses;
        double sum = 0;
        for (std::size_t index = 0; index < senses.size(); ++index)
            sum += senses[index].gain ? senseOf(senses[index], pair, memoryOf(index, pair)).gain : 0;
        return cappedGain(sum, pair.surroundings.rules);
    }

    std::shared_ptr<const SightSystem> m_inner;
    bool m_plays;
};

void addSenses(Systems& systems, const MatchContext& context)
{
    if (context.program().senses.empty())
        return;
    if (context.unitCount() > limits::kUnitsWithSenses)
        refuse("senses check every pair, and so take at most {} units; this match has {}", limits::kUnitsWithSenses,
            context.unitCount());
    for (auto& system : systems)
        system = std::make_shared<WithSenses>(system, &system == &systems.front());
}

} // namespace

SystemEntry sensesEntry()
{
    return {.name = kSenses,
        .models = {std::string(kSenses)},
        .make = [](const MatchContext&) -> std::shared_ptr<const SightSystem> { return std::make_shared<NoModel>(); },
        .extend = addSenses};
}

} // namespace sightline
