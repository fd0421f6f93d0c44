#pragma once

#include "core/foundation/error.h"
#include "core/foundation/text.h"

#include <array>

namespace sightline {

/// An enumeration whose values have names in files: `namesOf(Enum)` lists them in order.
template <class Enum>
concept Named = std::is_enum_v<Enum> && requires { namesOf(Enum{}); };

template <Named Enum>
constexpr std::size_t kCountOf = namesOf(Enum{}).size();

template <Named Enum>
constexpr std::string_view nameOf(Enum value)
{
    return namesOf(Enum{})[static_cast<std::size_t>(value)];
}

/// The index of `text` among `names`, in any letter case. `what` says in the error what was being read.
template <class Names>
std::size_t indexOfName(const Names& names, std::string_view text, std::string_view what)
{
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (equalsIgnoringCase(names[index], trimmed(text)))
            return index;
    }
    const std::vector<std::string> choices(names.begin(), names.end());
    refuse("{} is \"{}\" but must be {}{}", what, text, listed(choices, "or"), didYouMean(text, choices));
}

template <Named Enum>
Enum parseName(std::string_view text, std::string_view what)
{
    return static_cast<Enum>(indexOfName(namesOf(Enum{}), text, what));
}

/// A value for each member of an enumeration.
template <Named Enum, class Value>
struct TableBy {
    std::array<Value, kCountOf<Enum>> values{};

    Value& operator[](Enum key) { return values[static_cast<std::size_t>(key)]; }
    const Value& operator[](Enum key) const { return values[static_cast<std::size_t>(key)]; }

    friend bool operator==(const TableBy&, const TableBy&) = default;
};

template <Named Enum>
constexpr auto allOf()
{
    std::array<Enum, kCountOf<Enum>> values{};
    for (std::size_t index = 0; index < values.size(); ++index)
        values[index] = static_cast<Enum>(index);
    return values;
}

} // namespace sightline
