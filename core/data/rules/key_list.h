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

/// Collects keys, table by table. What they affect, and when, holds for the keys that follow until it is said anew.
class KeyList {
public:
    /// The sight system whose keys follow; empty for the shared ones.
    void system(std::string_view name) { m_system = name; }

    void table(std::string name, Affects effects, Usage usage = {})
    {
        m_table = std::move(name);
        affect(effects, std::move(usage));
    }

    KeyList& affect(Affects effects, Usage usage = {})
    {
        m_affects = effects;
        m_usage = std::move(usage);
        return *this;
    }

    template <class Value>
    void add(std::string_view name, Value& value, const Measure& measure, std::string_view help)
    {
        push(name, &value, measure, help);
    }

    void choice(std::string_view name, Choice choice, std::string_view help)
    {
        push(name, std::move(choice), {}, help);
    }

    template <Named Enum>
    void choice(std::string_view name, Enum& value, std::string_view help)
    {
        constexpr auto kNames = namesOf(Enum{});
        choice(name,
            Choice{{kNames.begin(), kNames.end()}, static_cast<std::size_t>(value),
                [&value](std::size_t index) { value = static_cast<Enum>(index); }},
            help);
    }

    /// Labels the key that was added last.
    void call(std::string label) { m_keys.back().label = std::move(label); }

    void makeFurtherKeysOptional(bool optional = true) { m_optional = optional; }
    std::vector<RuleKey> take() { return std::move(m_keys); }

private:
    void push(std::string_view name, RuleKey::Value value, const Measure& measure, std::string_view help)
    {
        m_keys.push_back({fmt::format("{}.{}", m_table, name), std::move(value), measure, help, m_affects, m_usage,
            overlap(m_affects, Affects::Verdict) ? m_system : "", m_optional});
    }

    std::string_view m_system;
    std::string m_table;
    Affects m_affects = Affects::Everything;
    Usage m_usage;
    bool m_optional = false;
    std::vector<RuleKey> m_keys;
};

/// `sight.model` and each system's own keys. The list of systems, engine/system_list.cpp, defines this.
void addSystemKeys(KeyList& keys, Rules& rules);

void addFireControlKeys(KeyList& keys, Rules& rules);

} // namespace sightline
