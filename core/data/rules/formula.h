#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sightline {

/// Arithmetic over `view_range` and `camo`: numbers, + − × ÷, brackets, min and max.
/// It is evaluated exactly as written, so that every machine rounds alike.
class Formula {
public:
    Formula() = default; ///< Always 0.
    explicit Formula(std::string_view text);

    const std::string& text() const { return m_text; }
    double operator()(double viewRange, double camo) const;

private:
    enum class Operation : std::uint8_t { Number, ViewRange, Camo, Negate, Add, Subtract, Multiply, Divide, Min, Max };

    struct Step {
        Operation operation;
        double number = 0;
    };

    class Parser;

    std::string m_text;
    std::vector<Step> m_steps; ///< In postfix order.
};

} // namespace sightline
