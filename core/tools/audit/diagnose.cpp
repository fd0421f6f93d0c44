#include "core/tools/audit/diagnose.h"

#include "core/data/rules/rule_file.h"
#include "core/tools/audit/matching.h"
#include "core/tools/audit/server_terms.h"
#include "core/tools/explain/explain.h"
#include "core/tools/explain/what_if.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

/// The keys with the most votes, the most first.
template <class Key>
std::vector<Key> mostVoted(const std::map<Key, int>& votes, std::size_t count)
{
    std::vector<Key> keys;
    keys.reserve(votes.size());
    for (const auto& [key, number] : votes)
        keys.push_back(key);
    std::ranges::stable_sort(keys, std::greater{}, [&](const Key& key) { return votes.at(key); });
    keys.resize(std::min(count, keys.size()));
    return keys;
}

class Diagnoser {
public:
    Diagnoser(const Execution& audited, const Audit& findings, const RunOptions& options)
        : m_audited(audited)
        , m_context(audited.context())
        , m_match(audited.match())
        , m_options(options)
        , m_score(scoreOf(audited))
    {
        for (const std::vector<Finding>* list : {&findings.claims, &findings.unclaimed}) {
            for (const Finding& finding : *list) {
                if (finding.status != ClaimStatus::Agrees && finding.status != ClaimStatus::Unknown)
                    m_suspects.push_back(&finding);
            }
        }
    }

    std::vector<Diagnosis> run(const Execution& scheduled)
    {
        tryRecordedTerm();
        if (!m_suspects.empty()) {
            tryCamouflage();
            tryPresets();
            tryClock(scheduled);
            tryOccluders();
        }
        std::ranges::stable_sort(m_found, std::greater{}, [](const Diagnosis& found) {
            return static_cast<double>(found.fixes) - static_cast<double>(found.breaks);
        });
        return m_found;
    }

private:
    Score scoreWith(const MatchContext& context)
    {
        constexpr double kUsualRuns = 30;
        const double done = std::min(0.99, ++m_runs / kUsualRuns);
        return scoreOf(Execution(context, {m_options.threads, stageOf(m_options.progress, done, done)}));
    }

    MatchContext contextWith(const std::function<void(Match&)>& change, bool sameMap = true) const
    {
        auto match = std::make_shared<Match>(m_match);
        change(*match);
        return {match, m_context.rules, sameMap ? m_context.world : nullptr};
    }

    void tally(Diagnosis& diagnosis, const Score& score) const
    {
        for (std::size_t index = 0; index < score.exact.size(); ++index) {
            diagnosis.fixes += score.exact[index] && !m_score.exact[index] ? 1 : 0;
            diagnosis.breaks += !score.exact[index] && m_score.exact[index] ? 1 : 0;
        }
        (score.surplus < m_score.surplus ? diagnosis.fixes : diagnosis.breaks)
            += std::max(score.surplus, m_score.surplus) - std::min(score.surplus, m_score.surplus);
    }

    /// Any change shuffles a few close calls, so one that breaks half as many as it fixes explains nothing.
    void consider(Diagnosis diagnosis, const MatchContext& context)
    {
        tally(diagnosis, scoreWith(context));
        if (diagnosis.fixes > 2 * diagnosis.breaks)
            m_found.push_back(std::move(diagnosis));
    }

    void tryPresets()
    {
        for (const std::string& name : presetNames()) {
            if (name == m_context.rules->name)
                continue;
            auto rules = std::make_shared<Rules>(loadRules(name));
            if (rules->isAssumed("sight.model"))
                continue; // It is an example to start from, and no game's rules.
            rules->spotting.schedule = m_context.rules->spotting.schedule;
            rules->world = m_context.rules->world;
            try {
                consider({DiagnosisKind::Rules, name, 0, 0, fmt::format("The server ran the rules {}.", name)},
                    MatchContext(m_context.match, rules, m_context.world));
            } catch (const InputError&) {
                continue; // They cannot run on this match, so neither did the server.
            }
        }
    }

