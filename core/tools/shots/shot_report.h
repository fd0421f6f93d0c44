#pragma once

#include "core/engine/execution.h"
#include "core/tools/shots/miss.h"
#include "core/world/words/json_values.h"

namespace sightline {

enum class ShotOutcome { Hit, Miss, Blocked, NoTarget, InFlight, Refused, Unknown };
constexpr auto namesOf(ShotOutcome)
{
    return std::array{"hit", "miss", "blocked", "no-target", "in-flight", "refused", "unknown"};
}

/// Names one shot under any rules.
struct ShotKey {
    Tick tick = 0;
    UnitIndex shooter = kNoUnit;

    friend auto operator<=>(const ShotKey&, const ShotKey&) = default;
};

struct ShotReport {
    Shot shot;
    ShotOutcome outcome = ShotOutcome::Miss;
    std::optional<Miss> miss;
    TableBy<MissPart, std::string> causes; ///< What lies behind each part.
    std::string summary;
    std::vector<std::string> notes;

    ShotKey key() const { return {shot.tick, shot.shooter}; }
};

/// The first that could change where a shell lands, or what it strikes; or null.
const Doubt* doubtOn(const Shot& shot, const MatchContext& context);

ShotReport reportOn(const Shot& shot, const Execution& execution);
/// Null if there is no such shot under these rules.
const Shot* findShot(const Timeline& timeline, const ShotKey& key);
/// The shooter's shot nearest to a tick. Refuses a unit that has none.
const Shot& nearestShot(const Execution& execution, UnitIndex shooter, Tick tick);

/// "range error", "gun lag".
std::string_view partWords(MissPart part);
/// "4.1 m low, 20 cm right".
std::string offsetWords(const Offset& offset);
/// "HE", "the coaxial gun".
std::string_view roundWords(Round round);

Json toJson(const ShotReport& report, const MatchContext& context);

} // namespace sightline
