#include "core/systems/unit_reader.h"

namespace sightline {
namespace {

/// What `valueIn` finds in the unit's last change before this tick, or else `first`. Nothing if this tick has no such
/// change.
template <class Value>
std::optional<Value> replacedOn(
    Tick tick, UnitIndex unit, const StateChanges& changes, Value first, const auto& valueIn)
{
    const auto latestIn = [&](std::span<const StateChange> some) {
        std::optional<Value> value;
        for (auto change = some.rbegin(); change != some.rend() && !value; ++change)
            value = change->unit == unit ? valueIn(*change) : std::nullopt;
        return value;
    };
    if (tick == 0 || !latestIn(changes.on(tick)))
        return std::nullopt;
    return latestIn(changes.before(tick)).value_or(first);
}

} // namespace

std::vector<std::uint32_t> indicesOf(std::span<const SystemVariable> variables, const MatchContext& context)
{
    std::vector<std::uint32_t> indices;
    for (const auto& [name, type, ofWorld] : variables) {
        const UnitIndex owner = ofWorld ? kNoUnit : 0;
        const auto index = context.program().indexOf(owner, name);
        if (!index || context.program().variablesOf(owner)[*index].type != type)
            refuse("the sight model \"{0}\" reads the variable \"{1}\" as {2}; start from its preset, with --rules {0} "
                   "or extends = \"{0}\"",
                context.rules->sightModel, name, nameOf(type));
        indices.push_back(*index);
    }
    return indices;
}

double UnitReader::known(UnitIndex unit, std::uint32_t index, bool earlier)
{
    const Variable& variable = m_context.program().variablesOf(unit)[index];
    const auto valueIn = [&](const StateChange& change) {
        const auto found = std::ranges::find(change.values, index, [](const auto& entry) { return entry.first; });
        return found == change.values.end() ? std::nullopt : std::optional(found->second);
    };
    double value = m_now.variables->at(unit, index);
    if (earlier && !m_context.changes().on(m_now.tick).empty())
        value = replacedOn(m_now.tick, unit, m_context.changes(), codeOfValue(variable.fallback), valueIn)
                    .value_or(value);
    if (!std::isnan(value))
        return value;
    m_unknown = unit == kNoUnit ? variable.name : fmt::format("{} of {}", variable.name, m_context.label(unit));
    return codeOfValue(variable.fallback);
}

Actor UnitReader::earlier(UnitIndex unit, const Actor& actor) const
{
    Conduct then;
    const auto stats = replacedOn<StatsIndex>(
        m_now.tick, unit, m_context.changes(), unit, [](const StateChange& change) { return change.stats; });
    then.stats = stats.value_or(0);
    return {stats ? m_context.statsOf(then) : actor.stats, actor.state, actor.viewFactor, actor.addedCamouflage};
}

std::optional<Vec3> UnitReader::stepOf(UnitIndex unit, Tick tick) const
{
    const Track& track = m_context.match->tracks[unit];
    const std::size_t count = track.countThrough(tick);
    const bool fresh = count > 0 && track.samples[count - 1].tick == tick;
    if (fresh && track.samples[count - 1].spawned())
        return std::nullopt;
    const auto to = track.poseAt(tick, count);
    std::size_t earlier = count;
    while (earlier > 0 && track.samples[earlier - 1].tick == tick)
        --earlier;
    const auto from = track.poseAt(tick - 1, earlier);
    return from && to ? std::optional(to->position - from->position) : std::nullopt;
}

} // namespace sightline