    /// Each claimed change votes for its distance from each like change of ours nearby.
    std::map<Tick, int> clockVotes(const Execution& scheduled) const
    {
        const Tick reach = m_match.clock().ticks(15);
        const std::vector<Transition> transitions = transitionsOf(scheduled);
        std::map<Tick, int> votes;
        for (const Finding* finding : m_suspects) {
            if (!finding->claim)
                continue;
            const Claim& claim = m_match.claims[*finding->claim];
            const auto vote = [&](Tick ours, bool spotted) {
                if (spotted == claim.spotted && ours != claim.tick && std::abs(ours - claim.tick) <= reach)
                    ++votes[claim.tick - ours];
            };
            for (const Transition& ours : claim.means == ClaimKind::Team
                    ? between(transitions, claim.tick - reach, claim.tick + reach)
                    : std::span<const Transition>{}) {
                if (ours.team == finding->team && ours.target == claim.target)
                    vote(ours.tick, ours.spotted);
            }
            bool passed = false;
            for (const auto& check : claim.means == ClaimKind::Check
                    ? scheduled.timeline().checks(claim.observer, claim.target)
                    : std::span<const Timed<Outcome>>{}) {
                if (std::exchange(passed, check.value == Outcome::Passed) != passed)
                    vote(check.tick, passed);
            }
        }
        // A server that records every check makes its first on the tick on which ours is made.
        const auto first = std::ranges::find(m_match.claims, ClaimKind::Check, &Claim::means);
        if (m_match.info.allChecks && first != m_match.claims.end()
            && !scheduled.timeline().checks(first->observer, first->target).empty())
            votes[first->tick - scheduled.timeline().checks(first->observer, first->target).front().tick]
                += static_cast<int>(m_suspects.size());
        votes.erase(0);
        return votes;
    }

    void tryClock(const Execution& scheduled)
    {
        const std::size_t before = m_found.size();
        for (const Tick late : mostVoted(clockVotes(scheduled), 3)) {
            if (m_found.size() > before && m_found.back().breaks == 0 && m_found.back().fixes >= m_suspects.size())
                break;
            const double seconds = m_match.clock().seconds(late);
            const std::string summary = fmt::format("The server's claims are stamped {} ({}) too {}.",
                counted(std::abs(late), "tick"), secondsText(std::abs(seconds)), late > 0 ? "late" : "early");
            consider({DiagnosisKind::Clock, seconds, 0, 0, summary}, contextWith([&](Match& match) {
                for (Claim& claim : match.claims)
                    claim.tick = std::max(0, claim.tick - late);
            }));
        }
    }

    /// Wherever the server saw more than we did, each object whose absence alone would let a check pass gets a vote.
    std::map<std::string, int> occluderVotes() const
    {
        constexpr std::size_t kMostAsked = 150;
        std::map<std::string, int> votes;
        for (std::size_t index = 0; index < m_suspects.size(); index += m_suspects.size() / kMostAsked + 1) {
            const Finding& finding = *m_suspects[index];
            if (!finding.question || finding.spotted != finding.claim.has_value())
                continue;
            const Snapshot snapshot
                = m_audited.snapshotAt(finding.claim ? std::min(finding.tick, m_match.end) : finding.question->tick);
            for (const UnitIndex observer : finding.team != kNoTeam
                    ? snapshot.teams->lookersFor(finding.team, finding.target)
                    : std::vector{finding.question->observer}) {
                const auto check = examineAt(m_audited, snapshot, observer, finding.target);
                if (!check || check->outcome == Outcome::Passed)
                    continue;
                Trial trial(m_audited.sightOf(snapshot.stats(m_context, observer)), m_context, snapshot, observer,
                    finding.target, m_audited.timeline().turnAt(observer, finding.target, snapshot.tick));
                for (const std::string& id : check->objects) {
                    trial.without = id;
                    if (trial.outcome() == Outcome::Passed)
                        ++votes[id];
                }
            }
        }
        return votes;
    }

    void tryOccluders()
    {
        for (const std::string& id : mostVoted(occluderVotes(), 4)) {
            const auto remove = [&](Match& match) {
                std::erase_if(match.map.solids, [&](const Solid& solid) { return solid.id == id; });
                std::erase_if(match.map.foliage, [&](const Foliage& foliage) { return foliage.id == id; });
            };
            consider({DiagnosisKind::Occluder, id, 0, 0, fmt::format("The server's map did not have {}.", id)},
                contextWith(remove, false));
        }
    }

