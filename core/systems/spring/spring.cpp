#include "core/systems/spring/spring.h"

#include "core/systems/spring/spring_sensors.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

constexpr std::string_view kSpring = "spring";

int springRadiusOf(const Lighting& lighting)
{
    return static_cast<int>(lighting.range.value_or(0) / lighting.side + kTolerance);
}

std::string springSightWords(const SpringLook& look)
{
    const Lighting& lighting = look.lighting;
    const std::string cell = fmt::format(
        "{} ({})", look.ahead ? "the cell that it is about to enter" : "its cell", cellWords(lighting.end.cell));
    if (look.unlit)
        return "the observer has only just appeared, and lights its cells from the next tick";
    if (look.cloaked)
        return "it is cloaked";
    if (look.lacksSonar)
        return "it is submerged, and no sonar of that team has it";
    if (!lighting.inRange)
        return fmt::format("{} is outside the disc of {}, {} of {}", cell, nameOf(look.sensor),
            counted(springRadiusOf(lighting), "cell"), metres(lighting.side));
    if (look.sensor == SpringSensor::Air)
        return fmt::format("it is in the air, and {} is within the disc of air sight", cell);
    if (!lighting.blocker)
        return fmt::format("{} is in range, and no ray hides it", cell);
    if (lighting.blocker->cell == lighting.eye.cell)
        return fmt::format("the engine rounds the eye to a height of {:.1f} m, under the ground at {:.1f} m, so it "
                           "lights nothing",
            lighting.eye.place.z, lighting.blocker->place.z);
    return fmt::format("{} lies behind cell {}, which is {:.1f} m high and {} from the eye", cell,
        cellWords(lighting.blocker->cell), lighting.blocker->place.z,
        metres(length(flat(lighting.blocker->place - lighting.eye.place))));
}

std::vector<Term> springTermsOf(const SpringLook& look, const Vec3& trueEye)
{
    const Lighting& lighting = look.lighting;
    std::vector<Term> terms{{"cells", metres(lighting.side), "counted east and south from the north-west corner"},
        {"observer's cell", cellWords(lighting.eye.cell), "where it was on the tick before"},
        {"radius", lighting.range ? counted(springRadiusOf(lighting), "cell") : "unknown",
            lighting.range ? fmt::format("{} of {}, rounded down", nameOf(look.sensor), metres(*lighting.range)) : ""},
        {"target's cell", cellWords(lighting.end.cell), look.ahead ? "a tick ahead of it" : ""}};
    if (look.sensor == SpringSensor::Sight)
        terms.insert(terms.begin() + 2,
            {"eye", fmt::format("{:.2f} m", lighting.eye.place.z),
                fmt::format("the middle of the band that holds {:.2f} m", trueEye.z)});
    if (lighting.blocker)
        terms.push_back({"hidden by cell", cellWords(lighting.blocker->cell),
            fmt::format("its mean height is {:.2f} m", lighting.blocker->place.z)});
    return terms;
}

class SpringSight final : public EngineSight {
public:
    explicit SpringSight(const MatchContext& context)
        : EngineSight(context, kSpringVariables, "Spring", context.rules->own<SpringRules>().checkedVersions,
              springCellHeight, Lattice::Water::Ignored)
        , m_deadLight(context.clock().ticks(context.rules->own<SpringRules>().deadLight))
    {
    }

    SystemTraits traits() const override
    {
        SystemTraits own = engineTraits(kSpring);
        own.outlives = m_deadLight;
        own.precision = 1; // Its look ahead needs a velocity that few logs have.
        return own;
    }

