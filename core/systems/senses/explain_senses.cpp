#include "core/systems/senses/explain_senses.h"

#include "core/systems/formula_words.h"
#include "core/world/words/json_values.h"
#include "core/world/words/phrases.h"

#include <fmt/ranges.h>

#include <list>

namespace sightline {

namespace {

/// "distance 30 m > a 0 m and b 9 m": what one clause has said of a value, the next does not repeat.
std::string joined(const std::vector<std::string>& clauses)
{
    std::string words = clauses.front();
    for (std::size_t index = 1; index < clauses.size(); ++index) {
        const std::size_t sign = clauses[index].find(" > ");
        const bool repeats
            = sign != std::string::npos && clauses[index - 1].starts_with(clauses[index].substr(0, sign + 3));
        words += repeats ? " and " + clauses[index].substr(sign + 3) : ", " + clauses[index];
    }
    return words;
}

/// One sense's look at the pair, with all of its working.
struct SenseReport {
    const CompiledSense& sense;
    RayTable rays;
    Sensing sensing;
    Evaluation values;
    std::optional<Timed<Outcome>> latest; ///< Of its checks, through this tick.

    SenseReport(std::size_t index, const Pairing& pair)
        : sense(pair.context.program().senses[index])
        , sensing(senseOf(sense, pair, memoryOf(index, pair), {}, &rays))
        , values(pair, sense.terms)
    {
        values.remember(memoryOf(index, pair));
        if (sensing.rays)
            values.setRays(*sensing.rays);
        if (pair.now.senseLog)
            latest = pair.now.senseLog->latest(pair.observerIndex, pair.targetIndex, index, pair.now.tick);
    }

    bool looks() { return values(sense.when.root) != 0; }
    bool is(Outcome outcome, Gives gives) const
    {
        return sense.detects && sense.gives == gives && sensing.detected == outcome;
    }
    /// Whether it is only for those who carry something that this observer does not.
    bool isLacked()
    {
        const FormulaNode* first = &sense.when.root;
        while (first->kind == FormulaNode::Kind::And)
            first = first->operands.data();
        const FormulaNode& asked = first->kind == FormulaNode::Kind::Not ? first->operands[0] : *first;
        return asked.kind == FormulaNode::Kind::Has && asked.party == Party::Observer && values(*first) == 0;
    }

    bool isDue() const { return !latest || latest->tick == values.pair().now.tick; }

    std::string rayWords() const
    {
        const Map& map = values.pair().surroundings.map;
        if (rays.list.empty() || rays.count(Clearance::Blocked) == rays.list.size())
            return rays.list.empty() ? "" : rays.blockedWords(map);
        return fmt::format("{} of {} open", rays.count(Clearance::Open), counted(rays.list.size(), "ray"));
    }

    /// Why it gives what it does.
    std::string why()
    {
        constexpr std::size_t kMostClauses = 3;
        std::vector<std::string> clauses = clausesOf(sense.when, values);
        if (looks() && sense.detects) {
            const std::vector<std::string> more = clausesOf(*sense.detects, values, rayWords());
            clauses.erase(clauses.begin(), sensing.detected == Outcome::Passed ? clauses.begin() : clauses.end());
            clauses.insert(clauses.end(), more.begin(), more.end());
            if (sensing.detected != Outcome::Passed && sensing.rays && sensing.rays->open == 0)
                clauses = {rayWords()};
        } else if (looks()) {
            clauses = {sensing.rays && sensing.rays->open == 0 ? rayWords() : rowOf(*sense.gain, values).source};
        }
        // The last conditions are the likeliest to be about this pair, and not about who has the sense.
        clauses.erase(
            clauses.begin(), clauses.end() - static_cast<std::ptrdiff_t>(std::min(clauses.size(), kMostClauses)));
        if (clauses.empty() || clauses.front().empty())
            return sensing.detected == Outcome::Passed ? "it always does" : "it never does";
        return joined(clauses);
    }

