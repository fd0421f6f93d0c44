#include "core/data/rules/expression.h"

#include "core/foundation/limits.h"

#include <charconv>

namespace sightline {

namespace {

using NodeKind = FormulaNode::Kind;

struct FormulaFunction {
    std::string_view name;
    NodeKind kind;
    std::size_t fewest;
    std::size_t most;
    std::string_view form;
};

constexpr std::array<FormulaFunction, 12> kFormulaFunctions{{{"if", NodeKind::If, 3, 3, "if(condition, a, b)"},
    {"min", NodeKind::Min, 2, 99, "min(a, b)"}, {"max", NodeKind::Max, 2, 99, "max(a, b)"},
    {"abs", NodeKind::Abs, 1, 1, "abs(x)"}, {"clamp", NodeKind::Clamp, 3, 3, "clamp(x, low, high)"},
    {"sqrt", NodeKind::Sqrt, 1, 1, "sqrt(x)"}, {"pow", NodeKind::Pow, 2, 2, "pow(x, power)"},
    {"exp", NodeKind::Exp, 1, 1, "exp(x)"}, {"curve", NodeKind::Curve, 3, 999, "curve(x, x0, y0, x1, y1, …)"},
    {"has", NodeKind::Has, 1, 1, "has(observer, 'name')"},
    {"in_ally_range", NodeKind::InRange, 1, 1, "in_ally_range(target, 'variable')"},
    {"in_team_range", NodeKind::InRange, 2, 2, "in_team_range(observer, target, 'variable')"}}};

constexpr std::string_view kNameLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

class ExpressionParser {
public:
    ExpressionParser(FormulaText& formula, const FormulaScope& scope)
        : m_formula(formula)
        , m_text(formula.text)
        , m_scope(scope)
    {
    }

    FormulaNode parse(std::optional<ValueType> wanted)
    {
        m_formula.literals.clear();
        if (m_text.size() > limits::kFormulaBytes)
            fail(0, fmt::format("a formula is at most {} letters long; split it into terms", limits::kFormulaBytes));
        FormulaNode root = either();
        if (skip() < m_text.size())
            failOnLeftover();
        if (wanted)
            expectType(root, *wanted);
        return root;
    }

private:
    [[noreturn]] void fail(std::size_t place, const std::string& message) const
    {
        const std::string_view before = m_text.substr(0, place);
        const std::size_t lines = std::ranges::count(before, '\n');
        const std::size_t column = (lines > 0 ? 1 : m_formula.column)
            + std::ranges::count_if(before.substr(before.rfind('\n') + 1),
                [](char letter) { return (static_cast<unsigned char>(letter) & 0xC0) != 0x80; });
        if (m_formula.file.empty())
            refuse("{}, column {}: {}", m_scope.key, column, message);
        refuse("{}:{}:{}: {}: {}", m_formula.file, m_formula.line + lines, column, m_scope.key, message);
    }

    [[noreturn]] void failOnLeftover() const
    {
        constexpr std::array<std::array<std::string_view, 2>, 8> kCures{
            {{"&", "write \"and\""}, {"|", "write \"or\""}, {"=", "write == to compare"}, {"^", "write pow(x, power)"},
                {"?", "write if(condition, a, b)"}, {",", "decimals take a point, as in 0.5"},
                {")", "no bracket is open"}, {"%", "write a fraction, as in 0.4"}}};
        const std::string_view rest = m_text.substr(m_place);
        const auto* cure = std::ranges::find_if(kCures, [&](const auto& row) { return rest.starts_with(row[0]); });
        fail(m_place,
            fmt::format(
                "expected an operator {}{}", here(), cure == kCures.end() ? "" : fmt::format("; {}", (*cure)[1])));
    }

    std::string here() const
    {
        return m_place == m_text.size() ? "at the end" : fmt::format("before \"{}\"", m_text.substr(m_place));
    }

    std::size_t skip() { return m_place = std::min(m_text.find_first_not_of(" \t\r\n", m_place), m_text.size()); }

    std::string_view nextName()
    {
        const std::string_view rest = m_text.substr(skip());
        return rest.substr(0, rest.find_first_not_of(kNameLetters));
    }

    std::string_view takeName()
    {
        const std::string_view name = nextName();
        m_place += name.size();
        return name;
    }

    bool accept(std::string_view token)
    {
        const bool isWord = kNameLetters.find(token.front()) != std::string_view::npos;
        const bool found = isWord ? equalsIgnoringCase(nextName(), token) : m_text.substr(skip()).starts_with(token);
        m_place += found ? token.size() : 0;
        return found;
    }

