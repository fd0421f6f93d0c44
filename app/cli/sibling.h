#pragma once

#include <span>
#include <string_view>

namespace sightline {

/// Becomes the program of that name beside this one, with the arguments that followed the command. What needs Qt is a
/// program of its own, so that the other commands never wait for it to load.
[[noreturn]] void becomeSibling(std::string_view name, std::span<char*> arguments);

} // namespace sightline
