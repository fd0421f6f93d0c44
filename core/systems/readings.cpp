#include "core/systems/readings.h"

#include "core/world/words/phrases.h"

namespace sightline {
namespace {

constexpr double kFarBeyondAny = 1e6;

/// Degrees from the line between the two.
constexpr std::array kCoarseAngles{90.0, 270.0, 0.0, 45.0, 315.0, 180.0};
constexpr int kFineAngles = 48;

/// How long after it a doubted shot or designation can still tell.
Tick afterEffectOf(Doubted value, const Pairing& pair)
{
    constexpr double kLongestReveal = 60;
    const Rules& rules = pair.surroundings.rules;
    const Clock& clock = pair.context.clock();
    if (value == Doubted::Designation)
        return clock.ticks(rules.camouflage.designationTime);
    if (value == Doubted::Motion)
        return clock.ticks(rules.movement.ramp + rules.movement.speedWindow);
    return value == Doubted::Shots ? clock.ticks(kLongestReveal) : 0;
}

/// How many ways there are to read it, other than as recorded.
int waysOf(const OpenValue& open)
{
    using enum Doubted;
    if (open.value == Tilt)
        return 4;
    if (open.value == Shots || open.value == Figures || open.value == Light || open.value == Map
        || (open.value == Motion && open.ofTarget))
        return 2;
    return open.isAngle() ? 0 : 1;
}

Tick latestTickOf(const OpenValue& open, const Pairing& pair)
{
    return std::min(pair.surroundings.tick, open.source.touch->end() - 1);
}

std::string wordsFor(const OpenValue& open, int way, const Pairing& pair)
{
    const std::string& who = pair.context.label(open.ofTarget ? pair.targetIndex : pair.observerIndex);
    const auto either = [&](const char* first, const char* second) {
        return fmt::format("if {} {}", who, way == 0 ? first : second);
    };
    switch (open.value) {
    case Doubted::Shots:
        return fmt::format(
            "{} at {}", either("fired", "fired many shots"), pair.context.clock().format(latestTickOf(open, pair)));
    case Doubted::Motion:
        return open.ofTarget || !pair.observer.state.still ? either("stood still", "was moving")
                                                           : "if " + who + " was moving";
    case Doubted::Burning: return fmt::format("if {} was {}burning", who, pair.target.state.burning ? "not " : "");
    case Doubted::Designation: return either("was designated", "");
    case Doubted::Figures:
        return open.ofTarget ? either("hid far better", "had no camouflage")
                             : either("saw far less", "saw far further");
    case Doubted::Light: return either("was in darkness", "was in full light");
    case Doubted::Smoke: return "if there was smoke";
    case Doubted::Foliage: return "if the rays miss the real plants within those boxes";
    case Doubted::Tilt: return fmt::format("if {} was tilted", who);
    default: return way == 0 ? "if something lay between them" : "if nothing lay between them";
    }
}

void takeToExtreme(UnitStats& stats, bool asTarget, bool stronger)
{
    const double most = stronger ? kFarBeyondAny : 0;
    for (Loadout* loadout : {&stats.whenStill, &stats.whenMoving}) {
        if (asTarget) {
            loadout->camouflage = stronger ? kFarBeyondAny : -kFarBeyondAny;
            loadout->portableCover = stronger ? 1 : 0;
        } else {
            loadout->thermal = stronger ? 1 : 0;
        }
    }
    if (!asTarget) {
        stats.viewRange = stats.radarRange = stats.sonarRange = most;
        stats.alertness = most;
    }
}

/// Turns what is open of one side, by an angle from the line to the other.
void turn(Pose& pose, const std::vector<OpenValue>& open, bool ofTarget, double bearing, double angle)
{
    const auto isOpen = [&](Doubted value) {
        return std::ranges::any_of(
            open, [&](const OpenValue& one) { return one.value == value && one.ofTarget == ofTarget; });
    };
    if (isOpen(Doubted::Facing))
        pose.hull.yaw = compassAngle(bearing + angle);
    // With both open, the turret goes round seven times for the hull's once.
    if (isOpen(Doubted::Turret))
        pose.turret = turnBetween(pose.hull.yaw, bearing + angle * (isOpen(Doubted::Facing) ? 7 : 1));
}

} // namespace

/// A pair with its own copy of what a reading changes.
struct Readings::Draft {
    std::array<UnitState, 2> states; ///< The observer's, then the target's.
    std::array<std::shared_ptr<const UnitStats>, 2> stats = {}; ///< Null where they are the pair's.
    std::optional<Clouds> smoke = {};
    const World* world = nullptr;

