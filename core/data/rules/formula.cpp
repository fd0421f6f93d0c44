#include "core/data/rules/formula.h"

#include "core/foundation/error.h"
#include "core/foundation/text.h"

#include <algorithm>
#include <array>

namespace sightline {
namespace {

constexpr std::size_t kMostFormulaSteps = 128;
constexpr int kDeepestFormula = 32;

} // namespace

class Formula::Parser {
public:
    explicit Parser(std::string_view text)
        : m_rest(text)
    {
    }

    std::vector<Step> parse()
    {
        sum();
        if (m_rest.starts_with(','))
            refuse("a comma stands outside min or max; write decimals with a point, as in 0.5");
        if (!m_rest.empty())
            refuse("expected + - * or / before \"{}\"", m_rest);
        return m_steps;
    }

private:
    bool accept(std::string_view token)
    {
        m_rest = trimmed(m_rest);
        if (!m_rest.starts_with(token))
            return false;
        m_rest.remove_prefix(token.size());
        return true;
    }

    void expect(std::string_view token)
    {
        if (accept(token))
            return;
        if (m_rest.starts_with(','))
            refuse("one comma too many: min and max take two values, and decimals take a point, as in 0.5");
        refuse("expected \"{}\" {}", token, here());
    }

    std::string here() const { return m_rest.empty() ? "at the end" : fmt::format("before \"{}\"", m_rest); }

    std::string_view takeWhile(std::string_view letters)
    {
        const std::string_view taken = m_rest.substr(0, m_rest.find_first_not_of(letters));
        m_rest.remove_prefix(taken.size());
        return taken;
    }

    void push(Operation operation, double number = 0)
    {
        if (m_steps.size() == kMostFormulaSteps)
            refuse("the formula has more than {} terms and operators", kMostFormulaSteps);
        m_steps.push_back({operation, number});
    }

    bool acceptMinus() { return accept("-") || accept("−"); }

    void sum()
    {
        product();
        for (bool plus = false; (plus = accept("+")) || acceptMinus();) {
            product();
            push(plus ? Operation::Add : Operation::Subtract);
        }
    }

    void product()
    {
        factor();
        for (bool times = false; (times = accept("*") || accept("×")) || accept("/") || accept("÷");) {
            factor();
            push(times ? Operation::Multiply : Operation::Divide);
        }
    }

    void factor()
    {
        if (++m_depth > kDeepestFormula)
            refuse("the formula is nested more than {} deep", kDeepestFormula);
        if (acceptMinus()) {
            factor();
            push(Operation::Negate);
        } else if (accept("(")) {
            sum();
            expect(")");
        } else if (const std::string_view digits = takeWhile("0123456789."); !digits.empty()) {
            const auto number = parseNumber(digits);
            if (!number)
                refuse("\"{}\" is not a number", digits);
            push(Operation::Number, *number);
        } else {
            word(lowerAscii(takeWhile("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_")));
        }
        --m_depth;
    }

    void word(const std::string& name)
    {
        if (name == "view_range" || name == "camo") {
            push(name == "camo" ? Operation::Camo : Operation::ViewRange);
        } else if (name == "min" || name == "max") {
            expect("(");
            sum();
            expect(",");
            sum();
            expect(")");
            push(name == "min" ? Operation::Min : Operation::Max);
        } else if (name.empty()) {
            refuse("expected a number, view_range or camo {}", here());
        } else {
            refuse("\"{}\" is not one of view_range, camo, min and max{}", name,
                didYouMean(name, {"view_range", "camo", "min", "max"}));
        }
    }

    std::string_view m_rest;
    std::vector<Step> m_steps;
    int m_depth = 0;
};

Formula::Formula(std::string_view text)
    : m_text(text)
    , m_steps(Parser(text).parse())
{
}

double Formula::operator()(double viewRange, double camo) const
{
    std::array<double, kMostFormulaSteps> stack;
    std::size_t size = 0;
    double top = 0;
    for (const auto& [operation, number] : m_steps) {
        switch (operation) {
        case Operation::Number: stack[size++] = std::exchange(top, number); break;
        case Operation::ViewRange: stack[size++] = std::exchange(top, viewRange); break;
        case Operation::Camo: stack[size++] = std::exchange(top, camo); break;
        case Operation::Negate: top = -top; break;
        case Operation::Add: top = stack[--size] + top; break;
        case Operation::Subtract: top = stack[--size] - top; break;
        case Operation::Multiply: top = stack[--size] * top; break;
        case Operation::Divide: top = stack[--size] / top; break;
        case Operation::Min: top = std::min(stack[--size], top); break;
        case Operation::Max: top = std::max(stack[--size], top); break;
        }
    }
    return top;
}

} // namespace sightline
