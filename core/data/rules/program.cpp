#include "core/data/rules/program.h"

namespace sightline {

namespace {

std::vector<Variable> variablesFrom(const Vars& vars, std::set<std::string>& words)
{
    std::vector<Variable> variables;
    for (const auto& [name, value] : vars) {
        variables.push_back({name, value, *typeOf(value)});
        if (const auto* word = std::get_if<std::string>(&value))
            words.insert(*word);
    }
    return variables;
}

Ignored ignoredFrom(const std::vector<std::string>& names)
{
    Ignored ignored{
        hasTag(names, "terrain"), hasTag(names, "solids"), hasTag(names, "foliage"), hasTag(names, "smoke"), {}};
    std::ranges::copy_if(names, std::back_inserter(ignored.tags),
        [](const std::string& name) { return !hasTag({"terrain", "solids", "foliage", "smoke"}, name); });
    return ignored;
}

/// Whether `cover` enters the formula by one way only, and through nothing that can rise and then fall.
bool isMonotoneInCover(const FormulaNode& node, const std::vector<Expression>& terms)
{
    using enum FormulaNode::Kind;
    const auto reads
        = [](const FormulaNode& operand) { return (operand.uses & usesOf(sightline::Builtin::Cover)) != 0; };
    if (node.operands.empty())
        return node.kind != Term || isMonotoneInCover(terms[node.index].root, terms);
    const auto way = std::ranges::find_if(node.operands, reads);
    const bool keepsOrder = (node.kind >= Negate && node.kind <= Multiply)
        || (node.kind >= Less && node.kind <= Clamp && node.kind != Abs)
        || (node.kind == Divide && way == node.operands.begin());
    return keepsOrder && std::ranges::count_if(node.operands, reads) == 1 && isMonotoneInCover(*way, terms);
}

class Compiler {
public:
    explicit Compiler(StudioRules& rules)
        : m_rules(rules)
    {
    }

    Program run()
    {
        m_program.unitVars = variablesFrom(m_rules.unitVars, m_program.words);
        m_program.worldVars = variablesFrom(m_rules.worldVars, m_program.words);
        for (auto& [name, modifier] : m_rules.modifiers)
            addModifier(name, modifier);
        for (auto& [name, sense] : m_rules.senses)
            addSense(name, sense);
        return std::move(m_program);
    }

private:
    Variable& variableAt(const FormulaNode& node)
    {
        return (node.party == Party::World ? m_program.worldVars : m_program.unitVars)[node.index];
    }

    void noteNames(const FormulaNode& node)
    {
        using enum FormulaNode::Kind;
        if (node.kind == Variable || node.kind == InRange)
            variableAt(node).read = true;
        if (node.kind == InRange)
            variableAt(node).isRange = true;
        if (node.kind == Has)
            m_program.items.push_back(node.word);
        if (node.kind == Constant && node.type == ValueType::Word)
            m_program.words.insert(node.word);
        for (std::size_t side = 0; side < node.operands.size(); ++side) {
            noteNames(node.operands[side]);
            if (node.isComparison() && node.operands[side].kind == Variable && !node.operands[1 - side].word.empty()
                && node.operands[side].type == ValueType::Word)
                variableAt(node.operands[side]).words.push_back(node.operands[1 - side].word);
        }
    }

    /// `scope.key` is that of the table.
    Expression compiled(
        const std::string& name, FormulaText& formula, FormulaScope scope, std::optional<ValueType> type)
    {
        scope.key += "." + name;
        Expression expression{name, formula.text, parseFormula(formula, scope, type)};
        noteNames(expression.root);
        return expression;
    }

    void addModifier(const std::string& name, ModifierRules& rules)
    {
        const FormulaScope scope{"modifier." + name, m_rules, kUsesRays | kUsesMemory, "is known only to a sense"};
        const CompiledModifier& modifier = m_program.modifiers.emplace_back(
            CompiledModifier{name, compiled("when", rules.when, scope, ValueType::Flag),
                compiled("camouflage", rules.camouflage, scope, ValueType::Number),
                compiled("view_range_factor", rules.viewRangeFactor, scope, ValueType::Number),
                compiled("hides", rules.hides, scope, ValueType::Flag)});
        for (const Expression* part :
            {&modifier.when, &modifier.camouflage, &modifier.viewRangeFactor, &modifier.hides})
            m_program.modifiersUse |= part->root.uses;
    }

    void addSense(const std::string& name, SenseRules& rules)
    {
        CompiledSense& sense = m_program.senses.emplace_back(CompiledSense{name, {}, {}, {}, {}, rules.rays,
            rules.unitsBlock, ignoredFrom(rules.ignores), rules.gives, rules.linger, rules.interval});
        std::ranges::copy(sense.ignores.tags, std::back_inserter(m_program.items));

        FormulaScope scope{
            "sense." + name, m_rules, rules.rays ? 0 : kUsesRays, "needs rays; give the sense rays = true"};
        for (const auto& term : rules.terms)
            scope.terms.push_back(term.first);
        sense.terms.resize(scope.terms.size());
        std::vector<bool> begun(scope.terms.size());
        scope.term = [&](std::uint32_t index) -> const FormulaNode* {
            if (!begun[index]) {
                begun[index] = true;
                FormulaScope inner = scope;
                inner.key += ".terms";
                sense.terms[index] = compiled(scope.terms[index], rules.terms[scope.terms[index]], inner, {});
            }
            return sense.terms[index].name.empty() ? nullptr : &sense.terms[index].root;
        };
        for (std::uint32_t index = 0; index < scope.terms.size(); ++index)
            scope.term(index);

        FormulaScope beforeRays = scope;
        beforeRays.barred = kUsesRays;
        beforeRays.whyBarred = "is found by rays, which are cast only after `when`; ask it in `detects`";
        sense.when = compiled("when", rules.when, beforeRays, ValueType::Flag);
        FormulaText usual{rules.rays ? "open_rays >= 1" : "true"};
        if (!rules.detects.text.empty() || rules.gain.text.empty())
            sense.detects
                = compiled("detects", rules.detects.text.empty() ? usual : rules.detects, scope, ValueType::Flag);
        if (!rules.gain.text.empty())
            sense.gain = compiled("gain", rules.gain, scope, ValueType::Number);
        sense.uses = sense.when.root.uses | (sense.detects ? sense.detects->root.uses : 0)
            | (sense.gain ? sense.gain->root.uses : 0);
        sense.turnsOnCover = !sense.gain
            && (sense.uses & (kCountsRays | usesOf(Builtin::SmokeDepth, Builtin::FoliageDepth))) == 0
            && isMonotoneInCover(sense.detects->root, sense.terms);
        // `when = false` is how a rule file turns off a sense that it inherits.
        m_program.givesGain
            = m_program.givesGain || (sense.gain && !equalsIgnoringCase(trimmed(rules.when.text), "false"));
    }

    StudioRules& m_rules;
    Program m_program;
};

} // namespace

std::optional<std::uint32_t> Program::indexOf(UnitIndex unit, std::string_view name) const
{
    const std::vector<Variable>& variables = variablesOf(unit);
    const auto found = std::ranges::find(variables, name, &Variable::name);
    return found == variables.end() ? std::nullopt
                                    : std::optional(static_cast<std::uint32_t>(found - variables.begin()));
}

void compile(StudioRules& rules)
{
    rules.program = std::make_shared<Program>(Compiler(rules).run());
}

} // namespace sightline
