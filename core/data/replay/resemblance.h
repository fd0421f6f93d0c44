#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace sightline {

/// Whether a name that we do not know is a misspelling or a common synonym of one of ours. A studio's own names must
/// not count, so it is far stricter than a "did you mean".
bool resembles(std::string_view theirs, std::string_view ours);

std::optional<std::string_view> resembledAmong(std::string_view theirs, std::span<const std::string_view> ours);

} // namespace sightline
