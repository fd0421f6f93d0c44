#pragma once

#include "core/tools/shots/shot_report.h"

#include <map>

namespace sightline {

/// Alert is "in this state or a higher one", and Meter "in A's state, but over a point from A's value". The last three
/// hold for the one tick of a trigger: it fires, it hits the target, it lands apart from A's shell.
enum class Aspect { Visibility, Indicator, Contact, Alert, Meter, Shot, Hit, Landing };
constexpr auto namesOf(Aspect)
{
    return std::array{"visibility", "indicator", "contact", "alert", "meter", "shot", "hit", "landing"};
}

/// Something that is so or not on each tick, such as "team blue sees this unit".
struct Subject {
    Aspect aspect = Aspect::Visibility;
    UnitIndex target = kNoUnit;
    TeamIndex team = kNoTeam;
    UnitIndex observer = kNoUnit; ///< Or the shooter, who is also the target where there is no other.

    Alert state = Alert::Idle;

    bool isShot() const { return aspect >= Aspect::Shot; }

    friend auto operator<=>(const Subject&, const Subject&) = default;
};

enum class Truth : std::uint8_t { No, Yes, Unknown };

/// All that a rule set concluded, in a form that is the same for every system, so that any two can be compared.
/// A subject is No until its first entry.
using Signals = std::map<Subject, std::vector<Timed<Truth>>>;

/// A meter's value and where a shell lands are no yes or no, so they are told against side `a`.
Signals signalsOf(const Execution& execution, const Execution& a);

/// A stretch in which a subject is certainly so under one rule set, and certainly not under the other.
struct Difference {
    Subject subject;
    Tick from = 0;
    Tick until = 0; ///< The first tick after it.
    bool onlyInB = false;
    std::vector<std::string> because = {};
    bool combination = false; ///< No one of those keys causes it alone.
    bool bySmoke = false; ///< On the other side, smoke cut the linger short.

    std::optional<ShotKey> shot() const
    {
        return subject.isShot() ? std::optional(ShotKey{from, subject.observer}) : std::nullopt;
    }
    Tick length() const { return until - from; }
};

/// By time, from tick `first` through `last`.
std::vector<Difference> differencesBetween(const Signals& a, const Signals& b, Tick first, Tick last);

/// On how many of a difference's ticks these signals are as B's are.
Tick ticksLikeB(const Signals& signals, const Difference& difference);

} // namespace sightline
