#include "core/tools/validate/validate.h"

#include "core/tools/validate/continuity.h"
#include "core/tools/validate/ground_contact.h"
#include "core/tools/validate/motion.h"
#include "core/tools/validate/probes.h"
#include "core/tools/validate/records.h"

namespace sightline {

Problems validate(const Match& match, const World& world)
{
    Problems problems;
    checkClock(match, problems);
    if (problems.empty())
        checkFrameByMovement(match, problems);
    if (problems.empty())
        checkGroundContact(match, world, problems);
    if (std::ranges::count(problems, Severity::Error, &Problem::severity) == 0) {
        checkProbes(match, world, problems);
        checkAngles(match, problems);
        checkContinuity(match, problems);
    }
    checkClaims(match, problems);
    checkRecordedGaps(match, problems);
    for (const std::string& warning : match.warnings)
        problems.push_back({Severity::Warning, "input", warning});
    std::ranges::stable_sort(problems, std::greater{}, &Problem::severity);
    return problems;
}

} // namespace sightline
