#include "core/world/state/match_context.h"
#include "core/data/match/variables.h"

namespace sightline {

MatchContext::MatchContext(std::shared_ptr<const Match> givenMatch, std::shared_ptr<const Rules> givenRules,
    std::shared_ptr<const World> givenWorld)
    : match(std::move(givenMatch))
    , rules(std::move(givenRules))
    , world(std::move(givenWorld))
    , m_doubts(std::make_shared<DoubtIndex>(*match, *rules))
{
    if (!world)
        world = std::make_shared<World>(match->map, match->inputEvents);
    for (const InputEvent& inputEvent : match->inputEvents) {
        if (const auto* input = inputEvent.as<GunnerInput>())
            m_restingTurrets[input->unit] = 0;
    }
    for (auto& [unit, turret] : m_restingTurrets) {
        const std::vector<PoseSample>& samples = match->tracks[unit].samples;
        if (const auto first = std::ranges::find(samples, false, &PoseSample::absent); first != samples.end())
            turret = first->pose().turret.value_or(0);
    }
    m_stats.reserve(match->units.size());
    addNewUnits();
    m_changes = std::make_shared<StateChanges>(*match, *rules, *m_doubts, *m_teams, m_stats);
}

void MatchContext::addNewUnits()
{
    m_teams = std::make_shared<Teams>(match->units, teamNamesOf(*match));
    m_units = static_cast<UnitIndex>(match->units.size());
    for (const Unit& unit : std::span(match->units).subspan(m_stats.size()))
        m_stats.emplace_back(unit, match->info, *rules);
}

} // namespace sightline
