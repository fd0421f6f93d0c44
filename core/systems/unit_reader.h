#pragma once

#include "core/systems/pairing.h"

namespace sightline {

/// A variable that a system reads, and its preset declares.
struct SystemVariable {
    std::string_view name;
    ValueType type = ValueType::Number;
    bool ofWorld = false;
};

/// Where a system's variables are among those of the rules. It refuses rules that do not declare them.
std::vector<std::uint32_t> indicesOf(std::span<const SystemVariable> variables, const MatchContext& context);

/// What a system reads of units on one tick and the tick before. An unknown value reads as its default, and is noted.
class UnitReader {
public:
    UnitReader(const MatchContext& context, const TickState& now, std::span<const std::uint32_t> indices)
        : m_context(context)
        , m_now(now)
        , m_indices(indices)
    {
    }

    /// With kNoUnit, the world's. `variable` counts in the system's own list.
    double value(UnitIndex unit, auto variable) { return known(unit, indexOf(variable), false); }
    double earlierValue(UnitIndex unit, auto variable) { return known(unit, indexOf(variable), true); }

    /// The actor with the figures that it had a tick ago.
    Actor earlier(UnitIndex unit, const Actor& actor) const;

    /// How far the unit has come since the tick before, as recorded. Nothing if it had no place then.
    std::optional<Vec3> stepOf(UnitIndex unit, Tick tick) const;

    /// "cloaked of Heron"; empty if all that was read is known.
    const std::string& unknown() const { return m_unknown; }

private:
    std::uint32_t indexOf(auto variable) const { return m_indices[static_cast<std::size_t>(variable)]; }
    double known(UnitIndex unit, std::uint32_t index, bool earlier);

    const MatchContext& m_context;
    const TickState& m_now;
    std::span<const std::uint32_t> m_indices;
    std::string m_unknown;
};

} // namespace sightline
