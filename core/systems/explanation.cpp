#include "core/systems/explanation.h"

#include "core/systems/pairing.h"
#include "core/world/words/json_values.h"
#include "core/world/words/phrases.h"

namespace sightline {

std::optional<double> Examination::figure(std::string_view name) const
{
    const auto found = std::ranges::find(figures, name, &Figure::name);
    return found == figures.end() ? std::nullopt : found->value;
}

std::size_t RayTable::count(Clearance clearance) const
{
    return std::ranges::count(list, clearance, [](const ExplainedRay& ray) { return ray.line.clearance(); });
}

RayTable RayTable::of(const Pairing& pair, std::vector<ExplainedRay> rays)
{
    RayTable table{{}, {}, std::move(rays)};
    std::ranges::transform(pair.observer.stats.body.spotters, std::back_inserter(table.spotters), &BodyPoint::name);
    std::ranges::transform(pair.target.stats.body.checkPoints, std::back_inserter(table.points), &BodyPoint::name);
    std::ranges::stable_sort(table.list, {}, &ExplainedRay::spotter);
    return table;
}

void RayTable::pickClearest()
{
    const auto merit = [](const ExplainedRay& ray) {
        const auto blocker = ray.line.nearestBlocker();
        return std::pair(ray.line.clearance(), blocker ? -blocker->share : ray.bonus);
    };
    deciding = static_cast<std::size_t>(std::ranges::min_element(list, {}, merit) - list.begin());
}

std::string RayTable::blockedWords(const Map& map) const
{
    std::vector<Obstacle> blockers;
    std::ranges::transform(
        list, std::back_inserter(blockers), [](const ExplainedRay& ray) { return *ray.line.nearestBlocker(); });
    return sightline::blockedWords(blockers, map);
}

Json raysJson(const RayTable& rays, const Map& map)
{
    Json list = Json::array();
    for (const auto& [spotter, point, line, bonus] : rays.list) {
        Json foliage = Json::array();
        for (const Cover& cover : line.foliage)
            foliage.push_back({{"id", map.foliage[cover.crossing.index].id}, {"counted", cover.counted()},
                {"value", cover.value}, {"use", nameOf(cover.use)}});
        const auto blocker = line.nearestBlocker();
        const bool uncertain = line.clearance() == Clearance::Uncertain;
        list.push_back({{"spotter", rays.spotters[spotter]}, {"point", rays.points[point]},
            {"from", toJson(line.ray.from)}, {"to", toJson(line.ray.to)}, {"open", uncertain ? Json() : Json(!blocker)},
            {"blockedBy", blocker ? Json(obstacleId(*blocker, map)) : Json()},
            {"hit", blocker ? toJson(line.ray.at(blocker->share)) : Json()},
            {"startsInside", blocker && blocker->share == 0},
            {"uncertainBy", uncertain ? Json(obstacleId(*line.doubt, map)) : Json()}, {"foliage", foliage},
            {"bonus", bonus}});
    }
    return list;
}

std::string Explanation::failingWords(const Pairing& pair, const std::string& why) const
{
    const std::string& observer = pair.context.label(pair.observerIndex);
    if (due || !stands)
        return fmt::format("Not spotted by {} at {}: {}", observer, metres(pair.distance()), why);
    return fmt::format("No check was due{}, so {} still has it spotted, but one now would fail at {}: {}",
        next ? " until " + pair.context.clock().format(*next) : "", observer, metres(pair.distance()), why);
}

void Explanation::noteMissing(const SightLine& line, const Map& map)
{
    if (line.clearance() != Clearance::Uncertain)
        return;
    if (line.doubt->kind == ObstacleKind::Solid)
        missing.push_back("the true shape of " + obstacleId(*line.doubt, map));
    else
        missing.emplace_back(
            line.doubt->kind == ObstacleKind::NoMap ? "the map" : "the height of the ground between them");
}

} // namespace sightline
