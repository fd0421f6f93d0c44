#include "core/tools/compare/comparison.h"

#include "core/data/rules/rule_file.h"
#include "core/tools/compare/usage.h"
#include "core/tools/shots/shot_report.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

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

class Attributor {
public:
    Attributor(const Execution& a, const Execution& b, const RunOptions& options)
        : m_a(a)
        , m_b(b)
        , m_options(options)
        , m_result{differencesOf(a, b), {}}
    {
    }

    Comparison run()
    {
        countRuns();
        for (RuleEffect* effect : m_live)
            tryAlone(*effect);
        for (Difference& difference : m_result.differences)
            difference.combination = difference.because.empty();
        if (std::ranges::any_of(m_result.differences, &Difference::combination)) {
            for (const RuleEffect* effect : m_live)
                tryWithout(effect->change);
        }
        for (Difference& difference : m_result.differences) {
            // Each key can be spared, for others do its work; none does it alone.
            for (bool none = difference.because.empty(); const RuleEffect* effect : m_live) {
                if (none)
                    difference.because.push_back(effect->change.key);
            }
            for (RuleEffect* effect : m_live)
                effect->differences += std::ranges::count(difference.because, effect->change.key);
        }
        return std::move(m_result);
    }

private:
    void countRuns()
    {
        std::vector<std::string> keys;
        for (const RuleChange& change : changesBetween(m_a.rules(), m_b.rules())) {
            m_result.rules.push_back({change});
            keys.push_back(change.key);
        }
        const auto underA = runsOf(keys, m_a, m_b.rules(), stageOf(m_options.progress, 0, 0.1));
        const auto underB = runsOf(keys, m_b, m_a.rules(), stageOf(m_options.progress, 0.1, 0.2));
        for (std::size_t index = 0; index < keys.size(); ++index) {
            m_result.rules[index].ran = std::max(underA[index], underB[index]);
            if (m_result.rules[index].ran > 0)
                m_live.push_back(&m_result.rules[index]);
        }
    }

    /// Nothing where the key cannot change alone, as when a formula needs another that changes too.
    std::optional<Execution> executeWith(const Execution& base, const std::string& key, const std::string& value)
    {
        const double share = 0.4 / static_cast<double>(m_live.size());
        m_done += share;
        Rules rules = alignedWith(base.rules(), (&base == &m_a ? m_b : m_a).rules());
        try {
            rules = withValue(rules, key, value);
            compile(rules.studio);
        } catch (const InputError&) {
            return std::nullopt;
        }
        return std::optional<Execution>(std::in_place, contextUnder(base.context(), rules),
            RunOptions{m_options.threads, stageOf(m_options.progress, m_done - share, m_done)}, &base);
    }

    void tryAlone(RuleEffect& effect)
    {
        const auto own = m_live.size() == 1 ? std::nullopt : executeWith(m_a, effect.change.key, effect.change.to);
        if (m_live.size() > 1 && !own)
            return;
        const Execution& changed = own ? *own : m_b;
        effect.decided = reversedChecks(m_a, changed, effect.change.affects);
        const Signals signals = signalsOf(changed, m_a);
        for (Difference& difference : m_result.differences) {
            if (2 * ticksLikeB(signals, difference) > difference.length())
                difference.because.push_back(effect.change.key);
        }
    }

    void tryWithout(const RuleChange& change)
    {
        const auto without = executeWith(m_b, change.key, change.from);
        if (!without)
            return;
        const Signals signals = signalsOf(*without, m_a);
        for (Difference& difference : m_result.differences) {
            if (difference.combination && ticksLikeB(signals, difference) < difference.length())
                difference.because.push_back(change.key);
        }
    }

    const Execution& m_a;
    const Execution& m_b;
    const RunOptions& m_options;
    Comparison m_result;
    std::vector<RuleEffect*> m_live;
    double m_done = 0.2;
};

std::string subjectWords(const Subject& subject, const MatchContext& context)
{
    const std::string& target = context.label(subject.target);
    switch (subject.aspect) {
    case Aspect::Indicator: return fmt::format("the indicator of {} is lit", target);
    case Aspect::Contact: return fmt::format("{} has a contact on {}", teamWords(context, subject.team), target);
    case Aspect::Alert:
        return fmt::format("{} has reached {} over {}", context.label(subject.observer), nameOf(subject.state), target);
    case Aspect::Meter:
        return fmt::format(
            "the meter of {} over {} reads otherwise, in the same state,", context.label(subject.observer), target);
    default: return fmt::format("{} sees {}", teamWords(context, subject.team), target);
    }
}

const Event* latestEvent(const Execution& execution, const Subject& subject, Tick tick, const auto& wanted)
{
    const auto events = between(execution.timeline().events(), 0, tick);
    const auto found = std::find_if(events.rbegin(), events.rend(), [&](const Event& event) {
        return event.unit == subject.target && (subject.team == kNoTeam || event.team == subject.team)
            && event.changesVisibility() && event.other != kNoUnit && wanted(event);
    });
    return found == events.rend() ? nullptr : &*found;
}

} // namespace

Rules Against::appliedTo(const Rules& a) const
{
    Rules b = rules.empty() ? a : loadRules(rules);
    for (const std::string& setting : settings)
        applySetting(b, setting, "--set-b");
    return b;
}