    Section section()
    {
        Section section{"Sense: " + sense.name};
        for (const Expression& term : sense.terms) {
            if (sensing.rays || (term.root.uses & kUsesRays) == 0)
                section.terms.push_back(rowOf(term, values));
        }
        section.terms.push_back(rowOf(sense.when, values));
        if (sensing.rays)
            section.terms.push_back({"open rays", fmt::format("{} of {}", sensing.rays->open, sensing.rays->cast),
                sensing.rays->open == 0 ? rayWords() : ""});
        for (const auto* formula : {&sense.detects, &sense.gain}) {
            if (*formula && looks())
                section.terms.emplace_back(rowOf(**formula, values)).total = true;
        }
        if (sense.detects)
            section.terms.push_back({sense.gives == Gives::Contact ? "contact" : "spotted",
                std::array{"no", "unknown", "yes"}[rankOf(sensing.detected)],
                isDue() ? "" : "its last check was at " + values.pair().context.clock().format(latest->tick), false,
                true});
        return section;
    }

    Json json()
    {
        Json terms = Json::object();
        for (const Expression& term : sense.terms)
            terms[term.name] = valueJson(valueOf(term.root, values));
        return {{"name", sense.name},
            {"detected", sensing.detected == Outcome::Unknown ? Json() : Json(sensing.detected == Outcome::Passed)},
            {"gives", nameOf(sense.gives)},
            {"gain", sense.gain && sensing.leastGain == sensing.mostGain ? Json(sensing.gain) : Json()},
            {"terms", terms}, {"rays", raysJson(rays, values.pair().surroundings.map)}};
    }

    void noteMissing(Explanation& explanation)
    {
        for (const Expression* formula :
            {&sense.when, sense.detects ? &*sense.detects : nullptr, sense.gain ? &*sense.gain : nullptr}) {
            if (formula != nullptr)
                noteUnknowns(*formula, values, explanation);
        }
        const std::size_t before = explanation.missing.size();
        for (auto ray = rays.list.begin(); ray != rays.list.end() && explanation.missing.size() == before; ++ray)
            explanation.noteMissing(ray->line, values.pair().surroundings.map);
    }
};

class SenseExplainer {
public:
    SenseExplainer(const Pairing& pair, Beside beside, Explanation& explanation)
        : m_pair(pair)
        , m_beside(beside)
        , m_explanation(explanation)
        , m_observer(pair.context.label(pair.observerIndex))
    {
        for (std::size_t index = 0; index < pair.context.program().senses.size(); ++index)
            m_reports.emplace_back(index, pair);
    }

    void explain(Outcome others)
    {
        addWorking();
        std::erase_if(
            m_reports, [&](const SenseReport& report) { return !serves(report.sense, m_pair.observer.stats); });
        if (m_beside == Beside::Meter)
            addGains();
        SenseReport* passing = find(Outcome::Passed, Gives::Spotted);
        const bool modelStands
            = others == Outcome::Passed && (m_explanation.due || m_explanation.stands || passing == nullptr);
        if (modelStands)
            return;
        if (passing != nullptr)
            return tellPass(*passing);
        if (find(Outcome::Unknown, Gives::Spotted) != nullptr)
            return tellUnknown(others);
        if (m_beside != Beside::Meter)
            tellFailure(others);
    }

private:
    SenseReport* find(Outcome outcome, Gives gives)
    {
        // One that is due, or that stands, is the one that counts.
        const auto merit = [&](const SenseReport& report) {
            return report.is(outcome, gives) ? 1 + (report.isDue() || report.latest->value == outcome ? 1 : 0) : 0;
        };
        const auto best = std::ranges::max_element(m_reports, {}, merit);
        return best == m_reports.end() || merit(*best) == 0 ? nullptr : &*best;
    }

