#include "core/systems/evaluation.h"

#include "core/foundation/math/powers.h"

namespace sightline {

namespace {

double compared(FormulaNode::Kind kind, double left, double right)
{
    using enum FormulaNode::Kind;
    if (std::isnan(left) || std::isnan(right))
        return std::nan("");
    const bool less = below(left, right);
    const bool greater = below(right, left);
    switch (kind) {
    case Equal: return !less && !greater;
    case Unequal: return less || greater;
    case Less: return less;
    case AtMost: return !greater;
    case Greater: return greater;
    default: return !less;
    }
}

} // namespace

double Evaluation::workOut(const FormulaNode& node)
{
    using Kind = FormulaNode::Kind;
    const auto operand = [&](std::size_t index) { return (*this)(node.operands[index]); };
    switch (node.kind) {

    case Kind::Builtin: {
        const auto name = static_cast<Builtin>(node.index);
        if (m_hasDoubts && doubtOn(node) != nullptr)
            return std::nan("");
        return name < Builtin::ViewRange ? ofPair(name) : ofUnit(name, node.party);
    }
    case Kind::Variable: return m_pair.now.variables->at(unitOf(node.party), node.index);
    case Kind::Term:
        m_values[node.index] = (*this)(m_terms[node.index].root);
        m_known |= std::uint64_t{1} << node.index;
        return m_values[node.index];
    case Kind::Has: return has(node);
    case Kind::InRange: return isInRange(node);
    case Kind::Negate: return -operand(0);
    case Kind::Add: return operand(0) + operand(1);
    case Kind::Subtract: return operand(0) - operand(1);
    case Kind::Multiply: return operand(0) * operand(1);
    case Kind::Divide: return operand(0) / operand(1);
    case Kind::Not: return 1 - operand(0);
    case Kind::And:
    case Kind::Or: {
        const double settling = node.kind == Kind::Or ? 1 : 0;
        const double first = operand(0);
        if (first == settling)
            return settling;
        const double second = operand(1);
        return second == settling || !std::isnan(first) ? second : first;
    }
    default: return node.isComparison() ? compared(node.kind, operand(0), operand(1)) : call(node);
    }
}

double Evaluation::call(const FormulaNode& node)
{
    using enum FormulaNode::Kind;
    const auto operand = [&](std::size_t index) { return (*this)(node.operands[index]); };
    const auto extreme = [](double one, double other, bool least) {
        return std::isnan(other) || (least ? other < one : other > one) ? other : one;
    };
    if (node.kind == Curve)
        return curve(node.operands);
    double value = operand(0);
    switch (node.kind) {
    case If:
        if (!std::isnan(value))
            return operand(value != 0 ? 1 : 2);
        value = operand(1);
        return value == operand(2) ? value : std::nan("");
    case Abs: return std::abs(value);
    case Sqrt: return std::sqrt(value);
    case Exp: return exponential(value);
    case Pow: return raised(value, operand(1));
    case Clamp: return extreme(extreme(value, operand(1), false), operand(2), true);
    default:
        for (std::size_t index = 1; index < node.operands.size(); ++index)
            value = extreme(value, operand(index), node.kind == Min);
        return value;
    }
}

double Evaluation::curve(const std::vector<FormulaNode>& operands)
{
    const double x = (*this)(operands[0]);
    double left = 0;
    for (std::size_t point = 1; point < operands.size(); point += 2) {
        const double right = (*this)(operands[point]);
        if (std::isnan(x) || std::isnan(right))
            return std::nan("");
        if (x < right && point > 1) {
            const double from = (*this)(operands[point - 1]);
            return from + ((*this)(operands[point + 1]) - from) * (x - left) / (right - left);
        }
        if (x <= right)
            return (*this)(operands[point + 1]);
        left = right;
    }
    return (*this)(operands.back());
}

} // namespace sightline
