#include "tests/bench/baseline.h"

#include "core/systems/spotting/figures.h"

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

namespace sightline {
namespace {

RTCDevice baselineDevice()
{
    static RTCDevice device = rtcNewDevice(nullptr);
    return device;
}

/// `occluded` is one of rtcOccluded1, 8 and 16, with the lanes that count if it needs them.
#if EMBREE_MAJOR == 3
using QueryContext = RTCIntersectContext;

void askEmbree(auto occluded, RTCScene scene, QueryContext& context, auto& rays, auto... valid)
{
    rtcInitIntersectContext(&context);
    if (sizeof...(valid) > 0)
        context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    occluded(valid..., scene, &context, &rays);
}
#else
using QueryContext = RTCRayQueryContext;

void askEmbree(auto occluded, RTCScene scene, QueryContext& context, auto& rays, auto... valid)
{
    RTCOccludedArguments arguments;
    rtcInitOccludedArguments(&arguments);
    rtcInitRayQueryContext(&context);
    arguments.context = &context;
    if (sizeof...(valid) > 0)
        arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
    occluded(valid..., scene, &rays, &arguments);
}
#endif

struct SoftSearch {
    QueryContext embree;
    const Segment* ray;
    Tick tick;
    Trace* trace;
};

void meetSoft(const RTCOccludedFunctionNArguments* arguments)
{
    const auto& [embree, ray, tick, trace] = *reinterpret_cast<const SoftSearch*>(arguments->context);
    const auto& soft = static_cast<const Baseline::Soft*>(arguments->geometryUserPtr)[arguments->primID];
    const auto span = tick >= soft.appears && tick < soft.removed ? soft.volume.crossing(*ray) : std::nullopt;
    if (span && soft.foliage)
        trace->foliage.push_back({soft.index, *span});
    else if (span)
        (soft.approximate ? trace->doubt : trace->blocker) = Obstacle{ObstacleKind::Solid, soft.index, span->enter};
}

void boundSoft(const RTCBoundsFunctionArguments* arguments)
{
    const Bounds& bounds = static_cast<const Baseline::Soft*>(arguments->geometryUserPtr)[arguments->primID].bounds;
    const auto [low, high] = std::pair(floatsOf(bounds.low), floatsOf(bounds.high));
    *arguments->bounds_o = {low[0], low[1], low[2], 0, high[0], high[1], high[2], 0};
}

RTCRay embreeRayOf(const Segment& ray)
{
    const auto [from, step] = std::pair(floatsOf(ray.from), floatsOf(ray.step()));
    return {from[0], from[1], from[2], 0, step[0], step[1], step[2], 0, 1, ~0U, 0, 0};
}

void addGround(Mesh& mesh, const TerrainTile& tile)
{
    const HeightGrid& grid = *tile.heights;
    for (std::uint32_t row = 0; row < grid.rows; ++row) {
        for (std::uint32_t column = 0; column < grid.columns; ++column) {
            const auto here = static_cast<std::uint32_t>(mesh.vertices.size());
            // Embree leaves out a triangle with a corner that is not a number.
            mesh.vertices.push_back(tile.origin + Vec3{column * tile.cell, row * tile.cell, grid.at(column, row)});
            if (column + 1 == grid.columns || row + 1 == grid.rows)
                continue;
            mesh.triangles.push_back({here, here + 1, here + grid.columns + 1});
            mesh.triangles.push_back({here, here + grid.columns + 1, here + grid.columns});
        }
    }
}

void addBox(Mesh& mesh, const Box& box)
{
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (int corner = 0; corner < 8; ++corner)
        mesh.vertices.push_back(box.at({(corner & 1) * 2.0 - 1, (corner & 2) - 1.0, (corner & 4) / 2.0 - 1}));
    for (const auto& [one, other, across] : {std::array{1U, 2U, 4U}, {2U, 4U, 1U}, {4U, 1U, 2U}}) {
        for (const std::uint32_t start : {first, first + across}) {
            mesh.triangles.push_back({start, start + one, start + one + other});
            mesh.triangles.push_back({start, start + one + other, start + other});
        }
    }
}

} // namespace

Baseline::Baseline(MatchContext context)
    : m_context(std::move(context))
    , m_hardScene(rtcNewScene(baselineDevice()))
    , m_softScene(rtcNewScene(baselineDevice()))
{
    const Map& map = m_context.match->map;
    Mesh hard;
    for (const TerrainTile& tile : map.terrain)
        addGround(hard, tile);
    for (std::uint32_t index = 0; index < map.solids.size(); ++index) {
        const Solid& solid = map.solids[index];
        const Tick removed = m_context.world->removalOf(solid);
        if (!solid.blocks.has(Channel::Sight))
            continue;
        if (solid.mesh)
            addTriangles(*solid.mesh);
        else if (solid.approximate || solid.appears > 0 || removed != kNever)
            m_soft.push_back(
                {Volume(solid.box), solid.bounds(), index, false, solid.approximate, solid.appears, removed});
        else
            addBox(hard, solid.box);
    }
    addTriangles(hard);
    for (std::uint32_t index = 0; index < map.foliage.size(); ++index) {
        const Foliage& foliage = map.foliage[index];
        m_soft.push_back({Volume(foliage.box, foliage.shape), foliage.box.bounds(), index, true, false, foliage.appears,
            m_context.world->removalOf(foliage)});
    }
    RTCGeometry geometry = rtcNewGeometry(baselineDevice(), RTC_GEOMETRY_TYPE_USER);
    rtcSetGeometryUserPrimitiveCount(geometry, static_cast<unsigned>(m_soft.size()));
    rtcSetGeometryUserData(geometry, m_soft.data());
    rtcSetGeometryBoundsFunction(geometry, boundSoft, nullptr);
    rtcSetGeometryOccludedFunction(geometry, meetSoft);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(m_softScene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(m_hardScene);
    rtcCommitScene(m_softScene);
}

Baseline::~Baseline()
{
    rtcReleaseScene(m_hardScene);
    rtcReleaseScene(m_softScene);
}

void Baseline::addTriangles(const Mesh& mesh)
{
    RTCGeometry geometry = rtcNewGeometry(baselineDevice(), RTC_GEOMETRY_TYPE_TRIANGLE);
    void* vertices = rtcSetNewGeometryBuffer(
        geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(wide::Floats), mesh.vertices.size());
    void* triangles = rtcSetNewGeometryBuffer(
        geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, sizeof mesh.triangles[0], mesh.triangles.size());
    std::ranges::transform(mesh.vertices, static_cast<wide::Floats*>(vertices), floatsOf);
    std::ranges::copy(mesh.triangles, static_cast<std::array<std::uint32_t, 3>*>(triangles));
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(m_hardScene, geometry);
    rtcReleaseGeometry(geometry);
}

template <int Size>
unsigned Baseline::occluded(const Vec3& eye, std::span<const Vec3> points) const
{
    QueryContext context;
    if constexpr (Size == 1) {
        RTCRay ray = embreeRayOf({eye, points[0]});
        askEmbree(rtcOccluded1, m_hardScene, context, ray);
        return ray.tfar < 0 ? 1 : 0;
    } else {
        std::conditional_t<Size == 8, RTCRay8, RTCRay16> packet{};
        alignas(64) std::array<int, Size> valid{};
        for (std::size_t lane = 0; lane < points.size(); ++lane) {
            const RTCRay ray = embreeRayOf({eye, points[lane]});
            std::tie(packet.org_x[lane], packet.org_y[lane], packet.org_z[lane])
                = std::tie(ray.org_x, ray.org_y, ray.org_z);
            std::tie(packet.dir_x[lane], packet.dir_y[lane], packet.dir_z[lane])
                = std::tie(ray.dir_x, ray.dir_y, ray.dir_z);
            packet.tfar[lane] = 1;
            packet.mask[lane] = ~0U;
            valid[lane] = -1;
        }
        if constexpr (Size == 8)
            askEmbree(rtcOccluded8, m_hardScene, context, packet, valid.data());
        else
            askEmbree(rtcOccluded16, m_hardScene, context, packet, valid.data());
        unsigned blocked = 0;
        for (std::size_t lane = 0; lane < points.size(); ++lane)
            blocked |= packet.tfar[lane] < 0 ? 1U << lane : 0;
        return blocked;
    }
}

void Baseline::traceSoft(const Segment& ray, Tick tick, Trace& trace) const
{
    trace.blocker = trace.doubt = std::nullopt;
    trace.foliage.clear();
    SoftSearch search{{}, &ray, tick, &trace};
    RTCRay query = embreeRayOf(ray);
    askEmbree(rtcOccluded1, m_softScene, search.embree, query);
    // A sum needs no order, but Embree may report a volume twice.
    std::ranges::sort(trace.foliage, {}, &FoliageCrossing::index);
    trace.foliage.erase(std::ranges::unique(trace.foliage, {}, &FoliageCrossing::index).begin(), trace.foliage.end());
}

Outcome Baseline::decide(const Check& check, int packetSize) const
{
    const Figures figures(check);
    if (const auto outcome = figures.withoutRays())
        return *outcome;
    const PlacedBody observer(check.observer.stats.body, check.observer.state.pose);
    const PlacedBody target(check.target.stats.body, check.target.state.pose);
    const Sighting sighting{observer.position, target.position, check.target.state.firedRecently()};
    const std::vector<BodyPoint>& bodyPoints = check.target.stats.body.checkPoints;
    const auto [firstSpotter, spotters] = spottersOf(check);
    thread_local Trace trace;
    thread_local SightLine line;
    thread_local std::array<Vec3, 16> points;
    Tally tally;
    for (std::size_t spotter = firstSpotter; spotter < firstSpotter + spotters; ++spotter) {
        const Vec3 eye = observer.at(check.observer.stats.body.spotters[spotter]);
        for (std::size_t first = 0; first < bodyPoints.size(); first += packetSize) {
            const std::span packet(points.data(), std::min<std::size_t>(packetSize, bodyPoints.size() - first));
            for (std::size_t lane = 0; lane < packet.size(); ++lane)
                packet[lane] = target.at(bodyPoints[first + lane]);
            const unsigned blocked = packetSize == 1 ? occluded<1>(eye, packet)
                : packetSize == 8                    ? occluded<8>(eye, packet)
                                                     : occluded<16>(eye, packet);
            for (std::size_t lane = 0; lane < packet.size(); ++lane) {
                if ((blocked >> lane & 1) != 0)
                    continue;
                line.ray = {eye, packet[lane]};
                traceSoft(line.ray, check.surroundings.tick, trace);
                judgeSightLine(trace, sighting, check.surroundings, line);
                const bool cone
                    = spotter == 0 && isInCone(line.ray, observer.gun.forward, check.surroundings.rules.spotting);
                if (!line.blocker)
                    tally.add(figures.reach(figures.bonus(line.foliageSum), cone), line.doubt.has_value(),
                        line.smoke.has_value(), figures);
                if (tally.certain)
                    return Outcome::Passed;
            }
        }
    }
    return tally.outcome();
}

Timeline Baseline::run(int threads, int packetSize) const
{
    using Block = std::span<TickResult>;
    const Systems systems = systemsFor(m_context);
    std::vector blocks(std::size_t{4} * threads - 3, std::vector<TickResult>(64));
    Timeline timeline(m_context);
    InputReader inputs(*m_context.match);
    EngineState state;
    Tick next = 0;
    const auto plan = [&](tbb::flow_control& flow) {
        const Block block
            = Block(blocks[next / 64 % blocks.size()]).first(std::min(64, m_context.match->end + 1 - next));
        for (auto& [now, verdicts, events] : block) {
            state.simulation.advance(inputs.next(), m_context, now);
            scheduleTick(state.schedules, now, m_context, systems, verdicts);
        }
        next += static_cast<Tick>(block.size());
        if (block.empty())
            flow.stop();
        return block;
    };
    const auto cast = [&](Block block) {
        for (auto& [now, verdicts, events] : block) {
            for (DueCheck& due : verdicts.checks)
                due.verdict.outcome
                    = decide(checkOf(Pairing::of(m_context, now, due.observer, due.target, due.turn)), packetSize);
        }
        return block;
    };
    const auto merge = [&](const Block& block) {
        for (const auto& [now, verdicts, events] : block)
            timeline.append(now, verdicts, learn(state, now, m_context, systems, verdicts), *m_context.match);
    };
    tbb::task_arena(threads).execute([&] {
        tbb::parallel_pipeline(blocks.size(),
            tbb::make_filter<void, Block>(tbb::filter_mode::serial_in_order, plan)
                & tbb::make_filter<Block, Block>(tbb::filter_mode::parallel, cast)
                & tbb::make_filter<Block, void>(tbb::filter_mode::serial_in_order, merge));
        timeline.finish();
    });
    return timeline;
}

} // namespace sightline
