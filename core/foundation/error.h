#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <stdexcept>
#include <utility>

namespace sightline {

/// Input that cannot be used. The message names the place, the cause and, where we know it, the cure.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

template <class... Args>
[[noreturn, gnu::cold, gnu::noinline]] void refuse(fmt::format_string<Args...> format, Args&&... args)
{
    throw InputError(fmt::format(format, std::forward<Args>(args)...));
}

/// Runs `work`, and puts `place` before the message of any InputError that it throws.
template <class Work>
decltype(auto) at(std::string_view place, Work&& work)
{
    try {
        return work();
    } catch (const InputError& error) {
        refuse("{}{}{}", place, place.empty() ? "" : ": ", error.what());
    }
}

} // namespace sightline