    void expect(std::string_view token)
    {
        if (!accept(token))
            fail(m_place, fmt::format("expected \"{}\" {}", token, here()));
    }

    void expectType(const FormulaNode& node, ValueType wanted) const
    {
        if (node.type != wanted)
            fail(node.begin,
                fmt::format("\"{}\" is {}, but here it must be {}", m_text.substr(node.begin, node.end - node.begin),
                    nameOf(node.type), nameOf(wanted)));
    }

    FormulaNode joined(NodeKind kind, ValueType type, std::size_t begin, std::vector<FormulaNode> operands) const
    {
        FormulaNode node{.kind = kind, .type = type, .operands = std::move(operands), .begin = begin, .end = m_place};
        while (node.end > begin && trimmed(m_text.substr(node.end - 1, 1)).empty())
            --node.end;
        for (const FormulaNode& operand : node.operands) {
            node.uses |= operand.uses;
            node.steps = std::max(node.steps, operand.steps + 1);
        }
        if (node.steps > limits::kFormulaSteps)
            fail(begin, fmt::format("more than {} steps follow from one another", limits::kFormulaSteps));
        return node;
    }

    FormulaNode binary(NodeKind kind, ValueType type, FormulaNode left, FormulaNode right, std::size_t begin) const
    {
        std::vector<FormulaNode> operands;
        operands.push_back(std::move(left));
        operands.push_back(std::move(right));
        return joined(kind, type, begin, std::move(operands));
    }

    using Operators = std::initializer_list<std::pair<std::string_view, NodeKind>>;

    std::optional<NodeKind> acceptOneOf(Operators operators)
    {
        const auto* found = std::ranges::find_if(operators, [&](const auto& entry) { return accept(entry.first); });
        return found == operators.end() ? std::nullopt : std::optional(found->second);
    }

    /// Operands of one type, joined from left to right.
    FormulaNode chain(FormulaNode (ExpressionParser::*operand)(), ValueType type, Operators operators)
    {
        const std::size_t begin = skip();
        FormulaNode left = (this->*operand)();
        while (const auto kind = acceptOneOf(operators)) {
            expectType(left, type);
            FormulaNode right = (this->*operand)();
            expectType(right, type);
            left = binary(*kind, type, std::move(left), std::move(right), begin);
        }
        return left;
    }

    FormulaNode nested(FormulaNode (ExpressionParser::*inner)())
    {
        if (++m_depth > limits::kFormulaNesting)
            fail(m_place, fmt::format("it is nested more than {} deep; split it into terms", limits::kFormulaNesting));
        FormulaNode node = (this->*inner)();
        --m_depth;
        return node;
    }

    FormulaNode prefixed(NodeKind kind, ValueType type, std::size_t begin, FormulaNode (ExpressionParser::*inner)())
    {
        std::vector<FormulaNode> operands;
        expectType(operands.emplace_back(nested(inner)), type);
        return joined(kind, type, begin, std::move(operands));
    }

    FormulaNode either() { return chain(&ExpressionParser::both, ValueType::Flag, {{"or", NodeKind::Or}}); }
    FormulaNode both() { return chain(&ExpressionParser::denial, ValueType::Flag, {{"and", NodeKind::And}}); }

    FormulaNode denial()
    {
        const std::size_t begin = skip();
        return accept("not") ? prefixed(NodeKind::Not, ValueType::Flag, begin, &ExpressionParser::denial)
                             : comparison();
    }

    std::optional<NodeKind> acceptComparison()
    {
        return acceptOneOf(
            {{"==", NodeKind::Equal}, {"!=", NodeKind::Unequal}, {"<=", NodeKind::AtMost}, {">=", NodeKind::AtLeast},
                {"<", NodeKind::Less}, {">", NodeKind::Greater}, {"≤", NodeKind::AtMost}, {"≥", NodeKind::AtLeast}});
    }

    FormulaNode comparison()
    {
        const std::size_t begin = skip();
        FormulaNode left = sum();
        const auto kind = acceptComparison();
        if (!kind)
            return left;
        if (*kind != NodeKind::Equal && *kind != NodeKind::Unequal)
            expectType(left, ValueType::Number);
        FormulaNode right = sum();
        expectType(right, left.type);
        checkClassName(left, right);
        checkClassName(right, left);
        FormulaNode node = binary(*kind, ValueType::Flag, std::move(left), std::move(right), begin);
        if (const std::size_t place = skip(); acceptComparison())
            fail(place, "comparisons do not chain; write a < b and b < c");
        if (node.asksForAnyRay())
            node.uses &= ~kCountsRays;
        return node;
    }

