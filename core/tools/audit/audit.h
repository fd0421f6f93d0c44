#pragma once

#include "core/tools/shots/shot_report.h"

namespace sightline {

enum class ClaimStatus { Agrees, Timing, Borderline, Disagrees, Unknown };
constexpr auto namesOf(ClaimStatus)
{
    return std::array{"agrees", "timing", "borderline", "disagrees", "unknown"};
}

/// A claim with our verdict on it, or a transition of ours that the server should have claimed and did not.
struct Finding {
    std::optional<std::size_t> claim; ///< Its index in the match; nothing for an unclaimed transition.
    Tick tick = 0;
    UnitIndex target = kNoUnit;
    TeamIndex team = kNoTeam;
    bool spotted = false;
    ClaimStatus status = ClaimStatus::Unknown;
    std::string summary = {};
    std::vector<std::string> missing = {};
    std::optional<Question> question = {}; ///< The check that shows it.
    std::optional<std::size_t> dispute = {}; ///< Shared by a first error and its knock-ons.
    std::optional<Tick> followsFrom = {}; ///< The earlier dispute over the same target of which this is a knock-on.
    std::optional<ShotKey> shot = {}; ///< The one that shows an impact claim.
    bool isTransition = true; ///< False for a check that only repeats the pair's last.
};

enum class DiagnosisKind { Term, Rules, Clock, Occluder };
constexpr auto namesOf(DiagnosisKind)
{
    return std::array{"term", "rules", "clock", "occluder"};
}

/// One difference between the server and us that would account for disagreements.
struct Diagnosis {
    DiagnosisKind kind = DiagnosisKind::Rules;
    std::variant<std::string, double>
        value; ///< A term, a preset or an id; for a clock, the seconds by which claims are late.
    std::size_t fixes = 0;
    std::size_t breaks = 0;
    std::string summary;
    UnitIndex unit = kNoUnit; ///< Whose figure a term is.
};

struct Audit {
    std::vector<Finding> claims;
    std::vector<Finding> unclaimed;
    std::vector<Diagnosis> diagnoses; ///< The best first.

    std::size_t count(ClaimStatus status) const { return std::ranges::count(claims, status, &Finding::status); }
    bool hasDispute() const { return count(ClaimStatus::Disagrees) > 0 || !unclaimed.empty(); }

    /// Of the transitions that can be judged, unclaimed ones too, the share that agree or differ only in timing.
    /// Nothing if there are none.
    std::optional<double> agreement() const;
    std::string summary() const;
};

/// A finding that is not plain agreement, with how many knock-on errors are folded under it.
struct Remark {
    const Finding* finding = nullptr;
    std::size_t knockOns = 0;
};

/// Disputes first, then borderline, unknown and timing; each kind by time.
std::vector<Remark> remarksOf(const Audit& audit);

/// Its sentence, with what it fixes and breaks.
std::string diagnosisWords(const Diagnosis& diagnosis);

enum class Causes { Seek, Skip };

/// Sets the server's claims against our results. Where the server recorded every check, they are made at its times,
/// unless the user has chosen a schedule.
Audit audit(const Execution& execution, const RunOptions& options = {}, Causes causes = Causes::Seek);

} // namespace sightline
