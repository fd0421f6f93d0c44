#include "core/systems/stealth/stealth.h"

#include "core/systems/stealth/meter_report.h"
#include "core/systems/stealth/stealth_keys.h"
#include "core/systems/stealth/stealth_markers.h"
#include "core/world/words/json_values.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

constexpr std::string_view kStealth = "meter";

Glimpse glimpseIn(const Pairing& pair, Detail detail)
{
    return glimpseOf(pair.observer, pair.target, pair.now.illumination(pair.context), pair.surroundings, detail);
}

Json meterJson(const MeterReport& report, const Match& match)
{
    Json json = toJson(report.meter, match);
    json.update({{"summary", report.summary},
        {"next", report.next ? Json{{"state", nameOf(report.next->first)}, {"seconds", report.next->second}} : Json()},
        {"sources", Json::array()}});
    for (const auto& [name, points] : report.sources)
        json["sources"].push_back({{"name", name}, {"points", points}});
    if (const auto& glimpse = report.glimpse) {
        json.update({{"light", glimpse->light}, {"nearness", glimpse->nearness}, {"exposure", glimpse->exposure},
            {"inCone", glimpse->inCone}, {"lamps", Json::array()}});
        for (const LampShare& share : glimpse->lamps)
            json["lamps"].push_back({{"id", match.map.lamps[share.lamp].id}, {"light", share.light},
                {"shadowedBy", share.shadow ? Json(obstacleId(*share.shadow, match.map)) : Json()}});
    }
    return {{kStealth, json}};
}

void addMeterSections(const MeterReport& report, Explanation& explanation)
{
    std::vector<Term> terms{{"State", std::string(nameOf(report.meter.state)), "", false, true},
        {"Meter", fmt::format("{:.1f}", report.meter.value), "", false, true}};
    terms.insert(terms.end(), report.terms.begin(), report.terms.end());
    explanation.sections.push_back({"Meter", terms});
    Section sources{"Where its points came from"};
    for (const auto& [name, points] : report.sources)
        sources.terms.push_back({name, fmt::format("{:+.1f}", points), ""});
    if (!sources.terms.empty())
        explanation.sections.push_back(sources);
    explanation.sections.push_back({"The team's sight, which runs beside the meter", {}, {explanation.summary}});
}

class Stealth final : public SightSystem {
public:
    SystemTraits traits() const override
    {
        using enum Affects;
        return {.name = kStealth,
            .reads = ViewRange | Foliage | Cover | Obstacles | Geometry | Presence | Meters,
            .remembers = true,
            .closeRange = true,
            .flipsTitle = "What would have started or stopped the meter"};
    }

    bool runsFor(const UnitStats& observer) const override { return observer.mind != Mind::None; }

    void prepare(const TickState& now, const MatchContext& context, TickVerdicts& verdicts) const override
    {
        for (UnitIndex guard = 0; guard < context.unitCount(); ++guard) {
            if (now.stats(context, guard).mind != Mind::Guard || !now.unitStates[guard].canCheck())
                continue;
            for (UnitIndex target = 0; target < context.unitCount(); ++target) {
                if (now.teams->allied(guard, target) || !now.unitStates[target].canBeChecked())
                    continue;
                if (const Glimpse glimpse = glimpseIn(Pairing::of(context, now, guard, target), Detail::Verdict);
                    glimpse.gain > 0)
                    verdicts.gains.push_back({guard, target, glimpse.gain, glimpse.nearness});
            }
        }
    }

    /// For a guard, whether its meter would gain; for a countersniper, whether it would hear a shot.
    Outcome wouldSee(const Pairing& pair) const override
    {
        if (!pair.observer.stats.viewRange)
            return Outcome::Unknown;
        if (pair.observer.stats.mind == Mind::Countersniper)
            return listeningOf(pair.observer, pair.target, 0, pair.surroundings).inEarshot ? Outcome::Passed
                                                                                           : Outcome::Failed;
        const Glimpse glimpse = glimpseIn(pair, Detail::Verdict);
        if (glimpse.gain > 0)
            return Outcome::Passed;
        return glimpse.uncertain ? Outcome::Unknown : Outcome::Failed;
    }

