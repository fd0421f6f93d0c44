#include "core/systems/modifiers.h"

#include "core/systems/formula_words.h"
#include "core/systems/system.h"
#include "core/world/words/json_values.h"
#include "core/world/words/phrases.h"

#include <fmt/ranges.h>

namespace sightline {

namespace {

std::string effectWords(const CompiledModifier& modifier, Evaluation& values)
{
    std::vector<std::string> parts;
    if (values(modifier.hides.root) == 1)
        return "hides it";
    if (const double added = values(modifier.camouflage.root); added != 0 && !std::isnan(added))
        parts.push_back(fmt::format("camouflage {}{}", added < 0 ? "−" : "+", fractionText(std::abs(added))));
    if (const double factor = values(modifier.viewRangeFactor.root); factor != 1 && !std::isnan(factor))
        parts.push_back("view range ×" + fractionText(factor));
    return parts.empty() ? "nothing" : listed(parts);
}

void listModifiers(const Pairing& pair, Evaluation& values, Explanation& explanation)
{
    Section section{"Modifiers"};
    Json list = Json::array();
    for (const CompiledModifier& modifier : pair.surroundings.rules.program().modifiers) {
        const Outcome active = outcomeOfFlag(values(modifier.when.root));
        const auto ifActive = [&](const Expression& formula, const Json& idle) {
            return active == Outcome::Failed ? idle : valueJson(valueOf(formula.root, values));
        };
        list.push_back({{"name", modifier.name}, {"active", valueJson(valueOf(modifier.when.root, values))},
            {"camouflage", ifActive(modifier.camouflage, 0)},
            {"viewRangeFactor", ifActive(modifier.viewRangeFactor, 1)}, {"hides", ifActive(modifier.hides, false)}});
        section.terms.push_back({modifier.name, std::array{"off", "unknown", "on"}[rankOf(active)],
            rowOf(modifier.when, values).source, false, true});
        for (const auto& [formula, idle] :
            {std::pair(&modifier.camouflage, "0"), {&modifier.viewRangeFactor, "1"}, {&modifier.hides, "false"}}) {
            if (active != Outcome::Failed && formula->text != idle)
                section.terms.push_back(rowOf(*formula, values));
        }
    }
    explanation.sections.push_back(std::move(section));
    explanation.jsonFields.emplace_back([list](const MatchContext&) { return Json{{"modifiers", list}}; });
}

/// Those without which the verdict would be another, or where none is enough alone, all that apply.
std::vector<const CompiledModifier*> decidingModifiers(
    const SightSystem& system, const Pairing& pair, Outcome outcome, Evaluation& values)
{
    const std::vector<CompiledModifier>& all = pair.surroundings.rules.program().modifiers;
    std::vector<const CompiledModifier*> applying;
    std::vector<const CompiledModifier*> deciding;
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (values(all[index].when.root) != 1)
            continue;
        applying.push_back(&all[index]);
        const Modification others = modificationsOf(pair, index).sure;
        if (values(all[index].hides.root) == 1
            || rankOf(others.hides ? Outcome::Failed : system.wouldSee(others.of(pair))) != rankOf(outcome))
            deciding.push_back(&all[index]);
    }
    return deciding.empty() && rankOf(system.wouldSee(pair)) != rankOf(outcome) ? applying : deciding;
}

void explainUnknownModifiers(const Pairing& pair, Evaluation& values, Explanation& explanation)
{
    std::vector<std::string> names;
    for (const CompiledModifier& modifier : pair.surroundings.rules.program().modifiers) {
        bool open = false;
        for (const Expression* formula :
            {&modifier.when, &modifier.camouflage, &modifier.viewRangeFactor, &modifier.hides}) {
            if (values(modifier.when.root) != 0 && std::isnan(values(formula->root))) {
                open = true;
                noteUnknowns(*formula, values, explanation);
            }
        }
        if (open)
            names.push_back(modifier.name);
    }
    explanation.summary
        = fmt::format("Cannot tell whether {} saw {} at {}: that hangs on the modifier {}, and the recording lacks {}.",
            pair.context.label(pair.observerIndex), pair.context.label(pair.targetIndex), metres(pair.distance()),
            listed(names), listed(explanation.missing));
    explanation.reason = nameOf(Reason::Unknown);
    explanation.headline = {};
}

} // namespace

