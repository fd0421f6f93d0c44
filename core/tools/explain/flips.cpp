#include "core/tools/explain/flips.h"

#include "core/data/rules/keys.h"
#include "core/tools/explain/doubting.h"
#include "core/tools/explain/variable_changes.h"
#include "core/tools/explain/what_if.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

/// The least multiple of `step` up to `most` at which `flips` holds, by halving. It must hold at `most`.
double leastThat(double most, double step, const auto& flips)
{
    double fails = 0;
    double holds = std::ceil(most / step - kTolerance);
    while (holds - fails > 1) {
        const double middle = std::floor((fails + holds) / 2);
        (flips(middle * step) ? holds : fails) = middle;
    }
    return std::min(most, holds * step);
}

class FlipFinder {
public:
    FlipFinder(Trial trial, Examination examination)
        : m_check(std::move(examination))
        , m_trial(std::move(trial))
        , m_passes(m_check.outcome == Outcome::Passed)
        , m_observer(m_trial.observer.unit.label())
        , m_target(m_trial.target.unit.label())
    {
    }

    Flips find()
    {
        tryVariables();
        tryConduct();
        tryDistance();
        tryEquipment(&Trial::observer);
        tryEquipment(&Trial::target);
        tryObjects();
        tryRules();
        return {std::move(m_flips), isBorderline(m_trial)};
    }

private:
    /// Only a certain verdict the other way counts.
    bool reverses(const auto& change) const
    {
        Trial trial = m_trial;
        change(trial);
        const Outcome outcome = trial.outcome();
        return outcome != Outcome::Unknown && (outcome == Outcome::Passed) != m_passes;
    }

    void offer(Flip flip, const auto& change)
    {
        if (reverses(change))
            m_flips.push_back(std::move(flip));
    }

    void tryVariables()
    {
        for (const VariableChange& change : variableChangesOf(m_trial)) {
            if (std::ranges::count(m_flips, change.setting, &Flip::value) == 0)
                offer({FlipKind::Variable, change.words, change.setting}, change.apply);
        }
    }

    void tryConduct()
    {
        const auto conduct = [&](const std::string& who, std::string_view what, const auto& change) {
            offer({FlipKind::Conduct, fmt::format("{} {}", who, what)}, change);
        };
        for (const OtherConduct& other : m_trial.system->otherConduct())
            offer({FlipKind::Conduct, fmt::format("{} {}", m_target, other.words), {}, {},
                      other.words.starts_with("not") ? "" : fmt::format("by {}", other.words)},
                [&](Trial& trial) { other.apply(trial.target.state); });
        if (hasTurret(m_trial.target.unit.unitClass))
            offer({FlipKind::Conduct, m_target + " with its turret straight", {}, {}, "with your turret straight"},
                [](Trial& trial) { trial.target.state.pose.turret = 0; });
        conduct(m_target, "firing a shot", [](Trial& trial) {
            ++trial.target.state.shotsInString;
            trial.target.state.hasFired = true;
            trial.target.state.lastShot = trial.now->tick;
        });
        conduct(m_observer, "standing still", [](Trial& trial) { trial.observer.state.still = true; });
        conduct(m_observer, "on the move", [](Trial& trial) { trial.observer.state.still = false; });
    }

    /// A place inside a wall hides anything, and nobody can go there.
    bool flipsOnMoving(const Vec3& offset) const
    {
        Vec3 place;
        if (!reverses([&](Trial& trial) {
                trial.slide(trial.target, offset);
                place = trial.target.state.pose.position;
            }))
            return false;
        const Segment upright{place + Vec3{0, 0, 0.5}, place + Vec3{0, 0, 1}};
        return !m_trial.context->world->trace({.ray = upright, .tick = m_trial.now->tick, .withoutTerrain = true})
                    .blocker;
    }

    /// Ground and foliage make the verdict come and go with distance, so it is stepped outward before it is narrowed.
    /// Each step is `growth` of the way so far.
    std::optional<double> leastMove(const Vec3& way, double furthest, double growth) const
    {
        for (double clear = 0, step = 1; clear < furthest;
            clear += step, step = std::max(1.0, std::floor(clear * growth))) {
            if (flipsOnMoving(way * (clear + step)))
                return clear + leastThat(step, clear < 10 ? 0.1 : 1, [&](double more) {
                    return flipsOnMoving(way * (clear + more));
                });
        }
        return std::nullopt;
    }

    /// Along the line between the two, unless another way is clearly shorter.
    void tryDistance()
    {
        constexpr int kDirections = 16;
        constexpr double kFurthestAside = 80;
        const Vec3 away = normalized(flat(m_trial.target.state.pose.position - m_trial.observer.state.pose.position))
            * (m_passes ? 1 : -1);
        const double furthest = m_passes ? std::max({m_trial.rules->spotting.maxDistance + 1,
                                               2 * m_trial.observer.unit.viewRange.value_or(0), 2 * m_check.distance})
                                         : m_check.distance;
        const std::optional<double> straight = leastMove(away, furthest, 0.05);
        double least = std::min(kFurthestAside, 0.8 * straight.value_or(kInfinity));
        std::optional<double> bearing;
        // To either side first, where cover most often ends.
        for (const int turn : {4, 12, 2, 14, 6, 10, 8, 1, 15, 3, 13, 5, 11, 7, 9}) {
            const double tried = compassAngle(bearingOf(away) + 360.0 * turn / kDirections);
            if (const auto moved = leastMove(directionOf(tried), least, 0.35); moved && *moved < least - 0.05)
                std::tie(least, bearing) = std::pair(*moved, tried);
        }
        constexpr std::array kCompass{
            "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"};
        const double moved = bearing ? least : straight.value_or(0);
        const std::string amount = fmt::format("{:.6g}", moved);
        const std::string where = bearing
            ? fmt::format("to the {}", kCompass[static_cast<std::size_t>(std::lround(*bearing / 45)) % kCompass.size()])
            : m_passes ? "further away"
                       : "nearer";
        if (moved > 0)
            m_flips.push_back({bearing ? FlipKind::Move : FlipKind::Distance,
                fmt::format("{} {} m {}", m_target, amount, where), (m_passes || bearing ? "" : "-") + amount,
                (bearing ? directionOf(*bearing) : away) * moved, fmt::format("by being {} m {}", amount, where)});
    }

