#pragma once

#include "core/data/match/claim.h"
#include "core/data/match/doubt.h"
#include "core/data/match/input_event.h"
#include "core/data/match/map.h"
#include "core/data/match/track.h"

#include <set>
#include <span>

namespace sightline {

enum class Mode { Pvp, Pve };
constexpr auto namesOf(Mode)
{
    return std::array{"pvp", "pve"};
}

enum class Difficulty { Easy, Medium, Hard };
constexpr auto namesOf(Difficulty)
{
    return std::array{"easy", "medium", "hard"};
}

constexpr std::string_view kDefaultRules = "armored-0.21";

struct MatchInfo {
    std::string name;
    Clock clock;
    std::uint64_t seed = 0;
    std::string rules{kDefaultRules};
    std::string rulesToml; ///< The rules in full; when set, `rules` is only their name.
    Mode mode = Mode::Pvp;
    std::optional<Difficulty> difficulty;
    double ambientLight = 1;
    std::string startedAt;
    std::string mapName;
    bool allClaims = false;
    bool allChecks = false;
    bool claimsCountContacts = false; ///< The server claims a contact as spotted.
    std::string engineVersion;
    bool complete = true; ///< False unless the recording is known to reach the end of the match.
    bool allPoses = true; ///< False where a unit with no position may be in play all the same.
    bool endsWithClock = true; ///< False where the recording's end says nothing of the players' clock.
    bool inspect = true; ///< False for a slice, which carries the doubts of the whole in place of its own.
    std::string extraAxes; ///< Those of unknown records and fields, which are kept as they were written.
    UnitIndex recorder = kNoUnit; ///< The player whose view this is; none for a server's recording.
    Tick opensAt = 0; ///< In a slice, where the range begins; what lies before only leads up to it.
    Tick timeLimit = 0; ///< When the players' clock would run out; 0 for the end of the recording.
    Vars vars; ///< The world's first values.
    JsonText extra;
};

/// The dotted number in `engineVersion`, or else in a name such as "Spring 106.0, first round".
std::optional<std::string> engineVersionOf(const MatchInfo& info);

/// Everything recorded: inputs, and the server's claims. Shared as `const` once it is settled.
struct Match {
    MatchInfo info;
    Map map;
    std::vector<Unit> units;
    std::vector<Track> tracks; ///< One for each unit.
    std::vector<InputEvent> inputEvents;
    std::vector<Claim> claims;
    std::vector<Expectation> expectations;
    std::vector<JsonText> poseExtras;
    std::vector<JsonText> otherRecords; ///< Records of types that this version does not know.
    Tick end = 0; ///< The last tick.
    JsonText endExtra;
    Doubts doubts;

    const Clock& clock() const { return info.clock; }

    /// When the players' clock runs out, if that is known.
    std::optional<Tick> clockEnd() const;

    /// Whether it holds only what one player or one side knew.
    bool isOneSided() const { return info.recorder != kNoUnit || !info.allPoses; }

    UnitIndex addUnit(Unit unit);

    void settleTimedRecords();
    /// Puts timed records in order, and ends the match at `statedEnd` or else on its last record.
    void settle(std::optional<Tick> statedEnd);

    /// `cause` says where and how.
    void markCut(std::string cause);
    static bool isCut(const Doubt& doubt);

    /// Whether the claim is one of a server's every check, and so is no news.
    bool isRoutine(const Claim& claim) const { return claim.means == ClaimKind::Check && info.allChecks; }

    /// Says that it is no longer the match that was played, and drops what the server said of that one.
    void markAltered(const std::string& how);
    static bool isAltered(const Doubt& doubt) { return doubt.kind == "altered"; }
    bool isAltered() const
    {
        return std::ranges::any_of(doubts, [](const Doubt& doubt) { return isAltered(doubt); });
    }

    /// Takes the objects out of the map, with all that happens to them.
    void deleteObjects(const std::set<std::string, std::less<>>& ids);

    bool restsOnTypicalFigures() const;
    std::size_t unitsLackingFigures() const;
    std::size_t poseCount() const;
    std::size_t shotCount() const;

    /// The units with this id, or with this text in their name, whatever its letter case and accents.
    std::vector<UnitIndex> unitsLike(std::string_view part) const;

    /// A unit by id, by name, or by a part of a name that no other has.
    UnitIndex findUnit(std::string_view idOrName) const;
    /// The same by whole names, apart from letter case, accents and a clan tag: for when nobody sees who is meant.
    UnitIndex findWholeName(std::string_view idOrName) const;
    UnitIndex unitOrNone(std::string_view idOrName) const { return idOrName.empty() ? kNoUnit : findUnit(idOrName); }

    /// Reads a time that must lie within the match. "-3:20" and "3:20 left" count back from clockEnd().
    Tick parseTime(std::string_view text) const;
};

/// Takes from the front of a list in tick order its records through `tick`.
template <class Timed>
std::span<const Timed> takeThrough(std::span<const Timed>& records, Tick tick)
{
    const auto end = std::ranges::find_if(records, [&](const Timed& record) { return record.tick > tick; });
    const std::span<const Timed> taken(records.begin(), end);
    records = records.subspan(taken.size());
    return taken;
}

/// The records from tick `first` through `last`, of a list in tick order.
template <class Timed>
std::span<const Timed> between(const std::vector<Timed>& records, Tick first, Tick last)
{
    const auto begin = std::ranges::lower_bound(records, first, {}, &Timed::tick);
    return {begin, std::ranges::upper_bound(begin, records.end(), last, {}, &Timed::tick)};
}

} // namespace sightline
