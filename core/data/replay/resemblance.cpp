#include "core/data/replay/resemblance.h"

#include "core/foundation/text.h"

#include <algorithm>
#include <array>

namespace sightline {
namespace {

/// Our name, then others' for it.
constexpr std::array<std::string_view, 32> kSynonyms{"axes axis", "vars variable", "sound noise",
    "spawn respawn revive", "look gaze", "fire shot shoot firing gunfire shotfired weaponfired",
    "destroyed destroy kill killed death die died dead", "pose pos position transform", "absent absence",
    "burning burn onfire ignite", "designate designation", "smoke smokescreen smokecloud", "remove removal delete",
    "solid wall obstacle building", "foliage bush tree vegetation", "lamp light", "terrain ground heightmap",
    "claim spot spotted", "expect expectation assert", "yaw heading facing", "rot rotation quat quaternion",
    "turret turretyaw turretangle", "gun gunpitch gunelevation", "camo camouflage",
    "viewrange view sightrange visionrange viewdistance", "equipment equip gear", "class unitclass vehicleclass",
    "tickrate tickspersecond", "dims dimensions", "ambientlight ambient", "rules ruleset", "approximate approx"};

/// They are a letter away from a name of ours, and mean something else.
constexpr std::string_view kOrdinaryWords = " aces axles blocked cam camp clans clash claws code core file firm five "
                                            "guild king leader loaded lock loop loot march mine "
                                            "mint mod model mods more move node patch pinch poke post prone role roles "
                                            "runes seat seen send shade shape shard share sold "
                                            "speed spoke stack stage stats teams ";

std::string lettersOf(std::string_view name)
{
    std::string letters = lowerAscii(name);
    std::erase_if(letters, [](char letter) { return letter == '_' || letter == '-' || letter == ' '; });
    return letters;
}

bool isInflected(std::string_view word, std::string_view stem)
{
    constexpr std::array<std::string_view, 5> kEndings{"", "s", "es", "d", "ed"};
    return word.starts_with(stem) && std::ranges::count(kEndings, word.substr(stem.size())) > 0;
}

bool isSwapped(std::string_view word, std::string_view meant)
{
    const auto differing = std::ranges::mismatch(word, meant).in1 - word.begin();
    std::string swapped(word);
    if (differing + 1 < std::ssize(word))
        std::iter_swap(swapped.begin() + differing, swapped.begin() + differing + 1);
    return swapped == meant;
}

std::string undoubled(std::string word)
{
    word.erase(std::ranges::unique(word).begin(), word.end());
    return word;
}

bool isSlip(const std::string& word, const std::string& meant)
{
    if (meant.size() < 3 || kOrdinaryWords.find(" " + word + " ") != std::string_view::npos)
        return false;
    if (isInflected(word, meant) || isSwapped(word, meant) || undoubled(word) == undoubled(meant))
        return true;
    // Short words are a letter apart all the time, above all in their first.
    const bool sameStart = word.starts_with(meant.front());
    const std::size_t allowed = meant.size() >= 9 && sameStart ? 2 : meant.size() >= (sameStart ? 4 : 7) ? 1 : 0;
    return word.size() <= meant.size() + allowed && editDistance(word, meant) <= allowed;
}

} // namespace

bool resembles(std::string_view theirs, std::string_view ours)
{
    const std::string word = lettersOf(theirs);
    const std::string meant = lettersOf(ours);
    const auto row
        = std::ranges::find_if(kSynonyms, [&](std::string_view names) { return names.starts_with(meant + " "); });
    const auto isIt = [&](const std::string& synonym) { return word == synonym || word == synonym + "s"; };
    return word == meant || isSlip(word, meant)
        || (row != kSynonyms.end() && std::ranges::any_of(split(*row, " "), isIt));
}

std::optional<std::string_view> resembledAmong(std::string_view theirs, std::span<const std::string_view> ours)
{
    const auto found = std::ranges::find_if(ours, [&](std::string_view name) { return resembles(theirs, name); });
    return found == ours.end() ? std::nullopt : std::optional(*found);
}

} // namespace sightline