    void addWorking()
    {
        Json list = Json::array();
        for (SenseReport& report : m_reports) {
            list.push_back(report.json());
            if (serves(report.sense, m_pair.observer.stats))
                m_explanation.sections.push_back(report.section());
        }
        Json fields{{"senses", list}};
        if (!m_explanation.rays.list.empty())
            fields.update({{"rays", raysJson(m_explanation.rays, m_pair.surroundings.map)},
                {"decidingRay", m_explanation.rays.deciding}});
        m_explanation.jsonFields.emplace_back([fields](const MatchContext&) { return fields; });
        const auto cast
            = std::ranges::find_if(m_reports, [](const SenseReport& report) { return !report.rays.list.empty(); });
        if (m_explanation.rays.list.empty() && cast != m_reports.end())
            m_explanation.rays = cast->rays;
    }

    void append(const std::string& words)
    {
        for (std::string* text : {&m_explanation.summary, &m_explanation.headline.sentence}) {
            if (!text->empty())
                text->insert(text->size() - 1, words);
        }
    }

    void addGains()
    {
        std::vector<std::string> gaining;
        std::vector<std::string> idle;
        for (SenseReport& report : m_reports) {
            if (report.sense.gain && report.sensing.leastGain != report.sensing.mostGain)
                report.noteMissing(m_explanation);
            else if (report.sense.gain && report.sensing.gain != 0)
                gaining.push_back(fmt::format("{} gives {:.3g}", report.sense.name, report.sensing.gain));
            else if (report.sense.gain)
                idle.push_back(fmt::format("for {}, {}", report.sense.name, report.why()));
        }
        if (m_explanation.readings.empty() && !(gaining.empty() && idle.empty()))
            append(fmt::format(" ({})", fmt::join(gaining.empty() ? idle : gaining, "; ")));
    }

    void take(SenseReport& report, Reason reason, const std::string& summary)
    {
        m_explanation.reason = nameOf(reason);
        m_explanation.summary = sentence(summary);
        m_explanation.headline = {};
        m_explanation.reading.reset();
        m_explanation.readings.clear();
        m_explanation.markers.rings.clear();
        m_explanation.withinReach = true;
        m_explanation.rays = report.rays;
        if (report.rays.list.empty())
            m_explanation.markers.lines.push_back({{middleOf(m_pair.observer.stats.body, m_pair.observer.state.pose),
                                                       middleOf(m_pair.target.stats.body, m_pair.target.state.pose)},
                {reason == Reason::Seen ? Tone::Spotted : Tone::Uncertain, 1, Dash::Dashed, 2.2}});
    }

    void tellPass(SenseReport& report)
    {
        const std::string how
            = fmt::format("through {} at {}: {}", report.sense.name, metres(m_pair.distance()), report.why());
        const bool early = !m_explanation.altered && !report.isDue() && report.latest->value != Outcome::Passed;
        take(report, Reason::Seen,
            early ? fmt::format(
                        "No check was due, so {} has not noticed it yet, but one now would pass {}", m_observer, how)
                  : fmt::format("Spotted by {} {}", m_observer, how));
        m_explanation.sense = report.sense.name;
        m_explanation.gist = "by " + report.sense.name;
        m_explanation.missing.clear();
        m_explanation.doubts.clear();
        if (early)
            m_explanation.headline = {"NO CHECK WAS DUE", Tone::Covered};
    }

    void tellUnknown(Outcome others)
    {
        if (others != Outcome::Unknown)
            m_explanation.missing.clear();
        std::vector<std::string> names;
        for (SenseReport& report : m_reports) {
            if (report.is(Outcome::Unknown, Gives::Spotted)) {
                names.push_back(report.sense.name);
                report.noteMissing(m_explanation);
            }
        }
        take(*find(Outcome::Unknown, Gives::Spotted), Reason::Unknown,
            fmt::format("Cannot tell whether {} noticed {} through {} at {}: the recording lacks {}", m_observer,
                m_pair.context.label(m_pair.targetIndex), listed(names, "or"), metres(m_pair.distance()),
                listed(m_explanation.missing)));
    }

