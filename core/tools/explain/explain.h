#pragma once

#include "core/systems/grid/grid_report.h"
#include "core/systems/stealth/meter_report.h"

namespace sightline {

/// One observer, one target, one tick.
struct Question {
    Tick tick = 0;
    UnitIndex observer = kNoUnit;
    UnitIndex target = kNoUnit;

    friend bool operator==(const Question&, const Question&) = default;
};

/// One line of a sum, with where its figure came from.
struct Term {
    std::string name;
    std::string value;
    std::string source;
    bool assumed = false; ///< The figure is our guess, not the game's.
    bool total = false;
};

struct Explanation {
    Question question;
    Snapshot snapshot;
    std::optional<CheckReport> check; ///< Nothing when either unit is destroyed or has no position.
    std::optional<GridReport> grid; ///< In place of the check, under grid sight.
    std::optional<MeterReport> meter; ///< Beside either, for an observer with a mind.
    std::optional<bool> spotted; ///< Nothing when it cannot be known.
    std::string reason; ///< A Reason's name, "destroyed" or "asleep".
    std::string summary;

    bool due = false;
    std::optional<Timed<Outcome>> previous; ///< The pair's last check before this tick.
    bool stands = false; ///< That check passed, and nothing has voided it since.
    std::optional<Tick> next;
    Visibility visibility = Visibility::Hidden; ///< For the observer's team.
    bool assumed = false; ///< It rests on typical figures.

    std::vector<std::string> missing; ///< What the recording lacks for this check.
    std::vector<std::string> changes; ///< Since the previous check.
    std::vector<std::string> notes;
    std::vector<Term> camouflage;
    std::vector<Term> range;

    /// For an observer with a mind, its meter matters more than its check.
    const std::string& headline() const { return meter ? meter->summary : summary; }

    /// The ray that decides, under either kind of sight; null if there is none.
    const SightLine* decidingLine() const { return check ? &check->deciding().line : grid ? &grid->line : nullptr; }
};

/// The check on that tick, due or not. Refuses two allies.
Explanation explain(const Execution& execution, const Question& question);

/// The check as it would be in a snapshot and on a context that have been altered. Its changes are those from the
/// recording.
Explanation explainAltered(
    const Execution& execution, const Question& question, const MatchContext& context, Snapshot snapshot);

/// The ids of the solids that block a check's rays and the foliage that covers them, the deciding ray's first.
std::vector<std::string> objectsOn(const CheckReport& check, const Map& map);

/// The check alone, where both units can take part.
std::optional<CheckReport> examineAt(
    const MatchContext& context, const Snapshot& snapshot, UnitIndex observer, UnitIndex target);

/// The tick nearest to a claim's, within its slack, at which its units are present; its own if there is none.
Tick tickOf(const Claim& claim, const Execution& execution);

/// Where the server claims this very check but a unit is not there yet, the question moved within the claim's slack.
Question withinSlack(const Question& question, const Execution& execution);

} // namespace sightline
