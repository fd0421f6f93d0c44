#pragma once

#include "core/tools/audit/diagnosis.h"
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

/// Of the transitions that can be judged, unclaimed ones too, how many agree or differ only in timing.
struct Agreement {
    std::size_t agreed = 0;
    std::size_t judged = 0;

    void add(const Agreement& other)
    {
        agreed += other.agreed;
        judged += other.judged;
    }
    /// Nothing if there are none.
    std::optional<double> share() const
    {
        return judged == 0 ? std::nullopt : std::optional(static_cast<double>(agreed) / static_cast<double>(judged));
    }
    /// "97.5 %", rounded down.
    std::string words() const;
};

struct Audit : Ranking {
    std::vector<Finding> claims;
    std::vector<Finding> unclaimed;

    std::size_t count(ClaimStatus status) const { return std::ranges::count(claims, status, &Finding::status); }
    bool hasDispute() const { return count(ClaimStatus::Disagrees) > 0 || !unclaimed.empty(); }

    Agreement agreementAmong(
        const std::function<bool(const Finding&)>& wanted = [](const Finding&) { return true; }) const;
    std::optional<double> agreement() const { return agreementAmong().share(); }
    std::string summary() const;
};

/// A finding that is not plain agreement, with how many knock-on errors are folded under it.
struct Remark {
    const Finding* finding = nullptr;
    std::size_t knockOns = 0;
};

/// Disputes first, then borderline, unknown and timing; each kind by time.
std::vector<Remark> remarksOf(const Audit& audit);

/// Where the server recorded every check, they are made at its times, unless the user has chosen a schedule.
MatchContext onServersSchedule(const MatchContext& context);

enum class Causes { Seek, Skip };

/// Sets the server's claims against our results, on the server's schedule.
Audit audit(const Execution& execution, const RunOptions& options = {}, Causes causes = Causes::Seek);

} // namespace sightline
