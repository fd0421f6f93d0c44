#include "core/systems/senses/sensing.h"

#include "core/systems/readings.h"

namespace sightline {

namespace {

/// So that it holds whichever of the two is true.
void widenTo(Sensing& sensing, const Sensing& other)
{
    sensing.maybeSmoked = sensing.maybeSmoked || other.maybeSmoked
        || (sensing.detected == Outcome::Smoked) != (other.detected == Outcome::Smoked);
    sensing.detected = commonTo(sensing.detected, other.detected);
    sensing.leastGain = std::min(sensing.leastGain, other.leastGain);
    sensing.mostGain = std::max(sensing.mostGain, other.mostGain);
}

Sensing readOff(const CompiledSense& sense, Evaluation& values)
{
    Sensing sensing;
    if (sense.detects)
        sensing.detected = outcomeOfFlag(values(sense.detects->root));
    if (sense.gain) {
        const double gain = values(sense.gain->root);
        sensing.gain = sensing.leastGain = std::isnan(gain) ? 0 : gain;
        sensing.mostGain = std::isnan(gain) ? kInfinity : gain;
    }
    return sensing;
}

Sensing senseRemembering(const CompiledSense& sense, const Pairing& pair, const SenseMemory& memory,
    std::span<std::optional<Bearing>> bearings, RayTable* table)
{
    Evaluation values(pair, sense.terms, bearings);
    values.remember(memory);
    const double looks = values(sense.when.root);
    if (looks == 0)
        return {};
    SenseRays rays;
    if (sense.rays) {
        rays = table != nullptr ? castEveryRay(sense, pair, *table) : castForVerdict(sense, values);
        values.setRays(rays.certain);
    }
    Sensing sensing = readOff(sense, values);
    if (sense.rays)
        sensing.rays = rays.certain;
    // Uncertain rays are opened one by one, since a formula need not grow with their number.
    for (RayFigures some = rays.possible; some.open > rays.certain.open; --some.open) {
        values.setRays(some);
        widenTo(sensing, readOff(sense, values));
    }
    if (sensing.detected == Outcome::Failed && sense.detects && rays.butForSmoke.open > rays.certain.open) {
        values.setRays(rays.butForSmoke);
        sensing.detected = values(sense.detects->root) == 1 ? Outcome::Smoked : Outcome::Failed;
    }
    if (std::isnan(looks)) {
        widenTo(sensing, {});
        sensing.gain = 0;
    }
    return sensing;
}

} // namespace

Sensing senseOf(const CompiledSense& sense, const Pairing& pair, const SenseMemory& memory,
    std::span<std::optional<Bearing>> bearings, RayTable* table)
{
    if (memory.outcome != Outcome::Unknown || (sense.uses & usesOf(Builtin::WasDetected)) == 0)
        return senseRemembering(sense, pair, memory, bearings, table);
    // Tried both ways, or one unknown verdict would leave all later ones unknown.
    Sensing sensing
        = senseRemembering(sense, pair, {Outcome::Failed, memory.checked, memory.detected}, bearings, table);
    const Sensing other
        = senseRemembering(sense, pair, {Outcome::Passed, memory.checked, memory.detected}, bearings, table);
    widenTo(sensing, other);
    sensing.rays = other.rays ? other.rays : sensing.rays;
    return sensing;
}

bool turnsCouldTell(const CompiledSense& sense, const Pairing& pair, const SenseMemory& memory)
{
    if ((sense.when.root.uses & kUsesAngles) != 0)
        return true;
    Evaluation values(pair, sense.terms);
    values.remember(memory);
    return (sense.rays || (sense.uses & kUsesAngles) != 0) && values(sense.when.root) != 0;
}

Sensing judgeSense(const CompiledSense& sense, const Pairing& pair, const SenseMemory& memory,
    std::span<std::optional<Bearing>> bearings)
{
    Sensing sensing = senseOf(sense, pair, memory, bearings);
    if (!pair.mayBeOpen())
        return sensing;
    const Readings readings(pair);
    const auto look = [&](const Pairing& reading) {
        widenTo(sensing, senseOf(sense, reading, memory));
        return sensing.detected != Outcome::Unknown || sense.gain;
    };
    readings.forEach([&](const Pairing& reading) {
        return (&reading == &pair || look(reading))
            && (!readings.hasAngles() || !turnsCouldTell(sense, reading, memory)
                || readings.forEachAngle(reading, sense.detects ? Sweep::Fine : Sweep::Coarse, look));
    });
    return sensing;
}

SenseMemory memoryOf(std::size_t sense, const Pairing& pair)
{
    const auto& log = pair.now.senseLog;
    return log ? log->memoryBefore(pair.observerIndex, pair.targetIndex, sense, pair.now.tick) : SenseMemory{};
}

} // namespace sightline