    void tryRecordedTerm()
    {
        const std::vector<TermDifference> differences = termDifferences(m_audited);
        if (differences.empty())
            return;
        const TermDifference& first = differences.front();
        const Claim& claim = m_match.claims[first.claim];
        const UnitIndex unit = first.name == "viewRange" ? claim.observer : claim.target;
        Diagnosis diagnosis{DiagnosisKind::Term, first.name, 0, 0,
            fmt::format(
                "The first recorded term that differs is {} of {}, at {}: the server has {:.4g} and we have {:.4g}.",
                first.name, m_context.label(unit), m_match.clock().format(claim.tick), first.theirs, first.ours),
            unit};
        if (first.name == "base") {
            tally(diagnosis, scoreWith(contextWith([&](Match& match) { match.units[unit].camo = first.theirs; })));
        } else if (first.name == "viewRange" && first.ours > 0) {
            tally(diagnosis, scoreWith(contextWith([&](Match& match) {
                *match.units[unit].viewRange *= first.theirs / first.ours;
            })));
        } else {
            // The other terms are results, which cannot be fed back in. It accounts for the claims in which it differs
            // first.
            diagnosis.fixes = std::ranges::count_if(differences,
                [&](const TermDifference& other) { return other.name == first.name && !m_score.exact[other.claim]; });
        }
        m_found.push_back(std::move(diagnosis));
    }

    /// With no terms recorded, disputes that are nearly all over one target point to its camouflage.
    void tryCamouflage()
    {
        std::map<UnitIndex, int> votes;
        for (const Finding* finding : m_suspects)
            ++votes[finding->target];
        const UnitIndex unit = mostVoted(votes, 1).front();
        const bool named = !m_found.empty() && m_found.front().unit == unit;
        if (named || unit == kNoUnit || votes[unit] < 2 || votes[unit] < 0.8 * static_cast<double>(m_suspects.size())
            || !m_match.units[unit].camo)
            return;
        // Its allies do not affect who sees it, so the search leaves them out.
        const auto alone = std::make_shared<Match>(m_match);
        std::erase_if(alone->claims, [&](const Claim& claim) { return claim.target != unit; });
        alone->info.allClaims = false;
        const Teams& teams = *m_context.declaredTeams();
        for (const UnitIndex ally : teams.members[teams.ofUnit[unit]]) {
            if (ally != unit && m_context.rules->world.wakeRadius == 0
                && !m_audited.timeline().areEverEnemies(ally, unit) && m_context.program().senses.empty()
                && m_context.program().modifiers.empty())
                alone->tracks[ally].samples.clear();
        }
        std::map<int, int> exactAt;
        const auto measure = [&](int percent) {
            alone->units[unit].camo = percent / 100.0;
            if (percent >= 0 && !exactAt.contains(percent))
                exactAt[percent] = static_cast<int>(
                    std::ranges::count(scoreWith(MatchContext(alone, m_context.rules, m_context.world)).exact, true));
        };
        for (int percent = 0; percent <= 70; percent += 5)
            measure(percent);
        for (const int coarse : mostVoted(exactAt, 2)) {
            for (int percent = coarse - 4; percent <= coarse + 4; ++percent)
                measure(percent);
        }
        const double camo = mostVoted(exactAt, 1).front() / 100.0;
        const std::string summary
            = fmt::format("The server's base camouflage for {} is about {}, where the recording has {}.",
                m_context.label(unit), fractionText(camo), fractionText(*m_match.units[unit].camo));
        consider({DiagnosisKind::Term, "base", 0, 0, summary, unit},
            contextWith([&](Match& match) { match.units[unit].camo = camo; }));
    }

    const Execution& m_audited;
    const MatchContext& m_context;
    const Match& m_match;
    const RunOptions& m_options;
    Score m_score;
    std::vector<const Finding*> m_suspects;
    std::vector<Diagnosis> m_found;
    int m_runs = 0;
};

} // namespace

std::vector<Diagnosis> diagnose(
    const Execution& audited, const Execution& scheduled, const Audit& findings, const RunOptions& options)
{
    return Diagnoser(audited, findings, options).run(scheduled);
}

} // namespace sightline
