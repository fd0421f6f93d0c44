#pragma once

#include "core/sight/sight_line.h"
#include "core/sight/verdict.h"
#include "core/spotting/camouflage.h"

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
    CamouflageTerms terms; ///< With a base of 0 where that is unknown.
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
};

/// False where the distance alone settles the check.
bool needsRays(const Check& check);

/// The verdict alone: it stops at the first ray that settles it, and adds how many that took to `rays`.
Outcome decide(const Check& check, std::uint16_t* rays = nullptr);

/// The same verdict, by the same code, with every ray cast and recorded.
CheckReport examine(const Check& check);

/// The formula, capped, and scaled in PvE.
double spottingDistance(double viewRange, double camouflage, Mode mode, const Rules& rules);

} // namespace sightline
