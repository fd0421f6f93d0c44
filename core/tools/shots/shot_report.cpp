#include "core/tools/shots/shot_report.h"

#include "core/world/words/phrases.h"

namespace sightline {
namespace {

class ShotNarrator {
public:
    ShotNarrator(const Shot& shot, const Execution& execution)
        : m_shot(shot)
        , m_execution(execution)
        , m_context(execution.context())
        , m_shooter(m_context.label(shot.shooter))
    {
    }

    ShotReport report()
    {
        m_report.shot = m_shot;
        if (!m_shot.refused() && m_shot.target != kNoUnit)
            m_report.miss = missOf(m_shot, m_context);
        m_report.outcome = outcome();
        if (m_report.miss && m_shot.gun)
            findCauses(*m_shot.gun, *m_report.miss);
        if (m_report.miss)
            m_report.causes[MissPart::Manoeuvre] = "the target changed speed or course while the shell flew";
        if (m_report.miss && !m_shot.gun)
            m_report.causes[MissPart::AimShift] = "all that the gun did, for no gunner input is recorded";
        m_report.summary = sentence(summary());
        addNotes();
        return std::move(m_report);
    }

private:
    std::string ago(Tick tick) const { return secondsText(m_context.clock().seconds(m_shot.tick - tick)) + " earlier"; }

    ShotOutcome outcome() const
    {
        if (m_shot.refused())
            return ShotOutcome::Refused;
        if (!m_shot.landing)
            return ShotOutcome::InFlight;
        if (!m_report.miss)
            return ShotOutcome::NoTarget;
        if (m_shot.landing->surface.unit() == m_shot.target)
            return ShotOutcome::Hit;
        return m_report.miss->onTarget && m_shot.landing->seconds < m_report.miss->seconds ? ShotOutcome::Blocked
                                                                                           : ShotOutcome::Miss;
    }

    std::string gateWords(Gate gate) const
    {
        const Gun& gun = *m_shot.gun;
        const Tick ready = isMainGun(gun.round) ? gun.breech.loadedAt : gun.breech.machineGunAt;
        switch (gate) {
        case Gate::NotLaid:
            return fmt::format(
                "the gun was {:.1f}° off its bearing", std::abs(turnBetween(gun.actual.turret, gun.commanded.turret)));
        case Gate::NotLoaded:
            return fmt::format("loading had {} to go", secondsText(m_context.clock().seconds(ready - m_shot.tick)));
        case Gate::NoCrew: return "there was nobody to fire it";
        case Gate::Hull: break;
        }
        return fmt::format("at {:.1f}° the barrel would dip into the hull", gun.commanded.elevation);
    }

    std::string rangeCause(const Gun& gun, const Miss& miss) const
    {
        if (gun.mode == FcsMode::Manual)
            return fmt::format("in manual mode the gunner held {} for {}",
                miss.parts[MissPart::Range].up < 0 ? "too low" : "too high", metres(miss.distance));
        if (gun.lostLase)
            return fmt::format(
                "a lase {} got no return, so the computer kept {}", ago(*gun.lostLase), metres(gun.sighted.range));
        if (gun.handRange)
            return fmt::format("the range was set by hand to {}", metres(*gun.handRange));
        if (!gun.reading)
            return fmt::format("nothing had been lased, so the computer used {}", metres(gun.sighted.range));
        return fmt::format("the laser read {} off {}{}", metres(gun.reading->range),
            surfaceWords(gun.reading->surface, m_context),
            gun.reading->tick == m_shot.tick ? "" : ", " + ago(gun.reading->tick));
    }

    /// How tracking last ended, if that was shortly before.
    std::string trackingWords(const Gun& gun) const
    {
        constexpr double kLately = 10;
        std::string words;
        for (const Event& event :
            between(m_execution.timeline().events(), m_shot.tick - m_context.clock().ticks(kLately), m_shot.tick)) {
            if (event.unit != m_shot.shooter || gun.tracker.tracking)
                continue;
            if (event.kind == EventKind::Override)
                words = ", after an override " + ago(event.tick);
            if (event.kind == EventKind::TrackingLost)
                words = fmt::format(", after tracking was lost behind {} {}", event.detail, ago(event.tick));
        }
        return words;
    }

