#include "core/world/words/phrases.h"

namespace sightline {

std::string metres(double length)
{
    const double size = std::abs(length);
    if (size >= 9.95 || size == 0)
        return fmt::format("{:.0f} m", length);
    return size >= 0.995 ? fmt::format("{:.1f} m", length) : fmt::format("{:.0f} cm", length * 100);
}

std::string secondsText(double seconds)
{
    return fmt::format("{:.{}f} s", seconds, std::abs(seconds) < 0.995 ? 2 : 1);
}

std::string obstacleId(const Obstacle& obstacle, const Map& map)
{
    switch (obstacle.kind) {
    case ObstacleKind::Terrain: return "terrain";
    case ObstacleKind::Solid: return map.solids[obstacle.index].id;
    case ObstacleKind::Tree: return map.foliage[obstacle.index].id;
    case ObstacleKind::Smoke: return "smoke";
    case ObstacleKind::FoliageLimit: return "foliage-limit";
    case ObstacleKind::UnknownGround: return "unknown-ground";
    case ObstacleKind::DoubtedMap: return "doubted-map";
    case ObstacleKind::Water: return "water";
    case ObstacleKind::Unit: return obstacle.unit->id;
    case ObstacleKind::NoMap: break;
    }
    return "no-map";
}

std::string obstacleWords(const Obstacle& obstacle, const Map& map)
{
    if (obstacle.kind == ObstacleKind::FoliageLimit)
        return "too much foliage";
    if (obstacle.kind == ObstacleKind::Water)
        return "the sea's horizon";
    if (obstacle.kind == ObstacleKind::Unit)
        return obstacle.unit->label();
    if (obstacle.kind == ObstacleKind::UnknownGround)
        return "unknown ground";
    if (obstacle.kind == ObstacleKind::DoubtedMap)
        return "a map that is in doubt";
    if (obstacle.kind == ObstacleKind::NoMap)
        return "the missing map";
    if (obstacle.kind == ObstacleKind::Solid && map.solids[obstacle.index].approximate)
        return "the bounding box of " + obstacleId(obstacle, map);
    return obstacleId(obstacle, map);
}

std::string blockedWords(const std::vector<Obstacle>& blockers, const Map& map)
{
    std::vector<std::pair<std::string, std::size_t>> counts;
    for (const Obstacle& blocker : blockers) {
        const std::string words = obstacleWords(blocker, map);
        const auto found = std::ranges::find(counts, words, [](const auto& entry) { return entry.first; });
        ++(found != counts.end() ? *found : counts.emplace_back(words, 0)).second;
    }
    std::ranges::stable_sort(counts, std::greater{}, [](const auto& entry) { return entry.second; });
    const std::size_t total = blockers.size();
    const std::string rays = total == 1 ? "the only ray" : total == 2 ? "both rays" : fmt::format("all {} rays", total);

    const Obstacle furthest = std::ranges::max(blockers, {}, &Obstacle::share);
    if (furthest.share == 0 && counts.size() == 1)
        return fmt::format("{} {} {}", rays, total == 1 ? "starts" : "start",
            furthest.kind == ObstacleKind::Terrain ? "under the ground" : "inside " + obstacleWords(furthest, map));
    constexpr std::size_t kMostNamed = 3;
    std::vector<std::string> parts;
    for (const auto& [words, count] : std::span(counts).first(std::min(counts.size(), kMostNamed)))
        parts.push_back(counts.size() == 1 ? words : fmt::format("{} ({})", words, count));
    if (counts.size() > kMostNamed)
        parts.emplace_back("more");
    return fmt::format("{} {} blocked by {}", rays, total == 1 ? "is" : "are", listed(parts));
}

std::string surfaceWords(const Surface& surface, const MatchContext& context)
{
    if (surface.kind == Surface::Kind::Nothing)
        return "nothing";
    return surface.unit() != kNoUnit ? context.label(surface.unit()) : surface.id(*context.match);
}

std::string teamWords(const MatchContext& context, TeamIndex team)
{
    return "team " + context.teamName(team);
}

std::string unitsWords(const std::vector<UnitIndex>& units, const MatchContext& context)
{
    constexpr std::size_t kMostNamed = 3;
    std::vector<std::string> names;
    for (const UnitIndex unit : std::span(units).first(std::min(units.size(), kMostNamed)))
        names.push_back(context.label(unit));
    if (units.size() > kMostNamed)
        names.push_back(counted(units.size() - kMostNamed, "other"));
    return listed(names);
}

std::string cueOf(Alert alert)
{
    constexpr std::array kCues{
        "All quiet.", "Hm?", "Who's there?", "Contact!", "Sniper!", "Suppressing!", "Over there!", "Got him!"};
    return fmt::format(": “{}”", kCues[static_cast<std::size_t>(alert)]);
}

std::string eventWords(const Event& event, const MatchContext& context)
{
    const std::string& unit = context.label(event.unit);
    const std::string other = event.other != kNoUnit ? context.label(event.other) : "";
    switch (event.kind) {
    case EventKind::Spotted:
        return fmt::format("{} is spotted by {} at {}", unit, other, metres(event.distance.value_or(0)));
    case EventKind::Lingering:
        return fmt::format("{} lingers after {} lost it", unit, other.empty() ? teamWords(context, event.team) : other);
    case EventKind::Fading: return fmt::format("{} fades for {}", unit, teamWords(context, event.team));
    case EventKind::Hidden:
        return fmt::format(
            "{} is hidden from {}{}", unit, teamWords(context, event.team), event.bySmoke ? " by smoke" : "");
    case EventKind::Unknown:
        return other.empty()
            ? fmt::format("the recording cannot say whether {} sees {}", teamWords(context, event.team), unit)
            : fmt::format("{} may be seen by {}", unit, other);
    case EventKind::Contact: return fmt::format("{} is a contact for {}", unit, other);
    case EventKind::Alert:
        if (!event.isKnown())
            return fmt::format("the recording cannot say how alert {} is over {}", other, unit);
        return fmt::format(
            "{} goes to {} over {}{}", other, event.detail, unit, cueOf(parseName<Alert>(event.detail, "a state")));
    case EventKind::Bark: return fmt::format("{} calls out where {} is", other, unit);
    case EventKind::Indicator: return fmt::format("{} learns that it is spotted", unit);
    case EventKind::Shot: return fmt::format("{} fires{}", unit, event.assumed ? " (assumed)" : "");
    case EventKind::Destroyed:
        return fmt::format(
            "{} is destroyed{}{}", unit, other.empty() ? "" : " by " + other, event.assumed ? " (assumed)" : "");
    case EventKind::Hit: return fmt::format("{} is hit{}", unit, other.empty() ? "" : " by " + other);
    case EventKind::Refused: return fmt::format("{} cannot fire: {}", unit, listed(split(event.detail, " ")));
    case EventKind::Impact:
        return fmt::format("a shell from {} strikes {}", unit, other.empty() ? event.detail : other);
    case EventKind::Lased: return fmt::format("{} lases {}", unit, other);
    case EventKind::Ignored: return fmt::format("{} ignores {}", unit, event.detail);
    case EventKind::Grenades: return fmt::format("{} throws smoke toward {:.0f}°", unit, event.bearing.value_or(0));
    case EventKind::Override: return fmt::format("{} overrides its tracking of {}", unit, other);
    case EventKind::TrackingLost: return fmt::format("{} loses track of {} behind {}", unit, other, event.detail);
    case EventKind::NoReturn: return fmt::format("{} lases, and gets no return", unit);
    case EventKind::Spawned: return fmt::format("{} lives again", unit);
    case EventKind::Asleep: return fmt::format("{} falls asleep", unit);
    case EventKind::Awake: break;
    }
    return fmt::format("{} wakes", unit);
}

std::string claimWords(const Claim& claim, const MatchContext& context)
{
    const std::string target = claim.target != kNoUnit ? context.label(claim.target) : "";
    switch (claim.means) {
    case ClaimKind::Check:
        return fmt::format(
            "{} {} {}", context.label(claim.observer), claim.spotted ? "spotted" : "did not see", target);
    case ClaimKind::Team: return fmt::format("team {} {} {}", claim.team, claim.spotted ? "spotted" : "lost", target);
    case ClaimKind::Alert:
        return fmt::format("{} went to \"{}\" over {}", context.label(claim.observer), claim.state, target);
    case ClaimKind::Impact: break;
    }
    return fmt::format("a shell from {} struck {}", context.label(claim.observer),
        target.empty() ? fmt::format("at {:.0f}, {:.0f}", claim.position->x, claim.position->y) : target);
}

std::string coverWords(const SightLine& line, const Map& map)
{
    constexpr std::size_t kMostNamed = 2;
    std::vector<std::string> ids;
    for (const Cover& cover : line.foliage) {
        if (cover.counted())
            ids.push_back(map.foliage[cover.crossing.index].id);
    }
    return ids.size() > kMostNamed ? counted(ids.size(), "foliage volume") : listed(ids);
}

std::string clearanceWords(const SightLine& line, const Map& map)
{
    const auto place = [&](const Obstacle& obstacle) { return metres(obstacle.share * length(line.ray.step())); };
    if (const auto blocker = line.nearestBlocker()) {
        if (blocker->share > 0)
            return fmt::format("blocked by {} at {}", obstacleWords(*blocker, map), place(*blocker));
        return blocker->kind == ObstacleKind::Terrain ? "blocked: it starts under the ground"
                                                      : "blocked: it starts inside " + obstacleWords(*blocker, map);
    }
    const std::string cover = coverWords(line, map);
    const std::string through
        = cover.empty() ? "" : fmt::format(", through {} ({})", cover, fractionText(line.foliageSum));
    if (!line.doubt)
        return "open" + through;
    if (line.doubt->kind == ObstacleKind::NoMap)
        return "uncertain: there is no map";
    if (line.doubt->kind == ObstacleKind::DoubtedMap)
        return "uncertain: the map is in doubt";
    return fmt::format("uncertain: {} at {}{}", obstacleWords(*line.doubt, map), place(*line.doubt), through);
}

} // namespace sightline