MatchContext contextUnder(const MatchContext& context, Rules rules)
{
    rules.spotting.schedule = ScheduleSource::Rules;
    std::shared_ptr<Match> refilled;
    for (UnitIndex index = 0; index < context.unitCount(); ++index) {
        const Unit& unit = context.match->units[index];
        const auto refill = [&](std::optional<double> Unit::* figure, const char* name, double ClassRules::* typical) {
            const double now = rules.classes[unit.unitClass].*typical;
            if (!unit.assumes(name) || unit.*figure != context.rules->classes[unit.unitClass].*typical
                || unit.*figure == now)
                return;
            refilled = refilled ? refilled : std::make_shared<Match>(*context.match);
            refilled->units[index].*figure = now;
        };
        refill(&Unit::viewRange, "viewRange", &ClassRules::typicalViewRange);
        refill(&Unit::camo, "camo", &ClassRules::typicalCamo);
    }
    return {refilled ? refilled : context.match, std::make_shared<Rules>(std::move(rules)), context.world};
}

std::vector<Difference> differencesOf(const Execution& a, const Execution& b)
{
    std::vector<Difference> differences
        = differencesBetween(signalsOf(a, a), signalsOf(b, a), a.match().info.opensAt, a.match().end);
    // Whether a wreck still lingers, or what a dead guard's meter stopped at, is no difference to anybody.
    const auto deathOf = [&](UnitIndex unit, Tick from) {
        const auto history = unit == kNoUnit ? std::span<const Timed<Presence>>{} : a.timeline().presence(unit);
        const auto* then = latestOf(history, from);
        const auto death = std::ranges::find(
            history.subspan(then == nullptr ? 0 : then - history.data()), Presence::Destroyed, &Timed<Presence>::value);
        return death == history.end() ? kNever : death->tick;
    };
    for (Difference& difference : differences) {
        difference.bySmoke = std::ranges::any_of(
            between((difference.onlyInB ? a : b).timeline().events(), difference.from, difference.from),
            [&](const Event& event) {
                return event.bySmoke && event.unit == difference.subject.target
                    && event.team == difference.subject.team;
            });
        if (!difference.subject.isShot())
            difference.until = std::min({difference.until, deathOf(difference.subject.target, difference.from),
                deathOf(difference.subject.observer, difference.from)});
    }
    std::erase_if(differences, [](const Difference& difference) { return difference.length() <= 0; });
    // The indicator follows every difference in visibility, and is news only where its own rules differ.
    const auto ofIndicator = [](const RuleChange& change) { return change.affects == Affects::Indicator; };
    if (std::ranges::none_of(changesBetween(a.rules(), b.rules()), ofIndicator))
        std::erase_if(
            differences, [](const Difference& difference) { return difference.subject.aspect == Aspect::Indicator; });
    return differences;
}

Comparison compare(const Execution& a, const Execution& b, const RunOptions& options)
{
    return Attributor(a, b, options).run();
}

Question questionOf(const Difference& difference, const Execution& a, const Execution& b)
{
    const Subject& subject = difference.subject;
    const Execution& seeing = difference.onlyInB ? b : a;
    if (subject.isShot()) {
        const UnitIndex meant = findShot(seeing.timeline(), {difference.from, subject.observer})->target;
        return meant == kNoUnit || a.teamsAt(difference.from).allied(meant, subject.observer)
            ? Question{difference.from, kNoUnit, subject.observer}
            : Question{difference.from, subject.observer, meant};
    }
    if (subject.observer != kNoUnit)
        return {difference.from, subject.observer, subject.target};
    const EventKind begins = subject.aspect == Aspect::Contact ? EventKind::Contact : EventKind::Spotted;
    const Event* spot
        = latestEvent(seeing, subject, difference.from, [&](const Event& event) { return event.kind == begins; });
    if (spot == nullptr)
        return {difference.from, subject.observer, subject.target};
    const Event* lost = latestEvent(difference.onlyInB ? a : b, subject, difference.from,
        [](const Event& event) { return event.kind == EventKind::Lingering || event.bySmoke; });
    if (spot->tick == difference.from || lost == nullptr || subject.team == kNoTeam)
        return {difference.from, spot->other, subject.target};
    // One side lost the target first. The other's next passing check is where they part, if it has one.
    Question parting{difference.from, lost->other, subject.target};
    for (const UnitIndex member : a.teamsAt(difference.from).lookersFor(subject.team, subject.target)) {
        if (const Tick tick = seeing.timeline().firstPass(member, subject.target, lost->tick, parting.tick);
            tick != kNever)
            parting = {tick, member, subject.target};
    }
    return parting;
}

std::string differenceWords(const Difference& difference, const MatchContext& context)
{
    const Subject& subject = difference.subject;

    std::string cause;
    if (!difference.because.empty())
        cause = difference.combination ? fmt::format(": {} together", listed(difference.because))
                                       : ": " + listed(difference.because, "or");
    if (difference.bySmoke)
        cause = fmt::format(": smoke cuts the linger short only under {}, where it is all that hides the target{}",
            difference.onlyInB ? 'A' : 'B',
            difference.because.empty() ? "" : fmt::format(" (an effect of {})", listed(difference.because)));
    if (subject.aspect == Aspect::Landing)
        return fmt::format("Under B, the shell of {} lands elsewhere{}", context.label(subject.observer), cause);
    if (subject.isShot())
        return fmt::format("Only under {}, {} {}{}", difference.onlyInB ? 'B' : 'A', context.label(subject.observer),
            subject.aspect == Aspect::Shot ? "fires" : "hits " + context.label(subject.target), cause);
    return fmt::format("Only under {}, {} for {}{}", difference.onlyInB ? 'B' : 'A', subjectWords(subject, context),
        secondsText(context.clock().seconds(difference.length())), cause);
}

} // namespace sightline