    void checkClassName(const FormulaNode& one, const FormulaNode& other)
    {
        if (!one.is(Builtin::Class) || other.kind != NodeKind::Constant)
            return;
        constexpr auto kClasses = namesOf(UnitClass{});
        const std::vector<std::string> classes(kClasses.begin(), kClasses.end());
        if (std::ranges::count(classes, other.word) == 0)
            fail(other.begin,
                fmt::format("a class is {}, and never '{}'{}", listed(classes, "or"), other.word,
                    didYouMean(other.word, classes)));
        m_formula.literals.back().use = FormulaText::Literal::Use::Own;
    }

    FormulaNode sum()
    {
        return chain(&ExpressionParser::product, ValueType::Number,
            {{"+", NodeKind::Add}, {"-", NodeKind::Subtract}, {"−", NodeKind::Subtract}});
    }

    FormulaNode product()
    {
        return chain(&ExpressionParser::factor, ValueType::Number,
            {{"*", NodeKind::Multiply}, {"/", NodeKind::Divide}, {"×", NodeKind::Multiply}, {"÷", NodeKind::Divide}});
    }

    FormulaNode factor()
    {
        const std::size_t begin = skip();
        if (accept("-") || accept("−"))
            return prefixed(NodeKind::Negate, ValueType::Number, begin, &ExpressionParser::factor);
        if (accept("(")) {
            FormulaNode inner = nested(&ExpressionParser::either);
            expect(")");
            return inner;
        }
        const char first = begin < m_text.size() ? m_text[begin] : ' ';
        FormulaNode node;
        if (first == '\'' || first == '"') {
            node.type = ValueType::Word;
            node.word = quoted(FormulaText::Literal::Use::Value);
            node.value = codeOf(node.word);
        } else if ((first >= '0' && first <= '9') || first == '.') {
            const auto [end, error] = std::from_chars(m_text.data() + begin, m_text.data() + m_text.size(), node.value);
            if (error != std::errc{})
                fail(begin, "that is not a number, or is too large");
            m_place = static_cast<std::size_t>(end - m_text.data());
        } else {
            node = named();
        }
        node.begin = begin;
        node.end = m_place;
        return node;
    }

    std::string quoted(FormulaText::Literal::Use use)
    {
        const std::size_t begin = skip();
        if (!accept("'") && !accept("\""))
            fail(begin, fmt::format("expected a name in single quotes {}", here()));
        const std::size_t end = m_text.find(m_text[begin], m_place);
        if (end == std::string_view::npos)
            fail(begin, "this quote is never closed");
        m_formula.literals.push_back({begin + 1, end - begin - 1, use});
        m_place = end + 1;
        return std::string(m_text.substr(begin + 1, end - begin - 1));
    }

    FormulaNode named()
    {
        const std::size_t begin = m_place;
        const std::string_view name = takeName();
        if (name.empty())
            fail(begin,
                fmt::format("expected a number, a name or a bracket {}{}", here(),
                    m_text.substr(begin).starts_with('!') ? "; write \"not\"" : ""));
        if (equalsIgnoringCase(name, "true") || equalsIgnoringCase(name, "false"))
            return {.type = ValueType::Flag, .value = equalsIgnoringCase(name, "true") ? 1.0 : 0.0};
        if (const auto party = partyNamed(name); party && accept("."))
            return member(*party, begin);
        if (const auto term = std::ranges::find(m_scope.terms, name); term != m_scope.terms.end())
            return termAt(static_cast<std::uint32_t>(term - m_scope.terms.begin()), begin);
        if (const auto* function = std::ranges::find(kFormulaFunctions, lowerAscii(name), &FormulaFunction::name);
            function != kFormulaFunctions.end())
            return call(*function, begin);
        if (const auto node = builtin(name, false, begin))
            return *node;
        failOnName(name, begin);
    }

    static std::optional<Party> partyNamed(std::string_view name)
    {
        const auto parties = allOf<Party>();
        const auto* found = std::ranges::find(parties, lowerAscii(name), nameOf<Party>);
        return found == parties.end() ? std::nullopt : std::optional(*found);
    }

