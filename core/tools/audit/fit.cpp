#include "core/tools/audit/fit.h"

#include "core/data/rules/diff.h"
#include "core/foundation/limits.h"
#include "core/tools/audit/score.h"
#include "core/tools/validate/validate.h"
#include <deque>

namespace sightline {
namespace {

/// One for each value that is fitted; nothing leaves a rule as it is, and a figure missing.
using Guess = std::vector<std::optional<double>>;

std::optional<double>* figureFittedBy(const FittedValue& value, Unit& unit)
{
    std::optional<double>& figure = value.key == "camo" ? unit.camo : unit.viewRange;
    const bool ours
        = value.isOfAType ? unit.vehicleType == value.unit : unit.vehicleType.empty() && unit.id == value.unit;
    return ours && (!figure || unit.assumes(value.key)) ? &figure : nullptr;
}

/// A recording, which remembers how well each guess fitted it.
class FittedMatch {
public:
    FittedMatch(const Loaded& loaded, const std::vector<FittedValue>& values, int threads)
        : m_values(values)
        , m_units(loaded.match->units)
        , m_options{threads}
    {
        Guess usual;
        for (const FittedValue& value : values) {
            usual.emplace_back(value.space.usual);
            m_bears.push_back(value.unit.empty()
                || std::ranges::any_of(m_units, [&](Unit& unit) { return figureFittedBy(value, unit) != nullptr; }));
        }
        m_cached.emplace(onServersSchedule(inspected({matchWith(usual, loaded.match), loaded.rules})),
            RunOptions{threads, {}, Purpose::Editing});
    }

    Rules rulesWith(const Guess& guess) const
    {
        Rules rules = m_cached->rules();
        for (std::size_t index = 0; index < guess.size(); ++index) {
            if (m_values[index].unit.empty() && guess[index])
                rules = withValue(std::move(rules), m_values[index].key, fmt::to_string(*guess[index]));
        }
        return rules;
    }

    Execution executeWith(const Guess& guess) const
    {
        const MatchContext& context = m_cached->context();
        return Execution({matchWith(guess, context.match), std::make_shared<Rules>(rulesWith(guess)), context.world},
            m_options, &*m_cached);
    }

    double misfitOf(Guess guess, bool withHeldOut)
    {
        for (std::size_t index = 0; index < guess.size(); ++index)
            guess[index] = m_bears[index] ? guess[index] : std::nullopt;
        const auto [entry, fresh] = m_misfits.try_emplace(guess, kInfinity, kInfinity);
        try {
            if (const auto score = fresh ? std::optional(scoreOf(executeWith(guess))) : std::nullopt)
                entry->second = {score->misfit, score->misfit - score->heldOutMisfit};
        } catch (const InputError&) {
            return kInfinity; // No rules can be so.
        }
        return withHeldOut ? entry->second.first : entry->second.second;
    }

private:
    std::shared_ptr<const Match> matchWith(const Guess& guess, const std::shared_ptr<const Match>& original) const
    {
        if (m_values.front().unit.empty())
            return original;
        const auto match = std::make_shared<Match>(*original);
        match->units = m_units;
        for (std::size_t index = 0; index < guess.size(); ++index) {
            for (Unit& unit : match->units) {
                if (std::optional<double>* figure = figureFittedBy(m_values[index], unit)) {
                    *figure = guess[index];
                    std::erase(unit.assumed, m_values[index].key);
                }
            }
        }
        return match;
    }

    const std::vector<FittedValue>& m_values;
    std::vector<Unit> m_units;
    RunOptions m_options;
    std::vector<bool> m_bears;
    std::optional<Execution> m_cached;
    std::map<Guess, std::pair<double, double>> m_misfits;
};

std::vector<FittedValue> rulesToFit(const std::vector<std::string>& names, Rules rules)
{
    const std::vector<RuleKey> keys = keysOf(rules);
    std::vector<FittedValue> values;
    for (const std::string& name : names) {
        const auto key = std::ranges::find(keys, lowerAscii(name), &RuleKey::name);
        if (key == keys.end())
            withValue(rules, name, "0"); // It refuses with the nearest key.
        const auto space = key == keys.end() ? std::nullopt : searchSpaceOf(*key);
        if (!space)
            refuse("{} is no finite number in these rules, so it cannot be fitted; give it one with --set", name);
        if (std::ranges::count(values, key->name, &FittedValue::key) == 0)
            values.push_back({{}, key->name, {}, false, space->finer()});
    }
    return values;
}

std::vector<FittedValue> figuresToFit(const std::vector<Loaded>& recordings)
{
    std::vector<FittedValue> values;
    for (const auto& [match, rules] : recordings) {
        for (Unit unit : match->units) {
            const ClassRules& typical = rules->classes[unit.unitClass];
            for (const auto& [figure, usual] :
                {std::pair("viewRange", typical.typicalViewRange), {"camo", typical.typicalCamo}}) {
                const SearchSpace space = searchSpaceOf(figure, usual);
                const FittedValue value{{}, figure, unit.vehicleType.empty() ? unit.id : unit.vehicleType,
                    !unit.vehicleType.empty(), space.step < 1 ? space.finer() : space};
                if (figureFittedBy(value, unit) != nullptr
                    && std::ranges::count(values, value.label(), &FittedValue::label) == 0)
                    values.push_back(value);
            }
        }
    }
    if (values.empty())
        refuse("no unit lacks its view range or camouflage, so there are no figures to fit");
    return values;
}

class Fitter {
public:
    Fitter(const std::vector<Loaded>& recordings, std::vector<FittedValue> values, const RunOptions& options)
        : m_options(options)
    {
        m_result.values = std::move(values);
        for (const Loaded& recording : recordings) {
            advance(0.1 / static_cast<double>(recordings.size()));
            m_matches.emplace_back(recording, m_result.values, options.threads);
            count(Execution(inspected(recording), {options.threads}), &m_result.before, &m_result.heldOutBefore);
        }
    }