    Pairing of(const Pairing& pair) const
    {
        const Surroundings& around = pair.surroundings;
        return {pair.context, pair.now, pair.observerIndex, pair.targetIndex,
            {stats[0] ? *stats[0] : pair.observer.stats, states[0]},
            {stats[1] ? *stats[1] : pair.target.stats, states[1]},
            {around.map, world != nullptr ? *world : around.world, around.rules, smoke ? *smoke : around.smoke,
                around.tick, around.without},
            pair.turn};
    }

    void choose(const OpenValue& open, int way, const Pairing& pair)
    {
        constexpr double kSteepest = 20;
        UnitState& state = states[open.ofTarget ? 1 : 0];
        const Touch& touch = *open.source.touch;
        switch (open.value) {
        case Doubted::Shots: return fire(state, latestTickOf(open, pair), way == 1, pair);
        case Doubted::Motion:
            state.still = open.ofTarget ? way == 0 : !state.still;
            state.speed = state.still ? 0 : std::max(state.speed, pair.surroundings.rules.movement.fullSpeed);
            state.movementPenalty = state.still ? 0 : pair.surroundings.rules.movement.penalty;
            return;
        case Doubted::Burning: state.burning = !state.burning; return;
        case Doubted::Designation: state.designatedBy = pair.observerIndex; return;
        case Doubted::Figures: {
            const auto changed = std::make_shared<UnitStats>(open.ofTarget ? pair.target.stats : pair.observer.stats);
            takeToExtreme(*changed, open.ofTarget, open.ofTarget == (way == 0));
            stats[open.ofTarget ? 1 : 0] = changed;
            return;
        }
        case Doubted::Light: state.pose.light = way; return;
        case Doubted::Smoke: {
            const Clouds& before = smoke ? *smoke : pair.surroundings.smoke;
            std::vector<Smoke> list(before.begin(), before.end());
            list.push_back({touch.place.empty() ? pair.target.position() : touch.place.front(),
                touch.radius.value_or(kFarBeyondAny), 1});
            smoke = Clouds(std::move(list));
            return;
        }
        case Doubted::Tilt:
            (way < 2 ? state.pose.hull.pitch : state.pose.hull.roll) = way % 2 == 0 ? kSteepest : -kSteepest;
            state.pose.gun = state.pose.gun.value_or(way % 2 == 0 ? kSteepest : -kSteepest);
            return;
        case Doubted::Foliage:
            world = world != nullptr ? world : &pair.surroundings.world.withoutApproximateFoliage();
            return;
        default: world = &World::assuming(way == 1);
        }
    }