    const Vars& varsOf(Party party) const
    {
        return party == Party::World ? m_scope.rules.worldVars : m_scope.rules.unitVars;
    }

    std::vector<std::string> membersOf(Party party) const
    {
        const std::string prefix = fmt::format("{}.", nameOf(party));
        std::vector<std::string> names;
        for (const auto& entry : varsOf(party))
            names.push_back(prefix + entry.first);
        if (party != Party::World)
            std::ranges::copy(builtinNames(true, prefix), std::back_inserter(names));
        return names;
    }

    [[noreturn]] void failOnName(std::string_view start, std::size_t begin)
    {
        std::string name(start);
        if (accept("."))
            name += fmt::format(".{}", takeName());
        std::vector<std::string> known = builtinNames(false);
        std::ranges::copy(m_scope.terms, std::back_inserter(known));
        for (const FormulaFunction& function : kFormulaFunctions)
            known.emplace_back(function.name);
        for (const Party party : {Party::Target, Party::Observer, Party::World}) {
            for (const std::string& member : membersOf(party)) {
                if (member.ends_with("." + name))
                    fail(begin, fmt::format("\"{}\" needs its owner; did you mean \"{}\"?", name, member));
                known.push_back(member);
            }
        }
        const std::string hint = didYouMean(name, known);
        fail(begin,
            fmt::format("there is no name \"{}\"{}", name,
                hint.empty() ? "; a word goes in single quotes, and a step of your own among the sense's terms"
                             : hint));
    }

    FormulaNode member(Party party, std::size_t begin)
    {
        const std::string_view name = takeName();
        const Vars& vars = varsOf(party);
        if (const auto found = vars.find(name); found != vars.end())
            return {.kind = NodeKind::Variable,
                .type = *typeOf(found->second),
                .party = party,
                .index = static_cast<std::uint32_t>(std::distance(vars.begin(), found))};
        if (auto node = party == Party::World ? std::nullopt : builtin(name, true, begin)) {
            node->party = party;
            return *node;
        }
        // The names alone are compared, since an owner in common makes any two look alike.
        std::vector<std::string> known = membersOf(party);
        for (std::string& other : known)
            other.erase(0, other.find('.') + 1);
        const auto meant = nearest(name, known);
        fail(begin,
            fmt::format("\"{}.{}\" is not declared; {}", nameOf(party), name,
                meant ? fmt::format("did you mean \"{}.{}\"?", nameOf(party), *meant)
                      : fmt::format("give it a default under [vars.{}]", party == Party::World ? "world" : "unit")));
    }

    std::optional<FormulaNode> builtin(std::string_view name, bool ofUnit, std::size_t begin) const
    {
        using enum Builtin;
        const auto all = allOf<Builtin>();
        const auto* found = std::ranges::find(all, name, nameOf<Builtin>);
        if (found == all.end() || (*found >= ViewRange) != ofUnit)
            return std::nullopt;
        if ((usesOf(*found) & m_scope.barred) != 0)
            fail(begin, fmt::format("\"{}\" {}", name, m_scope.whyBarred));
        const ValueType other = *found == Class || *found == Team ? ValueType::Word : ValueType::Number;
        return FormulaNode{.kind = NodeKind::Builtin,
            .type = *found == WasDetected || *found == Burning ? ValueType::Flag : other,
            .index = static_cast<std::uint32_t>(*found),
            .uses = usesOf(*found) | (*found == OpenRays ? kCountsRays : 0)};
    }

    FormulaNode termAt(std::uint32_t index, std::size_t begin) const
    {
        const FormulaNode* term = m_scope.term(index);
        if (term == nullptr)
            fail(begin, fmt::format("the term \"{}\" depends on itself, in a circle", m_scope.terms[index]));
        if ((term->uses & m_scope.barred) != 0)
            fail(begin, fmt::format("the term \"{}\" {}", m_scope.terms[index], m_scope.whyBarred));
        return {
            .kind = NodeKind::Term, .type = term->type, .index = index, .uses = term->uses, .steps = term->steps + 1};
    }

