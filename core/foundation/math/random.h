#pragma once

#include <cstdint>
#include <span>

namespace sightline {

/// Random numbers that depend on their keys alone, so that a tile or a bot draws the same ones whatever else happens.
/// SplitMix64, with our own scaling: the standard library's distributions differ between implementations.
class Random {
public:
    template <class... Keys>
    explicit Random(std::uint64_t seed, Keys... keys)
        : m_state(scramble(seed + kStep))
    {
        ((m_state = scramble(m_state + kStep + static_cast<std::uint64_t>(keys))), ...);
    }

    std::uint64_t state() const { return m_state; }
    std::uint64_t bits() { return scramble(m_state += kStep); }

    /// From 0 up to 1.
    double unit() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
    double between(double low, double high) { return low + (high - low) * unit(); }
    bool chance(double share) { return unit() < share; }
    std::size_t below(std::size_t count) { return static_cast<std::size_t>(unit() * static_cast<double>(count)); }

    const auto& oneOf(const auto& items) { return items[below(std::size(items))]; }

private:
    static constexpr std::uint64_t kStep = 0x9E3779B97F4A7C15;

    static constexpr std::uint64_t scramble(std::uint64_t value)
    {
        value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9;
        value = (value ^ (value >> 27)) * 0x94D049BB133111EB;
        return value ^ (value >> 31);
    }

    std::uint64_t m_state;
};

} // namespace sightline
