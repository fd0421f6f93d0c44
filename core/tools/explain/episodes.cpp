#include "core/tools/explain/episodes.h"

namespace sightline {
namespace {

std::vector<UnitIndex> keepersOf(const Episode& episode, const Execution& execution)
{
    std::vector<std::pair<Tick, UnitIndex>> firstPasses;
    for (UnitIndex member = 0; member < execution.context().unitCount(); ++member) {
        const Tick pass = execution.timeline().firstPass(member, episode.target, episode.from, episode.until);
        if (pass != kNever && member != episode.spotter
            && std::ranges::count(execution.teamsAt(pass).lookersFor(episode.team, episode.target), member) > 0)
            firstPasses.emplace_back(pass, member);
    }
    std::ranges::sort(firstPasses);
    std::vector<UnitIndex> keepers;
    keepers.reserve(firstPasses.size());
    for (const auto& [tick, member] : firstPasses)
        keepers.push_back(member);
    return keepers;
}

} // namespace

std::vector<Episode> episodesOf(const Execution& execution, UnitIndex target)
{
    std::vector<Episode> episodes;
    std::map<TeamIndex, std::size_t> open;
    for (const Event& event : execution.timeline().events()) {
        if (event.unit != target)
            continue;
        if (event.kind == EventKind::Spotted && open.try_emplace(event.team, episodes.size()).second) {
            episodes.push_back({event.team, target, event.tick, kNever, event.other, {}, {}});
        } else if (event.changesVisibility() && !isShown(static_cast<Visibility>(event.kind))
            && open.contains(event.team)) {
            episodes[open.extract(event.team).mapped()].until = event.tick;
        } else if (event.kind == EventKind::Indicator) {
            for (const auto& [team, index] : open)
                episodes[index].indicator = event.tick;
        }
    }
    for (Episode& episode : episodes)
        episode.keepers = keepersOf(episode, execution);
    return episodes;
}

} // namespace sightline
