#include "core/tools/explain/flips.h"

#include "core/data/rules/keys.h"
#include "core/tools/explain/variable_changes.h"
#include "core/tools/explain/what_if.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

/// Whether one tick can be tried again with the rule changed. Where rays start and end is too wide a change to offer.
bool actsAtOnce(const RuleKey& key)
{
    return !overlap(key.affects, Affects::LaterTicks | Affects::Geometry | Affects::Presence);
}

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
            conduct(m_target, other.words, [&](Trial& trial) { other.apply(trial.target.state); });
        conduct(m_target, "with its turret straight", [](Trial& trial) { trial.target.state.pose.turret = 0; });
        conduct(m_target, "firing a shot", [](Trial& trial) {
            ++trial.target.state.shotsInString;
            trial.target.state.hasFired = true;
            trial.target.state.lastShot = trial.now->tick;
        });
        conduct(m_observer, "standing still", [](Trial& trial) { trial.observer.state.still = true; });
        conduct(m_observer, "on the move", [](Trial& trial) { trial.observer.state.still = false; });
    }

    /// Ground and foliage make the verdict come and go with distance, so it is stepped outward before it is narrowed.
    void tryDistance()
    {
        const Vec3 away = normalized(flat(m_trial.target.state.pose.position - m_trial.observer.state.pose.position))
            * (m_passes ? 1 : -1);
        const auto flipsAt
            = [&](double moved) { return reverses([&](Trial& trial) { trial.slide(trial.target, away * moved); }); };
        const double furthest = m_passes ? std::max({m_trial.rules->spotting.maxDistance + 1,
                                               2 * m_trial.observer.unit.viewRange.value_or(0), 2 * m_check.distance})
                                         : m_check.distance;
        for (double clear = 0, step = 1; clear < furthest;
            clear += step, step = std::max(1.0, std::floor(clear / 20))) {
            if (!flipsAt(clear + step))
                continue;
            const double moved
                = clear + leastThat(step, clear < 10 ? 0.1 : 1, [&](double more) { return flipsAt(clear + more); });
            const std::string amount = fmt::format("{:.6g}", moved);
            m_flips.push_back(
                {FlipKind::Distance, fmt::format("{} {} m {}", m_target, amount, m_passes ? "further away" : "nearer"),
                    (m_passes ? "" : "-") + amount});
            return;
        }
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
        std::multimap<double, std::string> settings;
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
                    settings.emplace(std::abs(value - original) / scale, fmt::format("{}={}", key.name, value));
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
                    settings.emplace(0.5, fmt::format("{}={}", key.name, choice->names[index]));
                choice->choose(choice->current);
            }
        }
        constexpr int kMostListed = 3;
        int listedSoFar = 0;
        for (const auto& [size, setting] : settings) {
            if (++listedSoFar <= kMostListed)
                m_flips.push_back({FlipKind::Rule, "the rule " + setting, setting});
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
        result.push_back(fmt::format("Borderline: either vehicle {} off", metres(kBorderline)));
    for (const Flip& flip : list)
        result.push_back(flip.change);
    return result;
}

Flips flipsOf(const Explanation& explanation, const MatchContext& context, const SightSystem& system)
{
    const auto [tick, observer, target] = explanation.question;
    if (!explanation.examination || !explanation.snapshot.unitStates[observer].canCheck())
        return {};
    const Pairing pair = Pairing::of(context, explanation.snapshot, observer, target, explanation.turn);
    if (system.judge(pair) == Outcome::Unknown)
        return {};
    return FlipFinder(
        {system, context, explanation.snapshot, observer, target, explanation.turn}, system.examineLook(pair))
        .find();
}

} // namespace sightline