    void findCauses(const Gun& gun, const Miss& miss)
    {
        const auto across = [&](const Vec3& velocity) {
            const double right = dot(velocity, miss.view.right);
            return std::abs(right) < 0.05 ? std::string("0 m/s")
                                          : fmt::format("{:.1f} m/s {}", std::abs(right), right > 0 ? "right" : "left");
        };
        const Rules& rules = m_execution.rules();
        const Tracker& tracker = gun.tracker;
        const bool swinging = tracker.tracking && tracker.swingFrom
            && m_shot.tick < tracker.since + m_context.clock().ticks(rules.fcs.swing);
        auto& causes = m_report.causes;
        causes[MissPart::Range] = rangeCause(gun, miss);
        causes[MissPart::Lead] = fmt::format("the target crossed at {}, and {}{}", across(m_shot.targetVelocity),
            gun.mode == FcsMode::Manual ? "manual mode computes no lead"
                                        : "the computer allowed for " + across(gun.sighted.velocity),
            trackingWords(gun));
        causes[MissPart::GunLag] = fmt::format("the gun was {:.2f}° from where it was told to point",
            angleOf(length(cross(m_shot.bore, gun.solution.direction)), dot(m_shot.bore, gun.solution.direction)));
        if (rules.fcs.elevationRate > 0)
            causes[MissPart::ElevationLag] = fmt::format("the gun elevates at {:.3g}° a second, and had {:.2f}° to go",
                rules.fcs.elevationRate / kRadiansPerDegree, std::abs(gun.commanded.elevation - gun.actual.elevation));
        if (const RoundRules& round = rules.rounds[gun.round]; round.believedSpeed > 0)
            causes[MissPart::MuzzleVelocity] = fmt::format(
                "the computer laid for {:g} m/s, and the round flies at {:g}", round.believedSpeed, round.speed);
        causes[MissPart::Parallax] = fmt::format("gun and sight were made to cross at {}", metres(gun.sighted.range));
        causes[MissPart::AimShift] = swinging ? "the reticle was still swinging onto the target"
            : tracker.tracking
            ? fmt::format("the aim was shifted {:.0f} points right and {:.0f} up", tracker.shift[0], tracker.shift[1])
            : "the reticle was off the target's middle" + trackingWords(gun);
        causes[MissPart::Dispersion] = fmt::format("one sigma is {:.3g} mrad{}",
            rules.ballistics.dispersion * (gun.sightBroken ? rules.fcs.brokenDispersion : 1),
            gun.sightBroken ? " with the broken sight" : "");
    }

    std::string summary() const
    {
        if (m_shot.refused()) {
            std::vector<std::string> gates;
            for (const Gate gate : m_shot.refusals)
                gates.push_back(fmt::format("{} ({})", gateWords(gate), nameOf(gate)));
            return fmt::format("The trigger of {} was refused: {}", m_shooter, listed(gates));
        }
        if (!m_shot.landing)
            return fmt::format("The shell of {} was still in the air when the recording ended", m_shooter);
        const Landing& landing = *m_shot.landing;
        const double flown = distance(m_shot.flight.position, landing.position);
        if (!m_report.miss)
            return fmt::format("{} fired at no living enemy that the recording places, and struck {}", m_shooter,
                landing.surface.kind == Surface::Kind::Nothing
                    ? "nothing"
                    : fmt::format("{} at {}", surfaceWords(landing.surface, m_context), metres(flown)));
        const Miss& miss = *m_report.miss;
        const std::string target = fmt::format("{} at {}", m_context.label(m_shot.target), metres(miss.distance));
        if (m_report.outcome == ShotOutcome::Hit)
            return fmt::format("{} hit {}, {} from its middle", m_shooter, target, metres(miss.whole.size()));
        if (m_report.outcome == ShotOutcome::Blocked)
            return fmt::format("{} was on target for {}, but the shell struck {} at {}", m_shooter, target,
                surfaceWords(landing.surface, m_context), metres(flown));
        const MissPart part = miss.largest();
        if (!m_shot.gun && part == MissPart::AimShift)
            return fmt::format("{} missed {}, {}: the gun pointed there", m_shooter, target, offsetWords(miss.whole));
        return fmt::format("{} missed {}, {}, mostly by {}: {}", m_shooter, target, offsetWords(miss.whole),
            partWords(part), m_report.causes[part]);
    }

