#pragma once

#include "core/systems/spotting/camouflage.h"
#include "core/world/sight/sight_line.h"
#include "core/world/sight/verdict.h"

namespace sightline {

/// One observer looking for one target.
struct Check {
    Actor observer;
    Actor target;
    Surroundings surroundings;
    Mode mode = Mode::Pvp;
    std::uint32_t turn = 0; ///< How many checks this pair has had, which picks an alternating spotter.
};

struct CheckedRay {
    std::size_t spotter = 0;
    std::size_t point = 0;
    SightLine line;
    double bonus = 0;
    bool inCone = false; ///< Near enough to the gun to see further.
    Range reach; ///< The spotting distance along it, were it open.
};

/// A check with all of its working. Figures that the recording lacks, and those that follow from them, are empty.
struct CheckReport {
    Outcome outcome = Outcome::Failed;
    Reason reason = Reason::TooFar;
    double distance = 0;
    std::vector<CheckedRay> rays; ///< By spotter, then by check point.
    std::size_t decidingRay = 0;
    std::vector<double> terms; ///< As camouflageTermsOf gives them.
    double added = 0; ///< By modifiers.
    std::optional<double> ownCamouflage;
    double environment = 0;
    std::optional<double> totalCamouflage;
    std::optional<double> viewRange;
    std::optional<double> spottingDistance;
    Range reach; ///< The bounds of the spotting distance.

    /// The least view range that passes along the deciding ray, against the least camouflage; nothing if none does.
    std::optional<double> neededViewRange;

    const CheckedRay& deciding() const { return rays[decidingRay]; }
    std::size_t count(Clearance clearance) const;
    double term(std::string_view name) const;
};

/// False where the distance alone settles the check.
bool needsRays(const Check& check);

/// The verdict alone. It tests the rays together, and traces one alone only where that leaves it unsure.
Verdict verdictOf(const Check& check);
Verdict verdictOf(const Check& check, double distance);

/// The factors between which other rules change the sum of foliage along any ray.
struct FoliageChange {
    double least = 1;
    double most = 1;

    bool isBounded() const { return most < kInfinity; }
};

/// Brings up to date a verdict that the check had under other camouflage and view-range rules, or returns false if its
/// rays must be cast. It reads no pose.
bool carryOver(Verdict& verdict, const Check& check, double distance, const FoliageChange& change);
inline Outcome decide(const Check& check)
{
    return verdictOf(check).outcome;
}

/// The same verdict, with every ray traced alone and recorded.
CheckReport examine(const Check& check);

/// Past this, no check passes.
inline double furthestSpot(Mode mode, const Rules& rules)
{
    return std::max(
        rules.spotting.proximity, rules.spotting.maxDistance * (mode == Mode::Pve ? rules.pve.distanceFactor : 1));
}

} // namespace sightline
