#include "core/systems/stealth/stealth.h"

#include "core/systems/stealth/gains.h"
#include "core/systems/stealth/meter_report.h"
#include "core/systems/stealth/stealth_keys.h"
#include "core/systems/stealth/stealth_markers.h"
#include "core/world/words/json_values.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

constexpr std::string_view kStealth = "meter";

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
    std::vector<Term> terms{{"State", std::string(report.meter.stateName()), "", false, true},
        {"Meter", fmt::format("{:.1f}", report.meter.value),
            report.meter.bounds ? fmt::format("as recorded; from {:.1f} to {:.1f}", report.meter.bounds->least,
                                      report.meter.bounds->most)
                                : "",
            false, true}};
    terms.insert(terms.end(), report.terms.begin(), report.terms.end());
    explanation.sections.push_back({"Meter", terms});
    Section sources{"Where its points came from"};
    for (const auto& [name, points] : report.sources)
        sources.terms.push_back({name, fmt::format("{:+.1f}", points), ""});
    if (!sources.terms.empty())
        explanation.sections.push_back(sources);
    if (report.mind != Mind::Guard)
        explanation.sections.push_back({"The team's sight, which runs beside the meter", {}, {explanation.summary}});
}

std::string_view guardsReason(const MeterReport& report, const RayTable& rays)
{
    if (report.meter.verdict() != Outcome::Failed)
        return nameOf(report.meter.verdict() == Outcome::Passed ? Reason::Seen : Reason::Unknown);
    if (rays.count(Clearance::Blocked) == rays.list.size())
        return nameOf(std::ranges::any_of(rays.list, [](const ExplainedRay& ray) { return !ray.line.blocker; })
                ? Reason::Smoke
                : Reason::Blocked);
    return report.glimpse->viewRange && report.glimpse->nearness == 0 ? nameOf(Reason::TooFar) : "meter";
}

/// A guard makes no other check, so its meter gives the verdict.
void explainVerdict(const MeterReport& report, const Pairing& pair, Explanation& explanation)
{
    explanation.rays = RayTable::of(pair, report.glimpse->rays);
    explanation.rays.pickClearest();
    explanation.reason = pair.hidden && report.meter.verdict() == Outcome::Failed
        ? nameOf(Reason::Undetected)
        : guardsReason(report, explanation.rays);
    explanation.summary = report.summary;
    if (!report.glimpse->viewRange)
        explanation.missing.push_back("the view range of " + pair.context.label(pair.observerIndex));
    for (const ExplainedRay& ray : explanation.rays.list) {
        if (explanation.missing.empty())
            explanation.noteMissing(ray.line, pair.surroundings.map);
    }
    explanation.jsonFields.emplace_back(
        [range = report.glimpse->viewRange](const MatchContext&) { return Json{{"viewRange", orNull(range)}}; });
}

std::vector<Reading> readingsOf(const Meter& meter)
{
    const auto reading = [](const char* words, double value, Alert state) {
        return Reading{
            words, fmt::format("{} at {:.0f}", nameOf(state), std::floor(value + kTolerance)), state == Alert::Combat};
    };
    return {reading("at the least", meter.bounds->least, meter.bounds->lowest),
        reading("at the most", meter.bounds->most, meter.bounds->highest)};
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
        addGains(now, context, verdicts.gains);
    }

    bool dependsOnAngles(const Pairing& pair) const override { return isWithinView(pair); }

    std::optional<Outcome> heldVerdict(const Pairing& pair, const Timeline& timeline) const override
    {
        return timeline.meterAt(pair.observerIndex, pair.targetIndex, pair.now.tick).verdict();
    }

    /// For a guard, whether its meter would gain; for a countersniper, whether it would hear a shot.
    Outcome wouldSee(const Pairing& pair) const override
    {
        if (pair.observer.stats.mind == Mind::Guard && pair.context.program().givesGain)
            return Outcome::Failed;
        if (!pair.observer.stats.viewRange)
            return Outcome::Unknown;
        if (pair.observer.stats.mind == Mind::Countersniper)
            return listeningOf(pair.observer, pair.target, 0, pair.surroundings).inEarshot ? Outcome::Passed
                                                                                           : Outcome::Failed;
        const Glimpse glimpse = glimpseIn(pair, Detail::Verdict);
        if (glimpse.gain > 0)
            return Outcome::Passed;
        return glimpse.mostGain > 0 ? Outcome::Unknown : Outcome::Failed;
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
        if (report.glimpse) {
            explainVerdict(report, pair, explanation);
        } else if (report.mind == Mind::Guard && explanation.examination) {
            constexpr std::array kReasons{Reason::Undetected, Reason::Unknown, Reason::Seen};
            explanation.reason = nameOf(kReasons[rankOf(report.meter.verdict())]);
            explanation.summary = report.summary;
        }
        explanation.meter = scale;
        explanation.headline
            = {upperAscii(report.meter.stateName()), gaugeOf(report.meter, scale).tone, report.summary};
        if (!report.meter.isKnown())
            explanation.readings = readingsOf(report.meter);
        explanation.reading = {gaugeOf(report.meter, scale),
            fmt::format("meter {:.0f} of {:.0f}", std::floor(report.meter.value + kTolerance), scale.full())};
        explanation.gist = explanation.reading->second;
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
            const Pairing pair = Pairing::of(context, query.now, unit, query.vehicle);
            reach = std::max(
                reach, modificationsOf(pair).sure.of(pair).observer.viewRangeFrom(guard.stats.viewRange.value_or(0)));
        }
        return {
            .title = fmt::format("Time to combat for {}, with the guards as they stand", context.label(query.vehicle)),
            .shades = {{"under 1.5 s", {255, 245, 170, 235}}, {"under 3 s", {255, 175, 70, 225}},
                {"under 6 s", {225, 85, 60, 215}}, {"under 12 s", {140, 40, 100, 205}}, {"longer", {55, 25, 95, 190}},
                {"never", {0, 0, 0, 0}}},
            .shadeAt = [&query, guards](const Vec3& place) { return timeToCombatAt(place, guards, query); },
            .finest = 0.25,
            .within = query.gainOf ? std::nullopt : std::optional(posts.padded(reach))};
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
        for (const UnitIndex guard : guards) {
            const Pairing pair{context, query.now, guard, query.vehicle, query.now.actor(context, guard),
                {context.statsOf(there), there}, query.now.surroundings(context)};
            gain = std::max(gain,
                query.gainOf ? query.gainOf(pair)
                             : glimpseIn(modificationsOf(pair).sure.of(pair), Detail::Verdict).gain);
        }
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
