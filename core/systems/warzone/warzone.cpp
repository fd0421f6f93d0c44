#include "core/systems/warzone/warzone.h"

#include "core/systems/warzone/tile_lights.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

constexpr std::string_view kWarzone = "warzone";

/// How well a team has a target. The two bounds differ after a verdict that was unknown.
struct WarzoneLevel {
    double least = 0;
    double most = 0;
    Sensed sensed;
};

std::string warzoneSightWords(const WarzoneLook& look, const Pairing& pair)
{
    const Lighting& lighting = look.lighting;
    const std::string range = metres(warzoneRangeOf(pair.observer).value_or(0));
    const std::string tile = fmt::format("its tile ({})", cellWords(lighting.end.cell));
    if (look.byAir)
        return fmt::format("it is within the view range of {}, and no ground counts for an aircraft", range);
    if (!look.withinRange)
        return fmt::format("it is beyond the view range of {}", range);
    if (lighting.outcome == Outcome::Passed)
        return fmt::format("it is within the view range of {}, and {} is lit{}", range, tile,
            look.litBy == pair.observerIndex
                ? ""
                : fmt::format(", not by this unit but by {}", pair.context.label(look.litBy)));
    if (!lighting.blocker)
        return fmt::format("it is within the view range of {}, but the corner that stands for {} is not, and no "
                           "team-mate lights it",
            range, tile);
    return fmt::format("{} lies behind the corner of tile {}, which is {:.1f} m high and {} from the eye, and no "
                       "team-mate lights it",
        tile, cellWords(lighting.blocker->cell), lighting.blocker->place.z,
        metres(length(flat(lighting.blocker->place - lighting.eye.place))));
}

std::vector<Term> warzoneTermsOf(const WarzoneLook& look, const MatchContext& context)
{
    const Lighting& lighting = look.lighting;
    std::vector<Term> terms{{"tiles", metres(lighting.side), "counted east and south from the north-west corner"},
        {"eye's tile", cellWords(lighting.eye.cell), "that of " + context.label(look.litBy)},
        {"eye", fmt::format("{:.2f} m", lighting.eye.place.z), "over its centre, as high as on entering it"},
        {"target's tile", cellWords(lighting.end.cell), "its north-west corner stands for it"}};
    if (lighting.blocker)
        terms.push_back({"hidden by corner", cellWords(lighting.blocker->cell),
            fmt::format("its height is {:.2f} m", lighting.blocker->place.z)});
    return terms;
}

class WarzoneSight final : public EngineSight {
public:
    explicit WarzoneSight(const MatchContext& context)
        : EngineSight(
              context, kWarzoneVariables, "Warzone 2100", context.rules->own<WarzoneRules>().checkedVersions,
              [](const Lattice::Ground& ground, double /*side*/) { return ground(0, 0); }, Lattice::Water::IsGround)
        , m_longestFade(context.clock().ticks(kFullWarzoneLevel / context.rules->own<WarzoneRules>().fall))
    {
    }

    SystemTraits traits() const override
    {
        SystemTraits own = engineTraits(kWarzone);
        own.fades = m_longestFade;
        return own;
    }

    /// Turns this tick's detections into levels, which fade.
    void advance(
        std::any& state, const TickState& now, const MatchContext& context, TickVerdicts& verdicts) const override
    {
        const auto& rules = context.rules->own<WarzoneRules>();
        const double seconds = context.clock().seconds(1);
        auto& levels = stateIn<std::vector<std::vector<WarzoneLevel>>>(state);
        levels.resize(context.unitCount());
        TileLights lights = lightsOf(now, context, now.surroundings(context));
        for (auto& [team, target, sensed] : verdicts.teams) {
            levels[target].resize(context.teamCount());
            WarzoneLevel& level = levels[target][team];
            if (!now.unitStates[target].canBeChecked()) {
                level = {};
                continue;
            }
            const bool detected = sensed.visibility == Visibility::Spotted;
            const double strength = !detected              ? 0
                : lights.jammerOf(team, target) == kNoUnit ? kFullWarzoneLevel
                                                           : rules.blip;
            const double fall
                = readerOf(now, context).value(target, WarzoneVariable::Structure) != 0 ? 0 : rules.fall * seconds;
            const auto toward
                = [&](double aim, double from) { return std::clamp(aim, from - fall, from + rules.rise * seconds); };
            level.least = toward(strength, level.least);
            level.most = toward(sensed.visibility == Visibility::Unknown ? kFullWarzoneLevel : strength, level.most);
            const Visibility visibility = detected ? Visibility::Spotted
                : level.least > kTolerance         ? Visibility::Lingering
                : level.most > kTolerance          ? Visibility::Unknown
                                                   : Visibility::Hidden;
            sensed = level.sensed = {visibility, sensed.observer != kNoUnit ? sensed.observer : level.sensed.observer};
        }
    }

