#include "core/tools/compare/usage.h"
#include "core/data/rules/diff.h"

namespace sightline {
namespace {

std::size_t gunWorkIn(const Match& match)
{
    return std::ranges::count_if(match.inputEvents, [](const InputEvent& event) {
        const auto* fire = event.as<Fire>();
        return event.as<GunnerInput>() != nullptr || (fire != nullptr && fire->velocity);
    });
}

/// Nothing for a rule that runs in checks, or on every tick, which each system counts for itself.
std::optional<std::size_t> runsOnEvents(const Usage& usage, const Execution& execution)
{
    const Timeline& timeline = execution.timeline();
    const Match& match = execution.match();
    const auto countEvents = [&](const auto& counts) -> std::size_t {
        return std::ranges::count_if(timeline.events(),
            [&](const Event& event) { return counts(event) && usage.isFor(match.units[event.unit], match.info); });
    };
    const auto before
        = [&](const Event& event) { return timeline.visibilityAt(event.team, event.unit, event.tick - 1); };

    switch (usage.occasion) {
    case Usage::Occasion::SpotBegins:
        return countEvents(
            [&](const Event& event) { return event.kind == EventKind::Spotted && !isShown(before(event)); });
    case Usage::Occasion::SpotEnds:
        return countEvents(
            [&, lingers = execution.sight().traits().lingers || !execution.context().program().senses.empty()](
                const Event& event) {
                return lingers && event.changesVisibility() && before(event) == Visibility::Spotted;
            });
    case Usage::Occasion::Grenades:
        return countEvents([](const Event& event) { return event.kind == EventKind::Grenades; });
    case Usage::Occasion::Shells: return gunWorkIn(match);
    case Usage::Occasion::GunnerInput:
        return std::ranges::count_if(match.inputEvents, [&](const InputEvent& event) {
            const auto* input = event.as<GunnerInput>();
            return input != nullptr && usage.isFor(match.units[input->unit], match.info)
                && (!usage.concernsInput || usage.concernsInput(*input));
        });
    default: return std::nullopt;
    }
}

} // namespace

std::vector<std::size_t> runsOf(
    const std::vector<std::string>& keys, const Execution& execution, const Rules& other, const Progress& progress)
{
    Rules rules = alignedWith(execution.rules(), other);
    const std::vector<RuleKey> all = keysOf(rules);

    std::vector<std::size_t> runs(keys.size());
    std::vector<RuleKey> ofSystems;
    std::vector<std::size_t> places;
    for (std::size_t index = 0; index < keys.size(); ++index) {
        const RuleKey& key = *std::ranges::find(all, keys[index], &RuleKey::name);
        if (const auto counted = runsOnEvents(key.usage, execution)) {
            runs[index] = *counted;
        } else {
            // A shell can strike any unit, whether or not sight ever asks about it.
            const auto isFor = [&](const Unit& unit) { return key.usage.isFor(unit, execution.match().info); };
            if (overlap(key.affects, Affects::Guns) && std::ranges::any_of(execution.match().units, isFor))
                runs[index] = gunWorkIn(execution.match());
            ofSystems.push_back(key);
            places.push_back(index);
        }
    }
    for (const auto& system : execution.systems()) {
        for (std::size_t index = 0; const std::size_t count : system->runsOf(ofSystems, execution, progress)) {
            std::size_t& most = runs[places[index++]];
            most = std::max(most, count);
        }
    }
    return runs;
}

} // namespace sightline