    void explain(const Pairing& pair, const History& /*history*/, Explanation& explanation) const override
    {
        const MatchContext& context = pair.context;
        SpringSensors sensors = sensorsOf(pair.now, context, pair.surroundings);
        const SpringLook look = sensors.lookAt(pair);
        const Vec3 eye = sensors.trueEyeOf(look.sensor, pair.observerIndex, pair.observer.state.pose);
        EngineWords words{springSightWords(look), springTermsOf(look, eye)};
        if (look.contact)
            words.why = fmt::format("its {} has it, but {}", nameOf(*look.contact), words.why);
        else if (look.jammer != kNoUnit && look.visibility == Visibility::Hidden)
            words.why += fmt::format("; and {} jams the sensor that would have found it", context.label(look.jammer));
        if (pair.observer.state.presence == Presence::Destroyed)
            words.why += fmt::format("; the observer was destroyed at {}, and the engine keeps its light for {}",
                context.clock().format(pair.observer.state.destroyedAt),
                secondsText(context.clock().seconds(m_deadLight)));
        if (look.sensor == SpringSensor::Sight && look.reason != Reason::Undetected) {
            const Vec3& place = pair.target.position();
            words.exactRay
                = {eye, {place.x, place.y, std::max(0.0, place.z) + pair.surroundings.rules.own<SpringRules>().hover}};
            words.exactRange = look.lighting.range;
        }
        words.json = {{"sensor", nameOf(look.contact.value_or(look.sensor))}, {"ahead", look.ahead},
            {"cloaked", look.cloaked}, {"submerged", look.submerged},
            {"jammedBy", look.jammer == kNoUnit ? Json() : Json(context.match->units[look.jammer].id)}};
        explainEngineLook(pair, look, std::move(words), explanation);
    }

    bool hasOverlay(SurveyKind kind, const MatchContext& context) const override
    {
        return kind == SurveyKind::Sensors || EngineSight::hasOverlay(kind, context);
    }

    OverlayPlan overlay(const OverlayQuery& query) const override
    {
        const auto planFor = [&](SpringSensor sensor) {
            const auto sensors
                = [this, &query] { return sensorsOf(query.now, query.context, query.now.surroundings(query.context)); };
            return fogOf(query, sensors().sideOf(sensor), [sensors, sensor, &query](UnitIndex unit, const Vec3& place) {
                return sensors().lightingOf(sensor, unit, query.now.actor(query.context, unit), place).outcome;
            });
        };
        if (query.kind != SurveyKind::Sensors)
            return planFor(SpringSensor::Sight);
        const OverlayPlan radar = planFor(SpringSensor::Radar);
        const auto coverAt = [&query, byRadar = radar.shadeAt, bySonar = planFor(SpringSensor::Sonar).shadeAt](
                                 const Vec3& place) {
            const World& world = *query.context.world;
            const bool wet = bySonar(place) == 2
                && world.waterAt(place.x, place.y, query.now.tick) > world.groundAt(place.x, place.y, query.now.tick);
            return (byRadar(place) == 2 ? 1 : 0) + (wet ? 2 : 0);
        };
        return sensorsPlan(query, coverAt, radar.finest);
    }

private:
    SpringSensors sensorsOf(const TickState& now, const MatchContext& context, const Surroundings& around) const
    {
        return {context, now, around, lattice(), readerOf(now, context)};
    }

    EngineLook lookAt(const Pairing& pair) const override
    {
        const SpringLook look = sensorsOf(pair.now, pair.context, pair.surroundings).lookAt(pair);
        return {look.visibility, look.reason, look.lighting};
    }

    double reachOf(UnitIndex observer, const TickState& now, const MatchContext& context) const override
    {
        return sensorsOf(now, context, now.surroundings(context)).reachOf(observer);
    }

    double leadOf(UnitIndex target, const TickState& now, const MatchContext& context) const override
    {
        return length(sensorsOf(now, context, now.surroundings(context)).leadOf(target));
    }

    Tick m_deadLight;
};

} // namespace

SystemEntry springEntry()
{
    return {.name = kSpring,
        .models = {std::string(kSpring)},
        .make = [](const MatchContext& context) -> std::shared_ptr<const SightSystem> {
            return std::make_shared<SpringSight>(context);
        },
        .addKeys = addSpringKeys,
        .variables = kSpringVariables};
}

} // namespace sightline
