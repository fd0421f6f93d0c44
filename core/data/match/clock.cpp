#include "core/data/match/clock.h"

#include "core/foundation/error.h"
#include "core/foundation/limits.h"
#include "core/foundation/math/vec.h"
#include "core/foundation/text.h"

namespace sightline {
std::optional<double> parseSeconds(std::string_view text)
{
    text.remove_suffix(text.ends_with('s') ? 1 : 0);
    const std::vector<std::string> parts = split(text, ":");
    if (parts.size() > 3 || std::ssize(parts) != std::ranges::count(text, ':') + 1)
        return std::nullopt;
    double seconds = 0;
    for (const std::string& part : parts) {
        const auto value = parseDecimal(part);
        if (!value || std::signbit(*value) || (&part != &parts.front() && *value >= 60))
            return std::nullopt;
        seconds = seconds * 60 + *value;
    }
    return seconds;
}

std::string Clock::format(Tick tick) const
{
    const long long hundredths = std::llround(seconds(tick) * 100);
    return fmt::format("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100);
}

Tick Clock::parse(std::string_view text) const
{
    text = trimmed(text);
    std::optional<double> time;
    if (!text.starts_with('#'))
        time = parseSeconds(lowerAscii(text));
    else if (const auto tick = parseNumber(text.substr(1)); tick && *tick >= 0 && *tick == std::floor(*tick))
        time = *tick / tickRate;
    if (!time)
        refuse("\"{}\" is not a time; write seconds (61.4), minutes and seconds (1:01.4) or a tick (#1843)", text);
    if (*time > limits::kSeconds)
        refuse("\"{}\" is later than {} hours, the longest match", text, limits::kSeconds / 3600);
    return ticks(*time);
}

} // namespace sightline