Modifications modificationsOf(const Pairing& pair, std::optional<std::size_t> without)
{
    constexpr double kBoundless = 1e4;
    const std::vector<CompiledModifier>& all = pair.surroundings.rules.program().modifiers;
    Modifications result;
    if (all.empty())
        return result;
    auto& [sure, least, most] = result;
    Evaluation values(pair);
    for (std::size_t index = 0; index < all.size(); ++index) {
        const double active = index == without ? 0 : values(all[index].when.root);
        if (active == 0)
            continue;
        const double added = values(all[index].camouflage.root);
        const double factor = values(all[index].viewRangeFactor.root);
        const double hides = values(all[index].hides.root);
        const auto bounds = [&](double value, double lowest, double idle) {
            const double low = std::isnan(value) ? lowest : std::clamp(value, lowest, kBoundless);
            const double high = std::isnan(value) ? kBoundless : low;
            return active == 1 ? std::array{low, high, low == high ? low : idle}
                               : std::array{std::min(low, idle), std::max(high, idle), idle};
        };
        const auto [leastAdded, mostAdded, surelyAdded] = bounds(added, -kBoundless, 0);
        const auto [leastFactor, mostFactor, sureFactor] = bounds(factor, 0, 1);
        const bool surelyHides = sure.hides || (active == 1 && hides == 1);
        sure = {sure.camouflage + surelyAdded, sure.viewFactor * sureFactor, surelyHides};
        least = {least.camouflage + mostAdded, least.viewFactor * leastFactor, least.hides || hides != 0};
        most = {most.camouflage + leastAdded, most.viewFactor * mostFactor, surelyHides};
    }
    return result;
}

void explainModifiers(const SightSystem& system, const Pairing& pair, Explanation& explanation)
{
    Evaluation values(pair);
    listModifiers(pair, values, explanation);
    const Modifications modifications = modificationsOf(pair);
    const bool remembers = system.traits().remembers;
    const Outcome outcome = system.look(pair);
    if (remembers ? !explanation.spotted && !modifications.isKnown()
                  : outcome == Outcome::Unknown && !modifications.isKnown()) {
        Explanation unused;
        explainUnknownModifiers(pair, values, remembers ? unused : explanation);
        std::ranges::copy(unused.missing, std::back_inserter(explanation.missing));
        return;
    }
    std::vector<std::string> effects;
    std::vector<std::string> names;
    for (const CompiledModifier* modifier : decidingModifiers(system, pair, outcome, values)) {
        names.push_back(modifier->name);
        const std::vector<std::string> clauses = clausesOf(modifier->when, values);
        effects.push_back(
            fmt::format("the modifier {} {}{}{}", modifier->name, values(modifier->hides.root) == 1 ? "" : "gives ",
                effectWords(*modifier, values), clauses.empty() ? "" : fmt::format(" ({})", fmt::join(clauses, ", "))));
    }
    if (!names.empty() && !explanation.gist.empty())
        explanation.gist += ", for " + listed(names);
    if (modifications.sure.hides && !remembers) {
        explanation.gist = names.empty() ? "" : "hidden by " + listed(names);
        explanation.summary = sentence(explanation.failingWords(pair, listed(effects)));
        explanation.reason = nameOf(Reason::Undetected);
        explanation.missing.clear();
        explanation.reading.reset();
        explanation.headline
            = explanation.stands && !explanation.due ? Headline{"NO CHECK WAS DUE", Tone::Covered} : Headline{};
        return;
    }
    for (std::string* text : {&explanation.summary, &explanation.headline.sentence}) {
        if (!effects.empty() && !text->empty() && explanation.readings.empty())
            text->insert(text->size() - 1, "; " + listed(effects));
    }
}

} // namespace sightline
