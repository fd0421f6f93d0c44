#include "core/data/match/gunner_value.h"

#include <nlohmann/json.hpp>

namespace sightline {
namespace {

/// The value without its quotes, in lower case. A machine gun or a mode may go by a longer or a shorter name.
std::string wordOf(const GunnerInput& input, std::string_view alias = {}, std::string_view name = {})
{
    const auto value = nlohmann::json::parse(input.value.text, nullptr, false);
    std::string word = lowerAscii(trimmed(value.is_string() ? value.get<std::string>() : input.value.text));
    return word == alias ? std::string(name) : word;
}

} // namespace

FcsMode modeOf(const GunnerInput& input)
{
    return parseName<FcsMode>(wordOf(input, "automatic", "auto"), "the value of \"mode\"");
}

Round roundOf(const GunnerInput& input)
{
    return parseName<Round>(wordOf(input, "coaxial", "coax"), "the value of \"ammo\"");
}

LaserWarning warningOf(const GunnerInput& input)
{
    return parseName<LaserWarning>(wordOf(input, "auto", "automatic"), "the value of \"warning\"");
}

double zoomOf(const GunnerInput& input)
{
    const auto zoom = parseNumber(wordOf(input));
    if (!zoom || *zoom <= 0)
        refuse("the value of \"zoom\" is {} but must be a number above 0, such as 8", input.value.text);
    return *zoom;
}

double rangeOf(const GunnerInput& input)
{
    constexpr double kFurthestRange = 1e7;
    const auto range = parseNumber(wordOf(input));
    if (!range || *range <= 0 || *range > kFurthestRange)
        refuse("the gunner action \"range\" needs a \"value\" in metres, above 0");
    return *range;
}

bool isCommanders(const GunnerInput& input)
{
    return !input.value.text.empty() && wordOf(input) == "commander";
}

void checkInput(const GunnerInput& input)
{
    using enum GunnerAction;
    const GunnerAction action = input.action;
    if ((action == Mode || action == Ammo || action == Zoom || action == Warning) && input.value.text.empty())
        refuse("the gunner action \"{}\" needs a \"value\"", nameOf(action));
    if (action == Aim && !input.bearing && !input.elevation)
        refuse("the gunner action \"aim\" needs \"bearing\" and \"elevation\"");
    if (action == Mark && isCommanders(input) && !input.bearing)
        refuse("a commander's \"mark\" needs its own \"bearing\" and \"elevation\"");
    if (action == Mode)
        modeOf(input);
    else if (action == Ammo)
        roundOf(input);
    else if (action == Warning)
        warningOf(input);
    else if (action == Zoom)
        zoomOf(input);
    else if (action == Range)
        rangeOf(input);
}

} // namespace sightline
