#include "core/tools/overlays/viewshed.h"

#include "core/foundation/limits.h"
#include "core/tools/overlays/horizon.h"
#include "core/world/rays/world.h"

#include <tbb/parallel_for.h>

namespace sightline {

/// The crest that hides one sample mostly hides its neighbours too.
static void lookAlong(
    const Vec3& eye, std::span<const Vec3> places, const World& world, std::span<std::uint8_t*> pixels)
{
    const RayQuery query{.ray = {}, .tick = kNever - 1, .stopAtAnyBlocker = true};
    const Bundle bundle = Bundle::between({&eye, 1}, places);
    Meetings meetings;
    world.meetSolids(bundle, query, meetings);
    Trace trace;
    forEachRay(bundle.all, [&](std::size_t ray) {
        const auto has = [&](RayMask rays) { return (rays >> ray & 1) != 0; };
        const RayPassage ground
            = has(meetings.blocked) ? RayPassage{} : world.follow(bundle, ray, query, meetings.blocked);
        bool hidden = has(meetings.blocked);
        bool doubted = ground.overUnknown || has(meetings.doubted);
        if (!hidden && (ground.verdict == Passing::Unsure || has(meetings.unsure))) {
            world.trace({{eye, places[ray]}, query.tick, Channel::Sight, false, true}, trace);
            hidden = trace.blocker.has_value();
            doubted = trace.doubt.has_value();
        }
        *pixels[ray] = hidden ? 0 : doubted ? kSightUnknown : kInSight;
    });
}

Picture viewshedOf(const Map& map, const ViewshedOptions& options)
{
    if (map.terrain.empty())
        refuse("a viewshed needs terrain; give a heightmap, or a map that has one, with --map");
    Bounds land;
    for (const TerrainTile& tile : map.terrain)
        land.add(tile.bounds());
    const double cell = std::ranges::min(map.terrain, {}, &TerrainTile::cell).cell;
    const double columns = std::round(land.size().x / cell) + 1;
    const double rows = std::round(land.size().y / cell) + 1;
    if (columns * rows > limits::kTerrainSamples)
        refuse("the terrain spans {:.0f} × {:.0f} samples, more than the limit of {} for one picture", columns, rows,
            limits::kTerrainSamples);

    const World world(map);

    Vec3 eye = flat(land.low) + options.from;
    const auto ground = world.groundAt(eye.x, eye.y);
    if (!ground)
        refuse(
            "{},{} is outside the terrain, which runs from 0,0 to {},{}; X and Y are metres from its south-west sample",
            options.from.x, options.from.y, land.size().x, land.size().y);
    if (std::isnan(*ground))
        refuse("the height of the ground at {},{} is unknown", options.from.x, options.from.y);
    eye.z = *ground + options.eye;

    const std::vector<Horizon> horizon = map.terrain.size() == 1 && world.exists(map.terrain.front(), kNever - 1)
        ? horizonOver(map.terrain.front(), eye, options.targetHeight)
        : std::vector<Horizon>{};
    Picture picture{static_cast<std::uint32_t>(columns), static_cast<std::uint32_t>(rows), {}};
    picture.bytes.resize(std::size_t{picture.width} * picture.height);
    tbb::parallel_for(std::uint32_t{0}, picture.height, [&](std::uint32_t row) {
        std::vector<Vec3> places;
        std::vector<std::uint8_t*> pixels;
        for (std::uint32_t column = 0; column < picture.width; ++column) {
            Vec3 place{
                std::min(land.low.x + column * cell, land.high.x), std::min(land.low.y + row * cell, land.high.y), 0};
            if (options.range < kInfinity && !atMost(groundDistance(eye, place), options.range))
                continue;
            std::uint8_t& pixel = picture.bytes[std::size_t{picture.height - 1 - row} * picture.width + column];
            // A sample beside unknown ground is itself known, though no triangle round it is.
            const double height = map.terrain.size() == 1 ? map.terrain.front().heights->at(column, row)
                                                          : world.groundAt(place.x, place.y).value_or(std::nan(""));
            pixel = kSightUnknown;
            if (std::isnan(height))
                continue;
            const Horizon side = horizon.empty() ? Horizon::Near : horizon[std::size_t{row} * picture.width + column];
            if (side == Horizon::Below || (side == Horizon::Above && map.solids.empty())) {
                pixel = side == Horizon::Above ? kInSight : 0;
                continue;
            }
            place.z = height + options.targetHeight;
            places.push_back(place);
            pixels.push_back(&pixel);
        }
        for (std::size_t first = 0; first < places.size(); first += wide::kWidth)
            lookAlong(eye, std::span(places).subspan(first, std::min(wide::kWidth, places.size() - first)), world,
                std::span(pixels).subspan(first));
    });
    return picture;
}

} // namespace sightline