    Fitting run()
    {
        Guess guess;
        for (const FittedValue& value : m_result.values)
            guess.emplace_back(value.space.usual);
        descend(guess, false, 0.45);
        for (const FittedMatch& match : m_matches)
            count(match.executeWith(guess), nullptr, &m_result.heldOutAfter);
        descend(guess, true, 0.15);
        for (std::size_t index = 0; index < guess.size(); ++index) {
            advance(0.28 / static_cast<double>(guess.size()));
            widen(index, guess);
        }
        for (std::size_t index = 0; index < guess.size(); ++index)
            guess[index] = m_result.values[index].isBounded() ? guess[index] : std::nullopt;
        for (const FittedMatch& match : m_matches)
            count(match.executeWith(guess), &m_result.after, nullptr);
        m_result.rules = m_matches.front().rulesWith(guess);
        return std::move(m_result);
    }

private:
    void advance(double share) { report(m_options.progress, m_done += share); }

    void count(const Execution& execution, Agreement* all, Agreement* heldOut) const
    {
        const Audit findings = audit(execution, {m_options.threads}, Causes::Skip);
        if (all != nullptr)
            all->add(findings.agreementAmong());
        if (heldOut != nullptr)
            heldOut->add(findings.agreementAmong([&](const Finding& finding) {
                return isHeldOut(finding.target, finding.tick, execution.match().clock());
            }));
    }

    FoundNumber search(std::size_t index, Guess guess, bool withHeldOut, double stride)
    {
        return searchNumber(m_result.values[index].space, *guess[index], stride, [&](double value) {
            guess[index] = value;
            double misfit = 0;
            for (FittedMatch& match : m_matches) {
                advance(0);
                misfit += match.misfitOf(guess, withHeldOut);
            }
            return misfit;
        });
    }

    /// One value at a time, round after round, for as long as that helps.
    void descend(Guess& guess, bool withHeldOut, double share)
    {
        constexpr int kMostRounds = 12;
        const double until = m_done + share;
        double before = kInfinity;
        for (int round = 0; round < kMostRounds; ++round) {
            for (std::size_t index = 0; index < guess.size(); ++index) {
                advance((until - m_done) / 3 / static_cast<double>(guess.size()));
                FittedValue& value = m_result.values[index];
                static_cast<FoundNumber&>(value) = search(index, guess, withHeldOut,
                    round == 0 && !withHeldOut ? value.space.scale / 3 : 4 * value.space.step);
                guess[index] = value.value;
            }
            if (const double misfit = m_result.values.back().misfit;
                std::exchange(before, misfit) < misfit + kTolerance)
                break;
        }
        m_done = until;
    }

    /// One value can make up for another, so a range that held only at the others' fitted values would be too narrow.
    /// A figure's range holds whatever the other figures are; a rule's is also tried at each end of each other's.
    void widen(std::size_t index, const Guess& guess)
    {
        FittedValue& value = m_result.values[index];
        std::vector<Guess> others;
        if (!value.unit.empty())
            others.emplace_back(guess.size())[index] = guess[index];
        for (std::size_t other = 0; other < guess.size() && value.unit.empty(); ++other) {
            const FoundNumber range
                = other == index ? FoundNumber{} : search(other, guess, true, 4 * m_result.values[other].space.step);
            for (const auto& end : {range.low, range.high}) {
                if (end && end != guess[other])
                    others.emplace_back(guess)[other] = end;
            }
        }
        for (const Guess& other : others) {
            const FoundNumber range = search(index, other, true, 4 * value.space.step);
            value.low = range.low && value.low ? std::min(range.low, value.low) : std::nullopt;
            value.high = range.high && value.high ? std::max(range.high, value.high) : std::nullopt;
        }
    }

    const RunOptions& m_options;
    Fitting m_result;
    std::deque<FittedMatch> m_matches;
    double m_done = 0;
};

} // namespace

Fitting fitToClaims(const std::vector<Source>& sources, const std::vector<std::string>& keys, const RunOptions& options)
{
    if (sources.size() > limits::kFittedMatches)
        refuse("a fit holds all of its matches in memory, and takes at most {}; these are {}", limits::kFittedMatches,
            sources.size());
    std::vector<Loaded> recordings;
    for (const Source& source : sources) {
        report(options.progress, 0);
        if (Loaded loaded = load(source); !loaded.match->claims.empty())
            recordings.push_back(std::move(loaded));
    }
    if (recordings.empty())
        refuse("no recording holds a claim, so there is nothing to fit to");
    return Fitter(
        recordings, keys.empty() ? figuresToFit(recordings) : rulesToFit(keys, *recordings.front().rules), options)
        .run();
}

} // namespace sightline
