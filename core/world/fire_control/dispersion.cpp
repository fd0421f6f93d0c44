#include "core/world/fire_control/dispersion.h"

#include <charconv>
#include <fmt/format.h>

namespace sightline {
namespace {

std::uint64_t dispersionKeyOf(const Unit& shooter)
{
    std::uint64_t key = 0;
    const std::string& stated = shooter.dispersionKey;
    if (std::from_chars(stated.data(), stated.data() + stated.size(), key, 16).ec == std::errc{})
        return key;
    for (const unsigned char letter : shooter.id)
        key = Random(key, letter).bits();
    return key;
}

} // namespace

Random dispersionDraws(const Unit& shooter, std::uint64_t seed, int number)
{
    return Random(seed, dispersionKeyOf(shooter), number);
}

std::string portableDispersionKey(const Unit& shooter, std::uint64_t seed)
{
    // Random adds a key to the state that its seed gave, so the key can make up for another seed.
    return fmt::format("{:016x}", dispersionKeyOf(shooter) + Random(seed).state() - Random(0).state());
}

} // namespace sightline
