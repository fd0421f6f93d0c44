#pragma once

#include "core/systems/senses/sense_rays.h"

namespace sightline {

/// What one sense makes of one pair.
struct Sensing {
    Outcome detected = Outcome::Failed;
    double gain = 0; ///< Points a second; an unknown one adds nothing.
    double leastGain = 0;
    double mostGain = 0;
    bool maybeSmoked = false;
    std::optional<RayFigures> rays = {}; ///< The certain ones, if any were cast.

    /// What the sense remembers. One that only fills meters has detected whatever it gained from.
    Outcome outcomeFor(const CompiledSense& sense) const
    {
        if (sense.detects)
            return detected;
        return leastGain > 0 ? Outcome::Passed : mostGain > 0 ? Outcome::Unknown : Outcome::Failed;
    }
};

/// As the pair is given. With a table, every ray is cast and listed in it.
Sensing senseOf(const CompiledSense& sense, const Pairing& pair, const SenseMemory& memory,
    std::span<std::optional<Bearing>> bearings = {}, RayTable* table = nullptr);

/// The same under every reading of the pair.
Sensing judgeSense(const CompiledSense& sense, const Pairing& pair, const SenseMemory& memory,
    std::span<std::optional<Bearing>> bearings = {});

/// From the finished run that the pair's tick is from.
SenseMemory memoryOf(std::size_t sense, const Pairing& pair);

/// A sense that only fills meters does nothing for those who keep none.
inline bool serves(const CompiledSense& sense, const UnitStats& observer)
{
    return sense.detects || observer.mind == Mind::Guard;
}

/// False where no turn of a hull or a turret could change what it gives.
bool turnsCouldTell(const CompiledSense& sense, const Pairing& pair, const SenseMemory& memory);

} // namespace sightline