    static void fire(UnitState& state, Tick tick, bool many, const Pairing& pair)
    {
        constexpr int kAnyMagazine = 1000;
        const Tick window = pair.context.clock().ticks(pair.surroundings.rules.firing.window);
        // It counts while its own window is open, or that of a string which it may have begun.
        if (pair.surroundings.tick - tick < window * (state.shotsInString + 1))
            state.shotsInString += many ? kAnyMagazine : 1;
        state.lastShot = state.hasFired ? std::max(state.lastShot, tick) : tick;
        state.hasFired = true;
    }
};

Readings::Readings(const Pairing& pair)
    : m_pair(pair)
{
    collect(true);
    collect(false);
}

void Readings::collect(bool ofTarget)
{
    using enum Doubted;
    const Tick tick = m_pair.surroundings.tick;
    const double reach = std::max(m_pair.observer.stats.body.pointReach, m_pair.target.stats.body.pointReach);
    for (const auto entries :
        m_pair.context.doubts().onPairsWith(ofTarget ? m_pair.targetIndex : m_pair.observerIndex)) {
        for (const DoubtIndex::Entry& entry : entries) {
            const Touch& touch = *entry.touch;
            const bool ofPair = touch.value >= Smoke;
            const bool onlyOfTargets
                = touch.value == Shots || touch.value == Burning || touch.value == Designation || touch.value == Light;
            if (touch.from > tick || (onlyOfTargets && !ofTarget) || (ofPair && !ofTarget && touch.unit == kNoUnit)
                || (touch.value == Light && touch.unit == kNoUnit && m_pair.target.state.pose.light)
                || !touch.overlaps(tick - afterEffectOf(touch.value, m_pair), tick)
                || !passesNear({m_pair.observer.position(), m_pair.target.position()}, reach, touch))
                continue;
            const auto same = std::ranges::find_if(m_open, [&](const OpenValue& open) {
                return open.value == touch.value && (ofPair || open.ofTarget == ofTarget);
            });
            if (same == m_open.end())
                m_open.push_back({touch.value, ofTarget, entry});
            else if (touch.value == Smoke)
                same->value = Obstacle; // Several clouds can hide together what none hides alone.
            else if (touch.from > same->source.touch->from)
                same->source = entry;
        }
    }
    const auto isItsTurret = [&](const OpenValue& open) { return open.value == Turret && open.ofTarget == ofTarget; };
    if ((ofTarget ? m_pair.lacksTargetsTurret() : m_pair.lacksObserversTurret())
        && std::ranges::none_of(m_open, isItsTurret))
        m_open.push_back({Turret, ofTarget});
}

void Readings::keepGeometry()
{
    std::erase_if(m_open, [](const OpenValue& open) {
        return !open.isAngle() && open.value != Doubted::Tilt && open.value != Doubted::Map;
    });
}

bool Readings::combine(std::size_t next, const Draft& draft, const Visit& visit) const
{
    for (std::size_t index = next; index < m_open.size(); ++index) {
        for (int way = 0; way < waysOf(m_open[index]); ++way) {
            Draft changed = draft;
            changed.choose(m_open[index], way, m_pair);
            if (!visit(changed.of(m_pair)) || !combine(index + 1, changed, visit))
                return false;
        }
    }
    return true;
}

bool Readings::forEach(const Visit& visit) const
{
    return visit(m_pair) && combine(0, {{m_pair.observer.state, m_pair.target.state}}, visit);
}

bool Readings::forEachAngle(const Pairing& reading, Sweep sweep, const Visit& visit, double lift) const
{
    const double bearing = bearingOf(reading.target.position() - reading.observer.position());
    Draft draft{{reading.observer.state, reading.target.state}};
    const bool targetTurns
        = std::ranges::any_of(m_open, [](const OpenValue& open) { return open.isAngle() && open.ofTarget; });
    draft.states[1].pose.position.z += lift;
    for (int step = 0; step < (sweep == Sweep::Fine ? kFineAngles : std::ssize(kCoarseAngles)); ++step) {
        const double angle = sweep == Sweep::Fine ? 360.0 * step / kFineAngles : kCoarseAngles[step];
        // An observer's points move little, so beside a target's its angles are fewer, and go round with them.
        const double fewer = sweep == Sweep::Fine ? 45.0 * (step * 3 % 8) : 90.0 * (step * 2 % 4 + step / 2 % 2);
        turn(draft.states[0].pose, m_open, false, bearing, targetTurns ? fewer : angle);
        turn(draft.states[1].pose, m_open, true, bearing + 180, angle);
        if (!visit(draft.of(reading)))
            return false;
    }
    return true;
}

void Readings::forEachWayOf(
    const OpenValue& open, const std::function<bool(const std::string&, const Pairing&)>& visit) const
{
    const Draft plain{{m_pair.observer.state, m_pair.target.state}};
    for (int way = 0; way < waysOf(open); ++way) {
        Draft draft = plain;
        draft.choose(open, way, m_pair);
        if (!visit(wordsFor(open, way, m_pair), draft.of(m_pair)))
            return;
    }
    const std::string& who = m_pair.context.label(open.ofTarget ? m_pair.targetIndex : m_pair.observerIndex);
    for (int step = 0; open.isAngle() && step < kFineAngles; ++step) {
        const int outward = (step + 1) / 2; // The least turn first.
        const double angle = 360.0 * outward / kFineAngles * (step % 2 == 0 ? -1 : 1);
        Draft draft = plain;
        Pose& pose = draft.states[open.ofTarget ? 1 : 0].pose;
        if (open.value == Doubted::Facing)
            pose.hull.yaw = compassAngle(pose.hull.yaw + angle);
        else
            pose.turret = angle;
        const std::string words = open.value == Doubted::Facing
            ? fmt::format("if {} faced {:g}°", who, pose.hull.yaw)
            : fmt::format(
                  "if the turret of {} was {:g}° to the {}", who, std::abs(angle), angle < 0 ? "left" : "right");
        if (!visit(words, draft.of(m_pair)))
            return;
    }
}

Doubt Readings::doubtOf(const OpenValue& open) const
{
    if (open.source.doubt != nullptr)
        return *open.source.doubt;
    const UnitIndex unit = open.ofTarget ? m_pair.targetIndex : m_pair.observerIndex;
    const Tick tick = m_pair.surroundings.tick;
    return {"turret", fmt::format("the turret angle of {} is not recorded", m_pair.context.label(unit)),
        "add \"turret\" to its poses", {{Doubted::Turret, unit, tick, tick + 1}}};
}

} // namespace sightline
