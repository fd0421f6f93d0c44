#include "core/tools/compare/comparison.h"
#include "core/tools/compare/usage.h"
#include "core/tools/edits/match_edit.h"
#include "core/tools/explain/explain.h"

namespace sightline {
namespace {

/// Each costs a run of the match. The other edits are tried as one.
constexpr std::size_t kMostEditsTried = 12;
constexpr std::string_view kOtherEdits = "other edits";

std::size_t reversedChecks(const Execution& a, const Execution& changed, Affects affected)
{
    std::size_t reversed = 0;
    for (UnitIndex observer = 0; observer < a.context().unitCount(); ++observer) {
        for (UnitIndex target = 0; target < a.context().unitCount(); ++target) {
            const auto own = a.timeline().allChecks(observer, target, 0, a.match().end);
            // In a crowd, the checks before a pair's first listed one all failed.
            if (!overlap(affected, Affects::LaterTicks))
                reversed += std::ranges::count_if(
                    changed.timeline().checks(observer, target), [&](const Timed<Outcome>& check) {
                        return check.value == Outcome::Passed && (own.empty() || check.tick < own.front().tick);
                    });
            for (const auto& [tick, outcome] : own) {
                const auto standing = changed.timeline().standing(observer, target, tick);
                const int other = standing ? rankOf(standing->value) : 0;
                reversed += std::abs(rankOf(outcome) - other) == rankOf(Outcome::Passed) ? 1 : 0;
            }
        }
    }
    return reversed;
}

/// What is tried alone: a rule key, an edit, or all the edits that are left.
struct Suspect {
    std::string key;
    RuleEffect* rule = nullptr;
    std::vector<MatchEdit> edits = {};
};

class Attributor {
public:
    Attributor(const Execution& a, const Execution& b, const RunOptions& options)
        : m_a(a)
        , m_b(b)
        , m_options(options)
        , m_edits(editsBetween(a.match(), b.match()))
        , m_result{differencesOf(a, b), {}, {}, warningsOf(a.context(), b.context())}
    {
    }

    Comparison run()
    {
        suspectRules();
        suspectEdits();
        for (const Suspect& suspect : m_suspects)
            tryAlone(suspect);
        for (Difference& difference : m_result.differences)
            difference.combination = difference.because.empty();
        if (std::ranges::any_of(m_result.differences, &Difference::combination)) {
            for (const Suspect& suspect : m_suspects)
                tryWithout(suspect);
        }
        for (Difference& difference : m_result.differences) {
            // Each can be spared, for others do its work; none does it alone.
            if (difference.because.empty())
                std::ranges::transform(m_suspects, std::back_inserter(difference.because), &Suspect::key);
            nameOtherEdits(difference);
            count(difference);
        }
        return std::move(m_result);
    }

private:
    void suspectRules()
    {
        std::vector<std::string> keys;
        for (const RuleChange& change : changesBetween(m_a.rules(), m_b.rules())) {
            m_result.rules.push_back({change});
            keys.push_back(change.key);
        }
        if (keys.empty())
            return;
        const auto underA = runsOf(keys, m_a, m_b.rules(), stageOf(m_options.progress, 0, 0.1));
        std::vector<std::string> idle;
        std::ranges::copy_if(
            keys, std::back_inserter(idle), [&](const std::string& key) { return underA[&key - keys.data()] == 0; });
        const auto underB = runsOf(idle, m_b, m_a.rules(), stageOf(m_options.progress, 0.1, 0.2));
        for (std::size_t index = 0, next = 0; index < keys.size(); ++index) {
            m_result.rules[index].ran = underA[index] > 0 ? underA[index] : underB[next++];
            if (m_result.rules[index].ran > 0)
                m_suspects.push_back({keys[index], &m_result.rules[index]});
        }
    }

    /// The edits of its two units, and of the objects on the rays of the check that shows it.
    std::vector<std::string> bearingOn(const Difference& difference, std::span<const MatchEdit> edits) const
    {
        const Question question = questionOf(difference, m_a, m_b);
        std::set<std::string> objects;
        for (const Execution* side : {&m_a, &m_b}) {
            const auto examination = question.observer == kNoUnit
                ? std::nullopt
                : examineAt(*side, side->momentAt(question.tick), question.observer, question.target);
            if (examination)
                objects.insert(examination->objects.begin(), examination->objects.end());
        }
        std::vector<std::string> keys;
        for (const auto& [key, words, setting, ofGround] : edits) {
            const bool ofTarget = setting && setting->unit == question.target && setting->field != "viewRange";
            const bool ofObserver
                = setting && setting->unit == question.observer && !setting->field.starts_with("camo");
            if (ofGround || ofTarget || ofObserver || objects.contains(key))
                keys.push_back(key);
        }
        return keys;
    }

