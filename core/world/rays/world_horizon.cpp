#include "core/world/rays/world.h"

/// Rays over ground that is only a surface, and over a round earth.
namespace sightline {

/// It crosses where it has been both under the ground and over it.
GroundTrace World::Tile::crossingOf(const Segment& ray) const
{
    const GroundTrace down = field->trace(ray);
    if (!down.hit)
        return down;
    std::call_once(underside->built, [&] {
        HeightGrid grid = *underside->tile.heights;
        for (double& height : grid.values)
            height = -height;
        underside->tile.heights = std::make_shared<HeightGrid>(std::move(grid));
        underside->field.emplace(underside->tile);
    });
    const auto flipped = [](const Vec3& point) { return Vec3{point.x, point.y, -point.z}; };
    const GroundTrace up = underside->field->trace({flipped(ray.from), flipped(ray.to)});
    return {up.hit ? std::max(down.hit, up.hit) : std::nullopt, down.unknown ? down.unknown : up.unknown};
}

/// On the flat map, a straight line over a round earth hangs down as a parabola. It is traced in straight pieces.
void World::traceOverHorizon(const RayQuery& query, Trace& trace) const
{
    constexpr double kMostError = 0.002;
    constexpr double kMostPieces = 256;
    const Segment& ray = query.ray;
    const double bow = dot(flat(ray.step()), flat(ray.step())) / (2 * query.earthRadius);
    const auto pieces = static_cast<int>(std::clamp(std::ceil(std::sqrt(bow / 4 / kMostError)), 1.0, kMostPieces));
    const auto at = [&](double share) { return ray.at(share) - Vec3{0, 0, bow * share * (1 - share)}; };

    trace = {};
    RayQuery straight = query;
    straight.earthRadius = 0;
    for (int piece = 0; piece < pieces && !trace.blocker; ++piece) {
        const auto ofWhole = [&](double share) { return (piece + share) / pieces; };
        straight.ray = {piece == 0 ? ray.from : at(ofWhole(0)), piece + 1 == pieces ? ray.to : at(ofWhole(1))};
        const Trace part = this->trace(straight);
        if (part.blocker)
            trace.blocker = {part.blocker->kind, part.blocker->index, ofWhole(part.blocker->share)};
        if (part.doubt && !trace.doubt)
            trace.doubt = {part.doubt->kind, part.doubt->index, ofWhole(part.doubt->share)};
        for (const auto& [index, span] : part.foliage) {
            const auto same = std::ranges::find(trace.foliage, index, &FoliageCrossing::index);
            (same != trace.foliage.end() ? *same
                                         : trace.foliage.emplace_back(FoliageCrossing{index, {ofWhole(span.enter), 1}}))
                .span.exit
                = ofWhole(span.exit);
        }
    }

    // Water hides nothing by its depth, so an end that lies under it counts as at its level.
    for (const Tile& tile : m_tiles) {
        if (!tile.water || tile.isGoneAt(query.tick) || query.withoutTerrain || bow == 0)
            continue;
        const double start = std::max(0.0, ray.from.z - *tile.water);
        const double fall = start - std::max(0.0, ray.to.z - *tile.water) + bow;
        const double lowest = fall / (2 * bow);
        const double depth = fall * lowest / 2 - start;
        if (lowest > 0 && lowest < 1 && depth > kTolerance && start + ray.to.z - *tile.water > 0
            && tile.field->covers(ray.at(lowest).x, ray.at(lowest).y))
            keepNearer(trace.blocker, {ObstacleKind::Water, 0, std::max(kTolerance, lowest - std::sqrt(depth / bow))});
    }
}

} // namespace sightline
