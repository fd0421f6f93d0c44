#include "core/engine/system_list.h"

#include "core/systems/grid/grid_sight.h"
#include "core/systems/senses/senses.h"
#include "core/systems/spotting/spotting.h"
#include "core/systems/spring/spring.h"
#include "core/systems/stealth/stealth.h"
#include "core/systems/warzone/warzone.h"

namespace sightline {
namespace {

/// The one list of sight systems. Those that `sight.model` chooses among come first.
const std::vector<SystemEntry>& systemList()
{
    static const std::vector entries{
        spottingEntry(), gridSightEntry(), sensesEntry(), springEntry(), warzoneEntry(), stealthEntry()};
    return entries;
}

} // namespace

Systems systemsFor(const MatchContext& context)
{
    Systems systems;
    for (const SystemEntry& entry : systemList()) {
        const bool chosen = entry.models.empty() || std::ranges::count(entry.models, context.rules->sightModel) > 0;
        if (auto system = chosen ? entry.make(context) : nullptr)
            systems.push_back(std::move(system));
    }
    for (const SystemEntry& entry : systemList()) {
        if (entry.extend != nullptr)
            entry.extend(systems, context);
    }
    return systems;
}

void addSystemKeys(KeyList& keys, Rules& rules)
{
    std::vector<std::string> models;
    for (const SystemEntry& entry : systemList())
        models.insert(models.end(), entry.models.begin(), entry.models.end());
    if (rules.sightModel.empty())
        rules.sightModel = models.front();
    const auto current = static_cast<std::size_t>(std::ranges::find(models, rules.sightModel) - models.begin());
    keys.table("sight", Affects::Everything);
    keys.choice("model", {models, current, [&rules, models](std::size_t index) { rules.sightModel = models[index]; }},
        "The way in which teams see");

    for (const SystemEntry& entry : systemList()) {
        keys.system(entry.name);
        if (entry.addKeys != nullptr)
            entry.addKeys(keys, rules);
    }
}

const std::vector<std::string_view>& allFigureNames()
{
    static const std::vector names = [] {
        std::vector<std::string_view> all;
        for (const SystemEntry& entry : systemList())
            all.insert(all.end(), entry.figureNames.begin(), entry.figureNames.end());
        return all;
    }();
    return names;
}

std::vector<std::string_view> variablesReadBy(const Rules& rules)
{
    std::vector<std::string_view> names;
    for (const SystemEntry& entry : systemList()) {
        if (std::ranges::count(entry.models, rules.sightModel) > 0)
            std::ranges::transform(entry.variables, std::back_inserter(names), &SystemVariable::name);
    }
    return names;
}

const SightSystem& leadingSystem(const Systems& systems, const UnitStats& observer)
{
    return **std::find_if(
        systems.rbegin(), systems.rend(), [&](const auto& system) { return system->runsFor(observer); });
}

} // namespace sightline
