#include "core/tools/audit/diagnose.h"

#include "core/data/rules/diff.h"
#include "core/data/rules/rule_file.h"
#include "core/engine/system_list.h"
#include "core/tools/audit/cause_tester.h"
#include "core/tools/audit/clock_offsets.h"
#include "core/tools/audit/leads.h"
#include "core/tools/audit/missing_obstacle.h"
#include "core/tools/audit/server_terms.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

class Diagnoser {
public:
    Diagnoser(const Execution& audited, const Audit& findings, const RunOptions& options)
        : m_audited(audited)
        , m_match(audited.match())
        , m_findings(findings)
        , m_tester(audited, findings, options)
        , m_evidence(m_tester.evidence())
    {
    }

    /// The cheap and the simple come first, so that a clear case ends early.
    Ranking run(const Execution& scheduled)
    {
        tryRecordedTerm();
        if (m_evidence.wrong == 0)
            return rankDiagnoses(m_found, m_evidence);
        const Witnesses witnesses(m_audited, m_findings, 32);
        for (const Diagnosis& diagnosis : ignoredThings(witnesses, m_audited))
            consider(diagnosis);
        tryPresets(Freedom::None);
        tryClock(scheduled);
        for (const Lead& lead : isSettled() ? std::vector<Lead>{} : leadsFrom(witnesses, m_audited))
            follow(lead);
        if (!isSettled() && std::ranges::count(witnesses.disputed(), false, &Witness::serverSaw) > 0)
            tryObstacle();
        if (!isSettled() && (m_evidence.complete || !isExplained()))
            tryRulesOverTime();
        if (!isExplained())
            tryPresets(Freedom::OtherGame);
        return rankDiagnoses(m_found, m_evidence);
    }

private:
    /// Some cause leaves nothing wrong, over at least so many disputes.
    bool isExplained(std::size_t disputes = 0) const
    {
        return std::ranges::any_of(m_found, [&](const Diagnosis& one) {
            return one.kind != DiagnosisKind::Term && one.fixes >= m_evidence.wrong && one.breaks == 0
                && one.disputes >= disputes;
        });
    }

    bool isSettled() const { return m_evidence.complete && isExplained(10); }

    /// Where we see far too much, whatever blinds everyone fixes many claims. It gives itself away by breaking a large
    /// share of the few that were right, while it leaves much wrong.
    bool isPlausible(const Diagnosis& diagnosis) const
    {
        const auto right = static_cast<std::size_t>(std::ranges::count(m_tester.score().claims, ClaimFit::Right));
        const bool leavesMuch = 4 * (m_evidence.wrong + diagnosis.breaks) > 4 * diagnosis.fixes + m_evidence.wrong;
        return diagnosis.explainsAnything() && !(leavesMuch && 4 * diagnosis.breaks > right);
    }

    void consider(Diagnosis diagnosis)
    {
        m_tester.tally(diagnosis);
        if (isPlausible(diagnosis))
            m_found.push_back(std::move(diagnosis));
    }

    bool logsAnyOf(const std::vector<std::string_view>& variables) const
    {
        return std::ranges::any_of(m_match.units, [&](const Unit& unit) {
            return std::ranges::any_of(variables, [&](std::string_view name) { return unit.vars.contains(name); });
        });
    }

    /// Versions of one game's rules share a sight model and the first word of their names.
    void tryPresets(Freedom freedom)
    {
        const Rules& own = m_audited.rules();
        const auto gameOf = [](const std::string& name) { return name.substr(0, name.find('-')); };
        const std::string game = gameOf(isPreset(own.name) ? own.name : parentOf(own));
        for (const std::string& name : presetNames()) {
            const Rules rules = loadRules(name);
            const bool sameModel = rules.sightModel == own.sightModel;
            // One whose model is assumed is an example to start from, and no game's rules.
            if (name == own.name || rules.isAssumed("sight.model") || (m_evidence.onlySpots && !sameModel)
                || (sameModel && gameOf(name) == game) != (freedom == Freedom::None))
                continue;
            // A server that ran an engine's own sight would have logged what that reads.
            if (!sameModel && !variablesReadBy(rules).empty() && !logsAnyOf(variablesReadBy(rules)))
                continue;
            consider({DiagnosisKind::Rules, name, fmt::format("The server ran the rules {}.", name), freedom});
        }
    }

    void tryClock(const Execution& scheduled)
    {
        for (const Tick late : likelyClockOffsets(scheduled, m_findings)) {
            if (isSettled() || std::ranges::count(m_found, DiagnosisKind::Clock, &Diagnosis::kind) > 0)
                break;
            const double seconds = m_match.clock().seconds(late);
            consider({DiagnosisKind::Clock, seconds,
                fmt::format("The server's claims are stamped {} ({}) too {}.", counted(std::abs(late), "tick"),
                    secondsText(std::abs(seconds)), late > 0 ? "late" : "early"),
                Freedom::Fitted});
        }
    }