    void suspectEdits()
    {
        for (const MatchEdit& edit : m_edits)
            m_result.edits[edit.key].words = edit.words;
        const bool tooMany = m_edits.size() > kMostEditsTried;
        std::map<std::string, Tick> borne;
        for (const Difference& difference : tooMany ? std::span(m_result.differences) : std::span<Difference>{}) {
            report(m_options.progress, m_done);
            for (const std::string& key : bearingOn(difference, m_edits))
                borne[key] += difference.length();
        }
        std::ranges::stable_sort(m_edits, std::greater{}, [&](const MatchEdit& edit) { return borne[edit.key]; });
        auto edit = m_edits.begin();
        for (std::size_t tried = 0;
            edit != m_edits.end() && tried < kMostEditsTried && (!tooMany || borne[edit->key] > 0); ++tried, ++edit)
            m_suspects.push_back({edit->key, nullptr, {*edit}});
        if (edit != m_edits.end())
            m_suspects.push_back({std::string(kOtherEdits), nullptr, {edit, m_edits.end()}});
    }

    Execution execute(MatchContext context, const Execution& similar)
    {
        const double share = 0.4 / static_cast<double>(m_suspects.size());
        m_done += share;
        return Execution(std::move(context),
            {m_options.threads, stageOf(m_options.progress, m_done - share, m_done), Purpose::Listing}, &similar);
    }

    /// Nothing where the key cannot change alone, as when a formula needs another that changes too.
    std::optional<Execution> executeWith(const Execution& base, const std::string& key, const std::string& value)
    {
        Rules rules = alignedWith(base.rules(), (&base == &m_a ? m_b : m_a).rules());
        try {
            rules = withValue(rules, key, value);
            compile(rules.studio);
        } catch (const InputError&) {
            return std::nullopt;
        }
        return execute(contextUnder(base.context(), rules), base);
    }

    Execution executeWith(std::span<const MatchEdit> edits, const Execution& ruledAs)
    {
        return execute(contextUnder(withEdits(m_a.context(), m_b.match(), edits), ruledAs.rules()), m_a);
    }

    void tryAlone(const Suspect& suspect)
    {
        std::optional<Execution> own;
        if (m_suspects.size() > 1) {
            own = suspect.rule != nullptr ? executeWith(m_a, suspect.key, suspect.rule->change.to)
                                          : executeWith(suspect.edits, m_a);
            if (!own)
                return;
        }
        const Execution& changed = own ? *own : m_b;
        if (suspect.rule != nullptr)
            suspect.rule->decided = reversedChecks(m_a, changed, suspect.rule->change.affects);
        const Signals signals = signalsOf(changed, m_a);
        for (Difference& difference : m_result.differences) {
            if (2 * ticksLikeB(signals, difference) > difference.length())
                difference.because.push_back(suspect.key);
        }
    }

    void tryWithout(const Suspect& suspect)
    {
        std::vector<MatchEdit> others;
        for (const Suspect& other : m_suspects) {
            if (&other != &suspect)
                others.insert(others.end(), other.edits.begin(), other.edits.end());
        }
        const auto without = suspect.rule != nullptr ? executeWith(m_b, suspect.key, suspect.rule->change.from)
                                                     : executeWith(others, m_b);
        if (!without)
            return;
        const Signals signals = signalsOf(*without, m_a);
        for (Difference& difference : m_result.differences) {
            if (difference.combination && ticksLikeB(signals, difference) < difference.length())
                difference.because.push_back(suspect.key);
        }
    }

    void nameOtherEdits(Difference& difference) const
    {
        std::vector<std::string>& because = difference.because;
        if (because.empty() || because.back() != kOtherEdits)
            return;
        if (const std::vector<std::string> keys = bearingOn(difference, m_suspects.back().edits); !keys.empty()) {
            because.pop_back();
            because.insert(because.end(), keys.begin(), keys.end());
        }
    }

    void count(const Difference& difference)
    {
        for (RuleEffect& effect : m_result.rules)
            effect.differences += std::ranges::count(difference.because, effect.change.key);
        const std::int64_t milliseconds = std::llround(1000 * m_a.match().clock().seconds(difference.length()));
        for (const std::string& key : difference.because) {
            const auto effect = m_result.edits.find(key);
            if (effect == m_result.edits.end())
                continue;
            ++effect->second.differences;
            if (difference.subject.aspect == Aspect::Visibility)
                effect->second.milliseconds[m_a.match().units[difference.subject.target].unitClass]
                    += difference.onlyInB ? milliseconds : -milliseconds;
        }
    }

    const Execution& m_a;
    const Execution& m_b;
    const RunOptions& m_options;
    std::vector<MatchEdit> m_edits;
    Comparison m_result;
    std::vector<Suspect> m_suspects;
    double m_done = 0.2;
};

} // namespace

Comparison compare(const Execution& a, const Execution& b, const RunOptions& options)
{
    return Attributor(a, b, options).run();
}

} // namespace sightline
