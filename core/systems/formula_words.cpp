#include "core/systems/formula_words.h"

#include "core/data/match/variables.h"
#include "core/world/words/phrases.h"

namespace sightline {

namespace {

using PartKind = FormulaNode::Kind;

std::string spelledValue(const FormulaNode& node, Evaluation& values, std::string_view unit = {})
{
    const VarValue value = valueOf(node, values);
    if (const auto* number = std::get_if<double>(&value))
        return *number >= 1e8 ? "very large" : fmt::format("{:.{}g}{}", *number, std::abs(*number) < 1e4 ? 4 : 8, unit);
    return std::holds_alternative<std::string>(value) ? "'" + valueWords(value) + "'" : valueWords(value);
}

void putValuesIn(
    const Expression& formula, const FormulaNode& node, Evaluation& values, std::size_t& copied, std::string& text)
{
    for (const FormulaNode& operand : node.operands)
        putValuesIn(formula, operand, values, copied, text);
    if (node.operands.empty() && node.kind != PartKind::Constant) {
        text += formula.text.substr(copied, node.begin - copied) + spelledValue(node, values);
        copied = node.end;
    }
}

std::string_view unitSignOf(const FormulaNode& node)
{
    using enum Builtin;
    if (node.is(Distance) || node.is(GroundDistance) || node.is(Height) || node.is(FromLastSeen) || node.is(SmokeDepth)
        || node.is(FoliageDepth))
        return " m";
    if (node.is(SinceFired) || node.is(Time))
        return " s";
    return node.is(OffBody) || node.is(OffLook) ? "°" : node.is(Speed) ? " m/s" : "";
}

std::string comparisonWords(const Expression& formula, const FormulaNode& node, Evaluation& values)
{
    const FormulaNode& left = node.operands[0];
    const FormulaNode& right = node.operands[1];
    const bool holds = values(node) != 0;
    if (left.type != ValueType::Number) {
        const FormulaNode& named = left.kind == PartKind::Constant ? right : left;
        if (left.kind != PartKind::Constant && right.kind != PartKind::Constant)
            return fmt::format("{} is {}", formula.textOf(node), holds);
        return fmt::format("{} is {}", formula.textOf(named), spelledValue(named, values));
    }
    constexpr std::array<std::array<std::string_view, 2>, 6> kSigns{
        {{"≠", "="}, {"=", "≠"}, {"≥", "<"}, {">", "≤"}, {"≤", ">"}, {"<", "≥"}}};
    const std::string_view unit = unitSignOf(left).empty() ? unitSignOf(right) : unitSignOf(left);
    const auto side = [&](const FormulaNode& part) {
        std::string value = spelledValue(part, values, unit);
        if (part.kind == PartKind::Constant)
            return value;
        return part.operands.empty() ? fmt::format("{} {}", formula.textOf(part), value)
                                     : fmt::format("{} = {}", formula.textOf(part), value);
    };
    return fmt::format("{} {} {}", side(left),
        kSigns[static_cast<std::size_t>(node.kind) - static_cast<std::size_t>(PartKind::Equal)][holds ? 1 : 0],
        side(right));
}

void addClauses(const Expression& formula, const FormulaNode& node, Evaluation& values, const std::string& anyRay,
    std::vector<std::string>& clauses)
{
    constexpr std::size_t kMostClauses = 6;
    const double value = values(node);
    const auto descend = [&](std::size_t index) { addClauses(formula, node.operands[index], values, anyRay, clauses); };
    if (clauses.size() >= kMostClauses || std::isnan(value) || node.kind == PartKind::Constant)
        return;
    if (node.kind == PartKind::And || node.kind == PartKind::Or) {
        const bool needsBoth = (node.kind == PartKind::And) == (value != 0);
        const bool first = values(node.operands[0]) == value;
        descend(first ? 0 : 1);
        if (needsBoth)
            descend(1);
    } else if (node.kind == PartKind::Not) {
        descend(0);
    } else if (node.kind == PartKind::If) {
        descend(0);
        descend(values(node.operands[0]) != 0 ? 1 : 2);
    } else if (node.kind == PartKind::Term) {
        addClauses(values.term(node), values.term(node).root, values, anyRay, clauses);
    } else if (node.asksForAnyRay() && !anyRay.empty()) {
        clauses.push_back(anyRay);
    } else {
        clauses.push_back(node.isComparison() ? comparisonWords(formula, node, values)
                                              : fmt::format("{} is {}", formula.textOf(node), value != 0));
    }
}

std::string unknownName(const Expression& formula, const FormulaNode& leaf, const Evaluation& values)
{
    const MatchContext& context = values.pair().context;
    if (leaf.kind == PartKind::InRange)
        return fmt::format("the {} or the position of a unit in {}", leaf.word, formula.textOf(leaf));
    if (leaf.is(Builtin::ViewRange) || leaf.is(Builtin::Camo))
        return fmt::format("the {} of {}", leaf.is(Builtin::Camo) ? "camouflage" : "view range",
            context.label(values.unitOf(leaf.party)));
    return std::string(formula.textOf(leaf));
}

void addUnknowns(const Expression& formula, const FormulaNode& node, Evaluation& values,
    std::set<const FormulaNode*>& seen, Explanation& explanation)
{
    if (!std::isnan(values(node)) || !seen.insert(&node).second)
        return;
    if (node.kind == PartKind::Term)
        return addUnknowns(values.term(node), values.term(node).root, values, seen, explanation);
    bool inherited = false;
    for (std::size_t index = 0; index < node.operands.size(); ++index) {
        const bool untaken = node.kind == PartKind::If && index > 0 && values(node.operands[0]) == (index == 1 ? 0 : 1);
        if (!untaken && std::isnan(values(node.operands[index]))) {
            inherited = true;
            addUnknowns(formula, node.operands[index], values, seen, explanation);
        }
    }
    const std::string words = node.operands.empty()
        ? unknownName(formula, node, values)
        : fmt::format("a number for \"{}\" in {}, which gives none", formula.textOf(node), formula.name);
    if (inherited || std::ranges::count(explanation.missing, words) > 0)
        return;
    explanation.missing.push_back(words);
    if (const Doubt* doubt = node.operands.empty() ? values.doubtOn(node) : nullptr;
        doubt != nullptr && std::ranges::count(explanation.doubts, doubt->cause, &Doubt::cause) == 0)
        explanation.doubts.push_back(*doubt);
}

} // namespace

VarValue valueOf(const FormulaNode& node, Evaluation& values)
{
    return values.pair().now.variables->decoded(values(node), node.type);
}

Term rowOf(const Expression& formula, Evaluation& values)
{
    std::size_t copied = 0;
    std::string filled;
    putValuesIn(formula, formula.root, values, copied, filled);
    filled += formula.text.substr(copied);
    const bool isPlain = formula.root.operands.empty();
    return {formula.name, spelledValue(formula.root, values),
        formula.root.kind == PartKind::Constant ? ""
            : isPlain                           ? formula.text
                                                : fmt::format("{}  →  {}", formula.text, filled)};
}

std::vector<std::string> clausesOf(const Expression& formula, Evaluation& values, const std::string& anyRay)
{
    std::vector<std::string> clauses;
    addClauses(formula, formula.root, values, anyRay, clauses);
    return clauses;
}

void noteUnknowns(const Expression& formula, Evaluation& values, Explanation& explanation)
{
    std::set<const FormulaNode*> seen;
    addUnknowns(formula, formula.root, values, seen, explanation);
}

} // namespace sightline