    void tryEquipment(Trial::Side Trial::* side)
    {
        const Unit& unit = (m_trial.*side).unit;
        for (const auto& entry : m_trial.rules->equipment) {
            const std::string& item = entry.first;
            if (!unit.carries(item))
                continue;
            offer({FlipKind::Equipment, fmt::format("{} without {}", unit.label(), item), item}, [&](Trial& trial) {
                std::erase_if(
                    (trial.*side).unit.equipment, [&](const std::string& name) { return itemNameOf(name) == item; });
            });
        }
    }

    void tryObjects()
    {
        offer({FlipKind::Object, "the smoke gone", "smoke"}, [](Trial& trial) { trial.smoke = {}; });
        constexpr std::size_t kMostListed = 3;
        const std::size_t before = m_flips.size();
        for (const std::string& id : m_check.objects) {
            if (m_flips.size() < before + kMostListed)
                offer({FlipKind::Object, id + " gone", id}, [&](Trial& trial) { trial.without = id; });
        }
    }

    /// Each change is ranked by its size against the value that it changes; a switch counts as half.
    void tryRules()
    {
        Rules rules = *m_trial.rules;
        const auto flips = [&] { return reverses([&](Trial& trial) { trial.rules = &rules; }); };
        std::multimap<double, Flip> settings;
        const auto flipOf = [](const RuleKey& key, const auto& value, const auto& original) {
            const std::string setting = fmt::format("{}={}", key.name, value);
            return Flip{FlipKind::Rule,
                fmt::format("the rule {} in place of {}{}{}", setting, original,
                    key.measure.unit == "m" || key.measure.unit == "s" ? fmt::format(" {}", key.measure.unit) : "",
                    key.label.empty() ? "" : fmt::format(" ({})", key.label)),
                setting};
        };
        const auto tryNumber = [&]<class Number>(const RuleKey& key, Number& value) {
            const Number original = value;
            const double step = std::is_integral_v<Number> || key.measure.unit == "m" ? 1 : 0.01;
            const double scale = std::max<double>(std::abs(original), key.measure.fraction ? 0.25 : 1);
            for (const double way : {-1.0, 1.0}) {
                const double room
                    = std::min(scale, way < 0 ? original - key.measure.lowest : key.measure.highest - original);
                const auto flipsBy = [&](double change) {
                    value = static_cast<Number>(std::round((original + way * change) * 1e6) / 1e6);
                    return flips();
                };
                if (room > 0 && (original != 0 || !key.measure.offAtZero) && flipsBy(room)
                    && flipsBy(leastThat(room, step, flipsBy)))
                    settings.emplace(std::abs(value - original) / scale, flipOf(key, value, original));
            }
            value = original;
        };
        for (const RuleKey& key : keysOf(rules)) {
            if (!m_trial.system->reads(key) || !actsAtOnce(key) || (key.optional && !rules.standing.contains(key.name)))
                continue;
            if (auto* const* number = std::get_if<double*>(&key.value))
                tryNumber(key, **number);
            if (auto* const* count = std::get_if<int*>(&key.value))
                tryNumber(key, **count);
            const auto* choice = std::get_if<Choice>(&key.value);
            for (std::size_t index = 0; choice != nullptr && index < choice->names.size(); ++index) {
                choice->choose(index);
                if (flips())
                    settings.emplace(0.5, flipOf(key, choice->names[index], choice->names[choice->current]));
                choice->choose(choice->current);
            }
        }
        constexpr int kMostListed = 3;
        int listedSoFar = 0;
        for (const auto& [size, setting] : settings) {
            if (++listedSoFar <= kMostListed)
                m_flips.push_back(setting);
        }
    }

    Examination m_check;
    Trial m_trial;
    bool m_passes;
    std::string m_observer;
    std::string m_target;
    std::vector<Flip> m_flips;
};

} // namespace

std::vector<std::string> Flips::lines() const
{
    std::vector<std::string> result;
    if (borderline)
        result.push_back(fmt::format("Borderline: either unit {} off", metres(kBorderline)));
    for (const Flip& flip : list)
        result.push_back(flip.change);
    return result;
}

Flips flipsOf(const Explanation& explanation, const MatchContext& context, const SightSystem& system)
{
    const auto [tick, observer, target] = explanation.question;
    if (!explanation.examination || !explanation.snapshot.unitStates[observer].canCheck() || doubtsGround(explanation))
        return {};
    const Pairing pair = Pairing::of(context, explanation.snapshot, observer, target, explanation.turn);
    if (system.judge(pair) == Outcome::Unknown)
        return {};
    return FlipFinder(
        {system, context, explanation.snapshot, observer, target, explanation.turn}, system.examineLook(pair))
        .find();
}

} // namespace sightline
