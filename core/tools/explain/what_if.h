#pragma once

#include "core/engine/execution.h"

namespace sightline {

/// One check with its own copy of everything that it reads, so that any part can be changed and the check run again.
struct Trial {
    struct Side {
        UnitIndex index = kNoUnit;
        Unit unit;
        UnitState state;
    };

    const SightSystem* system = nullptr;
    const MatchContext* context = nullptr;
    const TickState* now = nullptr;
    const Rules* rules = nullptr;
    Side observer;
    Side target;
    Clouds smoke;
    std::shared_ptr<const TickVariables> variables;
    std::string without;
    std::uint32_t turn = 0;

    /// Both units must be able to take part. What it is given must outlive it.
    Trial(const SightSystem& asked, const MatchContext& given, const TickState& tick, UnitIndex observerIndex,
        UnitIndex targetIndex, std::uint32_t pairsTurn);

    /// Of the explanation's verdict.
    Trial(const Explanation& explanation, const MatchContext& given)
        : Trial(*explanation.systems.front(), given, explanation.snapshot, explanation.question.observer,
              explanation.question.target, explanation.turn)
    {
    }

    Outcome outcome() const;
    Examination examine() const;

    /// Moves a unit over the ground, keeping its height above it. False where the ground there is not known.
    bool slide(Side& side, const Vec3& offset) const;

private:
    auto asPair(const auto& ask) const;
};

/// Whether one tick can be tried again with the rule changed. Where rays start and end is too wide a change to offer.
inline bool actsAtOnce(const RuleKey& key)
{
    return !overlap(key.affects, Affects::LaterTicks | Affects::Geometry | Affects::Presence);
}

/// How far a vehicle may be off before a verdict is no longer to be trusted, in metres.
constexpr double kBorderline = 0.05;

/// Whether shifting either vehicle by kBorderline along some axis turns a pass into a failure, or the other way.
bool isBorderline(const Trial& trial);

struct TickRange {
    Tick first = 0;
    Tick last = 0;

    friend bool operator==(const TickRange&, const TickRange&) = default;
};

/// The stretches in which a check of the pair would have passed, but none was due and the last had not.
std::vector<TickRange> missedChances(
    const Execution& execution, UnitIndex observer, UnitIndex target, const Progress& progress = {});

} // namespace sightline
