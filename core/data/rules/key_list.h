#pragma once

#include "core/data/rules/keys.h"

namespace sightline {

constexpr Measure kFractionRule{"fraction", 0, 1, true};
constexpr Measure kSignedFractionRule{"fraction", -1, 1, true};
constexpr Measure kMetresRule{"m", 0, 1e6};
constexpr Measure kSizeRule{"m", 0, 1000};
constexpr Measure kSecondsRule{"s", 0, 3600};
constexpr Measure kSpeedRule{"m/s", 0, kInfinity};
constexpr Measure kFactorRule{"factor", 0, 10, true};
constexpr Measure kCountRule{"count", 1, 360};
constexpr Measure kAcuteRule{"degrees", 0, 90};

/// Collects keys, table by table.
class KeyList {
public:
    void table(std::string name) { m_table = std::move(name); }

    template <class Value>
    void add(std::string_view name, Value& value, const Measure& measure, std::string_view help)
    {
        m_keys.push_back({fmt::format("{}.{}", m_table, name), &value, measure, help});
    }

    template <Named Enum>
    void choice(std::string_view name, Enum& value, std::string_view help)
    {
        constexpr auto kNames = namesOf(Enum{});
        const Choice choice{{kNames.begin(), kNames.end()}, static_cast<std::size_t>(value),
            [&value](std::size_t index) { value = static_cast<Enum>(index); }};
        m_keys.push_back({fmt::format("{}.{}", m_table, name), choice, {}, help});
    }

    std::vector<RuleKey> take() { return std::move(m_keys); }

private:
    std::string m_table;
    std::vector<RuleKey> m_keys;
};

void addStealthKeys(KeyList& keys, Rules& rules);
void addFireControlKeys(KeyList& keys, Rules& rules);

} // namespace sightline
