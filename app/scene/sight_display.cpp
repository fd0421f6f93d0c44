#include "app/scene/gunnery.h"
#include "app/scene/theme.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

std::vector<SightDisplay::Line> statusOf(const ViewModel& viewModel, const Gun& gun)
{
    const MatchContext& context = viewModel.context();
    const Rules& rules = *context.rules;
    const Tracker& tracker = gun.tracker;
    const UnitState& state = viewModel.snapshot.unitStates[viewModel.gunner];
    const double age = gun.reading ? context.clock().seconds(viewModel.snapshot.tick - gun.reading->tick) : 0;
    const std::string range = gun.mode == FcsMode::Manual ? "by the scale"
                                                          : metres(gun.sighted.range)
            + (gun.lostLase         ? ", no return"
                    : gun.handRange ? ", by hand"
                    : !gun.reading  ? ", not lased"
                    : age > 0       ? fmt::format(", {} old", secondsText(age))
                                    : "");
    const QString mode = !gun.manned ? "no gunner input"
                                     : qs(nameOf(gun.mode)).toUpper()
            + (tracker.overridden      ? ", OVERRIDE"
                    : tracker.tracking ? ", tracking"
                                       : "");
    const bool lagging = !gun.isLaid(rules);
    return {{"Gunner", qs(context.label(viewModel.gunner)).left(22)}, {"Mode", mode, tracker.overridden},
        {"Optics",
            qs(fmt::format("×{:.3g}{}", gun.magnification(rules),
                viewModel.snapshot.actor(context, viewModel.gunner).loadout().thermal >= rules.fcs.thermalStrength
                    ? ", thermal"
                    : ""))},
        {"Range", qs(range)},
        {"Lead",
            qs(fmt::format("{}, {} of flight", metres(length(gun.solution.lead)), secondsText(gun.solution.seconds)))},
        {"Speed", qs(fmt::format("{:.0f} km/h", state.speed * 3.6))},
        {"Turret",
            lagging ? qs(fmt::format(
                          "catching up, {:.0f}°", std::abs(turnBetween(gun.actual.turret, gun.commanded.turret))))
                    : "laid",
            lagging}};
}

void addLoading(SightDisplay& display, const Gun& gun, Tick tick, const Clock& clock)
{
    for (const Round round : allOf<Round>())
        display.rounds.push_back(qs(roundWords(round)));
    display.round = static_cast<std::size_t>(gun.round);
    const Breech& breech = gun.breech;
    const bool loading = tick < breech.loadedAt;
    display.loaded = breech.loadedShare(tick);
    display.loading = qs(fmt::format("{} {}", roundWords(breech.chambered),
        loading ? "loading, " + secondsText(clock.seconds(breech.loadedAt - tick)) : "loaded"));
}

QString latestComplaint(const ViewModel& viewModel)
{
    constexpr double kShownSeconds = 2;
    const Tick tick = viewModel.snapshot.tick;
    std::string words;
    for (const Event& event : between(
             viewModel.execution->timeline().events(), tick - viewModel.context().clock().ticks(kShownSeconds), tick)) {
        if (event.unit != viewModel.gunner)
            continue;
        if (event.kind == EventKind::Refused)
            words = "Trigger refused: " + listed(split(event.detail, " "));
        if (event.kind == EventKind::Ignored || event.kind == EventKind::TrackingLost)
            words = (event.kind == EventKind::Ignored ? "Ignored " : "Tracking lost behind ") + event.detail;
    }
    return qs(words);
}

} // namespace

SightDisplay sightDisplayOf(const ViewModel& viewModel)
{
    const MatchContext& context = viewModel.context();
    const Rules& rules = *context.rules;
    const Gun& gun = *viewModel.gun;
    const Sighted& sighted = gun.sighted;
    const Pose& pose = viewModel.snapshot.unitStates[viewModel.gunner].pose;
    const Vec3 bore = gun.bore(basisOf(pose.hull));

    SightDisplay display;
    display.status = statusOf(viewModel, gun);
    if (viewModel.shot && viewModel.snapshot.tick >= viewModel.shot->shot.tick)
        display.status.push_back({"Shot", qs(viewModel.headline().word), viewModel.shot->outcome != ShotOutcome::Hit});
    const auto part = [](const char* name, bool out, const char* word) {
        return SightDisplay::Line{name, out ? word : "fine", out};
    };
    display.damage = {part("Sight", gun.sightBroken, "BROKEN"), part("Gunner", gun.gunnerOut, "OUT"),
        part("Loader", gun.breech.loaderOut, "OUT"), {"Laser warning", qs(nameOf(gun.warning))},
        {"Smoke salvos", QString::number(std::max(0, rules.grenades.salvos - gun.salvosThrown))}};
    for (const TargetMark& mark : gun.tracker.marks) {
        const Vec3 middle = middleOf(viewModel.statsOf(mark.unit).body, viewModel.snapshot.unitStates[mark.unit].pose);
        display.targets.push_back({mark.number, middle, bearingOf(middle - sighted.eye),
            qs(context.label(mark.unit)).left(16) + "  "
                + qs(mark.dropsAt != kNever ? "destroyed" : metres(distance(middle, sighted.eye))),
            mark.unit == gun.tracker.current});
    }
    const Ballistics ballistics(rules, gun.round);
    for (double range = rules.fcs.scaleFrom; gun.mode == FcsMode::Manual && atMost(range, rules.fcs.scaleTo);
        range += std::max(rules.fcs.scaleFrom, rules.fcs.scaleTo / 40)) {
        const double raised = elevationOf(ballistics.arcTo({0, range, 0}).direction);
        display.scale.push_back({static_cast<int>(range),
            sighted.eye + directionOf(gun.reticle.bearing, gun.reticle.elevation - raised) * range});
    }
    const Vec3 leadPoint = sighted.eye + sighted.direction * sighted.range + gun.solution.lead;
    display.gunPoint = gun.manned ? leadPoint + (bore - gun.solution.direction) * sighted.range : leadPoint;
    if (length(gun.solution.lead) > 0.05)
        display.leadPoint = leadPoint;
    display.bearing = gun.reticle.bearing;
    display.hullBearing = pose.hull.yaw;
    display.gunBearing = bearingOf(bore);
    if (gun.beam)
        display.laserBearing = gun.beam->bearing;
    addLoading(display, gun, viewModel.snapshot.tick, context.clock());
    display.message = latestComplaint(viewModel);
    display.cracked = gun.sightBroken;
    return display;
}

} // namespace sightline