    Examination examine(const Pairing& pair) const override
    {
        Examination examination = SightSystem::examine(pair);
        const Map& map = pair.surroundings.map;
        const Glimpse glimpse = glimpseIn(pair, Detail::Full);
        for (const LampShare& share : glimpse.lamps) {
            const bool bySolid = share.shadow && share.shadow->kind == ObstacleKind::Solid;
            examination.objects.push_back(bySolid ? map.solids[share.shadow->index].id : map.lamps[share.lamp].id);
        }
        for (const std::string& id : glimpse.objects) {
            if (std::ranges::count(examination.objects, id) == 0)
                examination.objects.push_back(id);
        }
        return examination;
    }

    void explain(const Pairing& pair, const History& history, Explanation& explanation) const override
    {
        const MeterReport report = meterReportOf(pair, history, explanation.altered);
        const MeterScale scale = *meterScaleOf(pair.observer.stats, *pair.context.rules);
        explanation.meter = scale;
        explanation.headline
            = {upperAscii(nameOf(report.meter.state)), alertTone(levelOf(report.meter.state)), report.summary};
        explanation.reading
            = {gaugeOf(report.meter, scale), fmt::format("meter {:.0f} of {:.0f}", report.meter.value, scale.full())};
        explanation.markers.rings.clear(); // A guard's cone shows how far it sees.
        addMeterSections(report, explanation);
        explanation.jsonFields.emplace_back(
            [report](const MatchContext& context) { return meterJson(report, *context.match); });
    }

    void markScene(const SceneQuery& scene, Markers& markers) const override { markStealth(scene, markers); }

    bool hasOverlay(SurveyKind kind, const MatchContext& context) const override
    {
        return kind == SurveyKind::Detection && std::ranges::count(context.match->units, Mind::Guard, mindOf) > 0;
    }

    OverlayPlan overlay(const OverlayQuery& query) const override
    {
        const MatchContext& context = query.context;
        std::vector<UnitIndex> guards;
        Bounds posts;
        double reach = 0;
        for (UnitIndex unit = 0; unit < context.unitCount(); ++unit) {
            const Actor guard = query.now.actor(context, unit);
            if (guard.stats.mind != Mind::Guard || query.now.teams->allied(unit, query.vehicle)
                || !guard.state.canCheck())
                continue;
            guards.push_back(unit);
            posts.add(guard.position());
            reach = std::max(reach, guard.viewRangeFrom(guard.stats.viewRange.value_or(0)));
        }
        return {
            .title = fmt::format("Time to combat for {}, with the guards as they stand", context.label(query.vehicle)),
            .shades = {{"under 1.5 s", {255, 245, 170, 235}}, {"under 3 s", {255, 175, 70, 225}},
                {"under 6 s", {225, 85, 60, 215}}, {"under 12 s", {140, 40, 100, 205}}, {"longer", {55, 25, 95, 190}},
                {"never", {0, 0, 0, 0}}},
            .shadeAt = [&query, guards](const Vec3& place) { return timeToCombatAt(place, guards, query); },
            .finest = 0.25,
            .within = posts.padded(reach)};
    }

private:
    /// As an index of the overlay's shades.
    static std::size_t timeToCombatAt(
        const Vec3& place, const std::vector<UnitIndex>& guards, const OverlayQuery& query)
    {
        constexpr std::array kSeconds{1.5, 3.0, 6.0, 12.0};
        const MatchContext& context = query.context;
        const StealthRules& rules = context.rules->stealth;
        const UnitState there = query.standingAt(query.vehicle, place);
        double gain = 0;
        for (const UnitIndex guard : guards)
            gain = std::max(gain,
                glimpseOf(query.now.actor(context, guard), {context.statsOf(there), there},
                    query.now.illumination(context), query.now.surroundings(context), Detail::Verdict)
                    .gain);
        if (gain == 0)
            return kSeconds.size() + 1;
        const double seconds = std::max(rules.thresholds[2] / gain, rules.thresholds[0] / gain + rules.minStretch);
        return static_cast<std::size_t>(std::ranges::upper_bound(kSeconds, seconds) - kSeconds.begin());
    }
};

} // namespace

SystemEntry stealthEntry()
{
    return {kStealth, {},
        [](const MatchContext& context) -> std::shared_ptr<const SightSystem> {
            return hasMeters(context) ? std::make_shared<Stealth>() : nullptr;
        },
        addStealthKeys};
}

} // namespace sightline