    /// One that takes units, and then a name in quotes.
    FormulaNode callOnUnits(const FormulaFunction& function)
    {
        FormulaNode node{.kind = function.kind, .type = ValueType::Flag};
        for (std::size_t index = 0; index < function.fewest; ++index) {
            const std::size_t place = skip();
            const auto party = partyNamed(takeName());
            if (!party || party == Party::World || !accept(","))
                fail(place, fmt::format("write {}, where a unit is observer or target", function.form));
            node.party = index == 0 ? *party : node.party;
            node.near = *party;
        }
        const std::size_t place = skip();
        node.word
            = quoted(node.kind == NodeKind::Has ? FormulaText::Literal::Use::Item : FormulaText::Literal::Use::Own);
        expect(")");
        if (node.kind == NodeKind::Has)
            return node;
        const Vars& vars = m_scope.rules.unitVars;
        const auto found = vars.find(node.word);
        std::vector<std::string> known;
        std::ranges::transform(vars, std::back_inserter(known), [](const auto& entry) { return entry.first; });
        if (found == vars.end() || typeOf(found->second) != ValueType::Number)
            fail(place,
                fmt::format("'{}' must be a number of metres that is declared under [vars.unit]{}", node.word,
                    found == vars.end() ? didYouMean(node.word, known) : ""));
        node.index = static_cast<std::uint32_t>(std::distance(vars.begin(), found));
        return node;
    }

    FormulaNode call(const FormulaFunction& function, std::size_t begin)
    {
        if (!accept("("))
            fail(begin, fmt::format("write {}", function.form));
        if (function.kind < NodeKind::Negate)
            return callOnUnits(function);
        std::vector<FormulaNode> operands;
        do
            operands.push_back(nested(&ExpressionParser::either));
        while (accept(","));
        expect(")");
        if (operands.size() < function.fewest || operands.size() > function.most
            || (function.kind == NodeKind::Curve && operands.size() % 2 == 0))
            fail(begin, fmt::format("it has {}; write {}", counted(operands.size(), "value"), function.form));

        const ValueType type = function.kind == NodeKind::If ? operands[1].type : ValueType::Number;
        for (std::size_t index = 0; index < operands.size(); ++index) {
            expectType(operands[index], function.kind == NodeKind::If && index == 0 ? ValueType::Flag : type);
            if (function.kind == NodeKind::Curve && index % 2 == 1 && index > 1)
                checkRising(operands[index - 2], operands[index]);
        }
        return joined(function.kind, type, begin, std::move(operands));
    }

    void checkRising(const FormulaNode& earlier, const FormulaNode& later) const
    {
        if (earlier.kind == NodeKind::Constant && later.kind == NodeKind::Constant && later.value < earlier.value)
            fail(later.begin,
                fmt::format("a curve's points go from left to right, but {} follows {}", later.value, earlier.value));
    }

    FormulaText& m_formula;
    std::string_view m_text;
    const FormulaScope& m_scope;
    std::size_t m_place = 0;
    int m_depth = 0;
};

} // namespace

std::optional<ValueType> typeOf(const VarValue& value)
{
    if (std::holds_alternative<double>(value))
        return ValueType::Number;
    if (std::holds_alternative<bool>(value))
        return ValueType::Flag;
    return std::holds_alternative<std::string>(value) ? std::optional(ValueType::Word) : std::nullopt;
}

double codeOfValue(const VarValue& value)
{
    if (const auto* word = std::get_if<std::string>(&value))
        return codeOf(*word);
    if (const auto* flag = std::get_if<bool>(&value))
        return *flag ? 1 : 0;
    return std::holds_alternative<double>(value) ? std::get<double>(value) : std::nan("");
}

FormulaNode parseFormula(FormulaText& formula, const FormulaScope& scope, std::optional<ValueType> wanted)
{
    return ExpressionParser(formula, scope).parse(wanted);
}

std::vector<std::string> builtinNames(bool ofUnit, const std::string& prefix)
{
    std::vector<std::string> names;
    for (const Builtin name : allOf<Builtin>()) {
        if ((name >= Builtin::ViewRange) == ofUnit)
            names.push_back(prefix + std::string(nameOf(name)));
    }
    return names;
}

std::vector<std::string_view> functionForms()
{
    std::vector<std::string_view> forms;
    std::ranges::transform(kFormulaFunctions, std::back_inserter(forms), &FormulaFunction::form);
    return forms;
}

bool isReservedInFormulas(std::string_view name)
{
    constexpr std::array<std::string_view, 8> kWords{
        "and", "or", "not", "true", "false", "observer", "target", "world"};
    return std::ranges::count(kWords, lowerAscii(name)) > 0 || std::ranges::count(builtinNames(false), name) > 0
        || std::ranges::count(kFormulaFunctions, lowerAscii(name), &FormulaFunction::name) > 0;
}

} // namespace sightline