    void tellFailure(Outcome others)
    {
        constexpr std::size_t kMostNamed = 3;
        std::vector<std::string> reasons;
        const SenseReport* standing = nullptr;
        for (SenseReport& report : m_reports) {
            if (report.sense.spots() && reasons.size() < kMostNamed && !report.isLacked())
                reasons.push_back(fmt::format("for {}, {}", report.sense.name, report.why()));
            if (report.sense.spots() && !report.isDue() && report.latest->value == Outcome::Passed
                && !m_explanation.altered)
                standing = &report;
        }
        const std::string why
            = reasons.empty() ? "it has no sense that spots" : fmt::to_string(fmt::join(reasons, "; "));
        if (m_beside == Beside::Nothing) {
            m_explanation.reason = nameOf(Reason::Undetected);
            m_explanation.summary = sentence(m_explanation.failingWords(m_pair, why));
        } else if (!reasons.empty()) {
            append("; " + why);
        }
        if (others == Outcome::Unknown)
            return;
        if (standing != nullptr) {
            m_explanation.summary
                = fmt::format("No check of {} was due, so {} still has it spotted, but one now would fail at {}: {}.",
                    standing->sense.name, m_observer, metres(m_pair.distance()), why);
            m_explanation.headline = {"NO CHECK WAS DUE", Tone::Covered};
        } else if (SenseReport* contact = find(Outcome::Passed, Gives::Contact)) {
            m_explanation.summary = fmt::format("A contact for {} through {} at {}: {}. {}", m_observer,
                contact->sense.name, metres(m_pair.distance()), contact->why(), m_explanation.summary);
            m_explanation.headline = {"CONTACT", Tone::Covered};
            m_explanation.gist = "by " + contact->sense.name;
        } else {
            addContacts();
        }
    }

    /// Why there is not even a contact.
    void addContacts()
    {
        for (SenseReport& report : m_reports) {
            if (report.is(Outcome::Unknown, Gives::Contact)) {
                report.noteMissing(m_explanation);
                append(fmt::format("; whether {} gives a contact is not known", report.sense.name));
            } else if (report.sense.detects && report.sense.gives == Gives::Contact && !report.isLacked()) {
                append(fmt::format("; no contact through {}, as {}", report.sense.name, report.why()));
            }
        }
    }

    const Pairing& m_pair;
    Beside m_beside;
    Explanation& m_explanation;
    const std::string& m_observer;
    std::list<SenseReport> m_reports;
};

} // namespace

void explainSenses(const Pairing& pair, Beside beside, Outcome others, Explanation& explanation)
{
    SenseExplainer(pair, beside, explanation).explain(others);
}

void examineSenses(const Pairing& pair, Examination& examination)
{
    const std::vector<CompiledSense>& senses = pair.context.program().senses;
    const auto add = [&](std::string_view name, double value) {
        if (!std::isnan(value) && std::ranges::count(examination.figures, name, &Figure::name) == 0)
            examination.figures.push_back({name, value, 0.002 * std::max(1.0, std::abs(value))});
    };
    for (std::size_t index = 0; index < senses.size(); ++index) {
        SenseReport report(index, pair);
        for (const Builtin name : allOf<Builtin>()) {
            if (name < Builtin::Rays && (senses[index].uses & usesOf(name)) != 0)
                add(nameOf(name),
                    report.values({.kind = FormulaNode::Kind::Builtin, .index = static_cast<std::uint32_t>(name)}));
        }
        for (const Expression& term : senses[index].terms) {
            const auto hasItToo = [&](const CompiledSense& other) {
                return std::ranges::count(other.terms, term.name, &Expression::name) > 0;
            };
            if (term.root.type == ValueType::Number && std::ranges::count_if(senses, hasItToo) == 1)
                add(term.name, report.values(term.root));
        }
        for (const ExplainedRay& ray : report.rays.list)
            addObjectsOn(ray.line, pair.surroundings.map, examination.objects);
    }
}

} // namespace sightline
