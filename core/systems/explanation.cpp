#include "core/systems/explanation.h"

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