    void follow(Lead lead, double strides = 2)
    {
        Diagnosis& diagnosis = lead.diagnosis;
        if (!m_tester.mayTryMore() || isSettled())
            return;
        if (!lead.space) {
            diagnosis.summary = fmt::format("The server's rule {} is \"{}\".", diagnosis.key, diagnosis.valueText());
            return consider(diagnosis);
        }
        const FoundNumber found = searchNumber(
            *lead.space, std::get<double>(diagnosis.value), strides * lead.space->step, [&](double value) {
                diagnosis.value = value;
                return m_tester.misfitUnder(diagnosis);
            });
        diagnosis.value = found.value;
        const std::string what = diagnosis.kind == DiagnosisKind::Key
            ? "rule " + diagnosis.key
            : fmt::format("{} for {}", diagnosis.key == "camo" ? "base camouflage" : "view range",
                  m_match.units[m_match.findUnit(diagnosis.unit)].label());
        diagnosis.summary = fmt::format("The server's {} is {}{}, where we have {}.", what,
            found.low && found.high ? fmt::format("about {}", found.value) : found.rangeWords(),
            found.low && found.high && found.low != found.high ? fmt::format(" ({})", found.rangeWords()) : "",
            lead.space->usual);
        consider(diagnosis);
    }

    /// Each is tried a little either way, and those that help most are fitted.
    void tryRulesOverTime()
    {
        std::vector<Lead> leads;
        for (const Lead& lead : rulesOverTime(m_audited)) {
            Lead best = lead;
            best.misfit = kInfinity;
            for (const double side : lead.space ? std::vector{-1.0, 1.0} : std::vector{0.0}) {
                Lead probe = lead;
                if (const auto& space = lead.space) {
                    const double steps = std::max(1.0, std::round(space->scale / 6 / space->step));
                    probe.diagnosis.value
                        = std::clamp(space->usual + side * steps * space->step, space->lowest, space->highest);
                }
                const bool worthARun = m_tester.mayTryMore() && !(best.misfit < m_tester.score().misfit)
                    && (!lead.space || probe.diagnosis.value != lead.diagnosis.value);
                probe.misfit = worthARun ? m_tester.misfitUnder(probe.diagnosis) : kInfinity;
                best = probe.misfit < best.misfit ? probe : best;
            }
            if (best.misfit < m_tester.score().misfit - kTolerance)
                leads.push_back(best);
        }
        std::ranges::stable_sort(leads, {}, &Lead::misfit);
        for (const Lead& lead : std::span(leads).first(std::min<std::size_t>(3, leads.size())))
            follow(lead, lead.space ? lead.space->scale / 6 / lead.space->step : 0);
    }

    /// All places are one cause, so only the best is kept.
    void tryObstacle()
    {
        const auto worthOf
            = [](const Diagnosis& one) { return static_cast<double>(one.fixes) - static_cast<double>(one.breaks); };
        Diagnosis best;
        for (const Box& box : obstaclesAcross(m_audited, m_findings)) {
            if (!m_tester.mayTryMore() || worthOf(best) >= static_cast<double>(m_evidence.wrong))
                break;
            const std::string place = fmt::format("{:.0f}, {:.0f}", box.center.x, box.center.y);
            Diagnosis wall{DiagnosisKind::MissingOccluder, place,
                fmt::format("The server has an obstacle that our map lacks, such as one {} wide at {}, where the "
                            "disputed rays cross.",
                    metres(2 * length(box.axes[1])), place),
                Freedom::Fitted, {}, {}, box};
            m_tester.tally(wall);
            best = worthOf(wall) > worthOf(best) ? wall : best;
        }
        if (isPlausible(best))
            m_found.push_back(best);
    }

    void tryRecordedTerm()
    {
        const std::vector<TermDifference> differences = termDifferences(m_audited);
        if (differences.empty())
            return;
        const TermDifference& first = differences.front();
        const Claim& claim = m_match.claims[first.claim];
        const Unit& unit = m_match.units[first.name == "viewRange" ? claim.observer : claim.target];
        Diagnosis diagnosis{DiagnosisKind::Term, first.name,
            fmt::format(
                "The first recorded term that differs is {} of {}, at {}: the server has {:.4g} and we have {:.4g}.",
                first.name, unit.label(), m_match.clock().format(claim.tick), first.theirs, first.ours),
            Freedom::None, {}, unit.id};
        // Most terms are results, which cannot be fed back in. It accounts for the claims in which it differs first.
        diagnosis.fixes = std::ranges::count_if(differences, [&](const TermDifference& other) {
            return other.name == first.name && m_tester.score().claims[other.claim] == ClaimFit::Wrong;
        });
        m_found.push_back(std::move(diagnosis));
    }

    const Execution& m_audited;
    const Match& m_match;
    const Audit& m_findings;
    CauseTester m_tester;
    const Evidence& m_evidence;
    std::vector<Diagnosis> m_found;
};

} // namespace

Ranking diagnose(const Execution& audited, const Execution& scheduled, const Audit& findings, const RunOptions& options)
{
    return Diagnoser(audited, findings, options).run(scheduled);
}

} // namespace sightline