    void addNotes()
    {
        std::vector<std::string>& notes = m_report.notes;
        if (m_report.outcome == ShotOutcome::Miss && m_shot.landing->surface.kind != Surface::Kind::Nothing)
            notes.push_back(fmt::format("It struck {} at {}.", surfaceWords(m_shot.landing->surface, m_context),
                metres(distance(m_shot.flight.position, m_shot.landing->position))));
        if (m_shot.gun && m_shot.gun->reading && m_shot.gun->reading->skippedGround)
            notes.push_back(fmt::format("The rangefinder stepped over a thin crest, which an exact ray meets at {}.",
                metres(*m_shot.gun->reading->skippedGround)));
        if (m_report.miss && !m_report.miss->targetKnown)
            notes.emplace_back(
                "The target's position when the shell passed is not recorded; it is taken to have kept its course.");
        if (m_shot.landing && m_shot.landing->uncertain)
            notes.emplace_back("The shell crossed unknown ground or a bounding box, which may have stopped it.");
        if (!m_shot.gun)
            notes.emplace_back("This shell is recorded, not recomputed. It is flown against our boxes for hull and "
                               "turret, which may differ from the game's armour.");
    }

    const Shot& m_shot;
    const Execution& m_execution;
    const MatchContext& m_context;
    const std::string& m_shooter;
    ShotReport m_report;
};

Json offsetJson(const Offset& offset)
{
    return {{"right", offset.right}, {"up", offset.up}, {"metres", offset.size()}};
}

} // namespace

ShotReport reportOn(const Shot& shot, const Execution& execution)
{
    ShotReport report = ShotNarrator(shot, execution).report();
    if (const Doubt* doubt = doubtOn(shot, execution.context())) {
        report.outcome = ShotOutcome::Unknown;
        report.summary
            = fmt::format("Cannot tell where the shell went: {}. As recorded: {}", doubt->message(), report.summary);
    }
    return report;
}

const Doubt* doubtOn(const Shot& shot, const MatchContext& context)
{
    using enum Doubted;
    constexpr double kHighestArc = 10;
    if (!shot.landing)
        return nullptr;
    for (const Doubt& doubt : context.doubts().all()) {
        for (const Touch& touch : doubt.touches) {
            const bool concerns
                = touch.isFor(shot.shooter) || touch.unit == shot.target || touch.unit == shot.landing->surface.unit();
            const bool moves = touch.value == Unit || touch.value == Facing || touch.value == Tilt || touch.value == Map
                || touch.value == Obstacle;
            if (concerns && moves && touch.overlaps(shot.tick, shot.landing->tick)
                && passesNear({shot.flight.position, shot.landing->position}, kHighestArc, touch))
                return &doubt;
        }
    }
    return nullptr;
}

const Shot* findShot(const Timeline& timeline, const ShotKey& key)
{
    const auto then = between(timeline.shots(), key.tick, key.tick);
    const auto found = std::ranges::find(then, key.shooter, &Shot::shooter);
    return found == then.end() ? nullptr : &*found;
}

const Shot& nearestShot(const Execution& execution, UnitIndex shooter, Tick tick)
{
    const std::vector<Shot>& shots = execution.timeline().shots();
    const auto nearest = std::ranges::min_element(
        shots, {}, [&](const Shot& shot) { return std::pair(shot.shooter != shooter, std::abs(shot.tick - tick)); });
    if (nearest == shots.end() || nearest->shooter != shooter)
        refuse("{} has no trigger and no recorded shell in this match; `sightline shots` lists those that there are",
            execution.context().label(shooter));
    return *nearest;
}

std::string_view partWords(MissPart part)
{
    constexpr std::array kWords{"range error", "lead", "gun lag", "parallax", "aim shift", "dispersion", "manoeuvre",
        "elevation lag", "muzzle velocity"};
    return kWords[static_cast<std::size_t>(part)];
}

std::string offsetWords(const Offset& offset)
{
    const double least = std::max(0.005, offset.size() / 10);
    std::vector<std::string> words;
    if (std::abs(offset.up) >= least)
        words.push_back(metres(std::abs(offset.up)) + (offset.up > 0 ? " high" : " low"));
    if (std::abs(offset.right) >= least)
        words.push_back(metres(std::abs(offset.right)) + (offset.right > 0 ? " right" : " left"));
    return words.empty() ? "0" : listed(words);
}

std::string_view roundWords(Round round)
{
    constexpr std::array kWords{"APFSDS", "HEAT", "HE", "Coax", "Roof"};
    return kWords[static_cast<std::size_t>(round)];
}

Json toJson(const ShotReport& report, const MatchContext& context)
{
    const Match& match = *context.match;
    const Shot& shot = report.shot;
    const auto struck = [&](const Surface& surface) {
        return surface.kind == Surface::Kind::Nothing ? Json() : Json(surface.id(match));
    };
    Json json{{"t", context.clock().seconds(shot.tick)}, {"tick", shot.tick}, {"id", idOf(shot.shooter, match)},
        {"target", idOf(shot.target, match)}, {"outcome", nameOf(report.outcome)}, {"summary", report.summary},
        {"recorded", shot.gun == nullptr}, {"reasons", Json::array()}, {"origin", toJson(shot.flight.position)},
        {"velocity", shot.refused() ? Json() : toJson(shot.flight.velocity)}, {"ammo", nullptr}, {"mode", nullptr},
        {"range", nullptr}, {"laser", nullptr}, {"impact", nullptr}, {"distance", nullptr}, {"miss", nullptr},
        {"parts", nullptr}, {"largest", nullptr}, {"targetAtFiring", nullptr}, {"targetAtApproach", nullptr},
        {"notes", report.notes}};
    for (const Gate gate : shot.refusals)
        json["reasons"].push_back(nameOf(gate));
    if (shot.gun)
        json.update(
            {{"ammo", nameOf(shot.gun->round)}, {"mode", nameOf(shot.gun->mode)}, {"range", shot.gun->sighted.range}});
    if (const auto reading = shot.gun ? shot.gun->reading : std::nullopt)
        json["laser"] = {{"hit", struck(reading->surface)}, {"age", context.clock().seconds(shot.tick - reading->tick)},
            {"skippedGround", orNull(reading->skippedGround)}};
    json["rangeByHand"] = shot.gun && shot.gun->handRange;
    if (const auto& landing = shot.landing)
        json["impact"] = {{"pos", toJson(landing->position)}, {"hit", struck(landing->surface)},
            {"seconds", landing->seconds}, {"uncertain", landing->uncertain}};
    if (const auto& miss = report.miss) {
        json.update({{"distance", miss->distance}, {"miss", offsetJson(miss->whole)},
            {"largest", nameOf(miss->largest())}, {"targetAtFiring", toJson(shot.targetPose.position)},
            {"targetAtApproach", toJson(miss->targetPose.position)}});
        for (const MissPart part : allOf<MissPart>())
            json["parts"][std::string(nameOf(part))] = offsetJson(miss->parts[part]);
    }
    return json;
}

} // namespace sightline