    void explain(const Pairing& pair, const History& /*history*/, Explanation& explanation) const override
    {
        const auto& rules = pair.surroundings.rules.own<WarzoneRules>();
        TileLights lights = lightsOf(pair.now, pair.context, pair.surroundings);
        const WarzoneLook look = lights.lookAt(pair);
        const UnitIndex jammer = look.visibility == Visibility::Spotted
            ? lights.jammerOf(pair.now.teams->ofUnit[pair.observerIndex], pair.targetIndex)
            : kNoUnit;
        EngineWords words{warzoneSightWords(look, pair), warzoneTermsOf(look, pair.context)};
        if (jammer != kNoUnit)
            words.why
                += fmt::format("; it is only a radar blip, because {} jams that tile", pair.context.label(jammer));
        if (explanation.visibility == Visibility::Lingering)
            explanation.notes.push_back(
                readerOf(pair.now, pair.context).value(pair.targetIndex, WarzoneVariable::Structure) != 0
                    ? "It is still shown, because a structure that was seen once never fades."
                    : fmt::format("It is still shown, because the engine fades a lost target over up to {}.",
                          secondsText(kFullWarzoneLevel / rules.fall)));
        if (!look.byAir) {
            words.exactRay = {pair.observer.position() + Vec3{0, 0, lights.eyeHeightOf(pair.observerIndex)},
                pair.target.position() + Vec3{0, 0, rules.hover}};
            words.exactRange = warzoneRangeOf(pair.observer);
        }
        const auto idOf
            = [&](UnitIndex unit) { return unit == kNoUnit ? Json() : Json(pair.context.match->units[unit].id); };
        words.json = {{"litBy", idOf(look.lighting.outcome == Outcome::Passed ? look.litBy : kNoUnit)},
            {"jammedBy", idOf(jammer)}};
        explainEngineLook(pair, look, std::move(words), explanation);
    }

    OverlayPlan overlay(const OverlayQuery& query) const override
    {
        return fogOf(
            query, query.context.rules->own<WarzoneRules>().tile, [this, &query](UnitIndex unit, const Vec3& place) {
                return lightsOf(query.now, query.context, query.now.surroundings(query.context))
                    .lightingOf(unit, query.now.actor(query.context, unit), place)
                    .outcome;
            });
    }

private:
    TileLights lightsOf(const TickState& now, const MatchContext& context, const Surroundings& around) const
    {
        return {context, now, around, lattice(), m_eyes, readerOf(now, context)};
    }

    EngineLook lookAt(const Pairing& pair) const override
    {
        const WarzoneLook look = lightsOf(pair.now, pair.context, pair.surroundings).lookAt(pair);
        return {look.visibility, look.reason, look.lighting};
    }

    double reachOf(UnitIndex observer, const TickState& now, const MatchContext& context) const override
    {
        return lightsOf(now, context, now.surroundings(context)).reachOf(observer);
    }

    HeldEyes m_eyes;
    Tick m_longestFade;
};

} // namespace

SystemEntry warzoneEntry()
{
    return {.name = kWarzone,
        .models = {std::string(kWarzone)},
        .make = [](const MatchContext& context) -> std::shared_ptr<const SightSystem> {
            return std::make_shared<WarzoneSight>(context);
        },
        .addKeys = addWarzoneKeys,
        .variables = kWarzoneVariables};
}

} // namespace sightline
