#include "tests/bench/baseline.h"

#include "tests/support/meshes.h"

#include "core/systems/spotting/figures.h"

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
    bool withApproximateFoliage;
    Trace* trace;
};

void meetSoft(const RTCOccludedFunctionNArguments* arguments)
{
    const auto& [embree, ray, tick, withApproximateFoliage, trace]
        = *reinterpret_cast<const SoftSearch*>(arguments->context);
    const auto& soft = static_cast<const Baseline::Soft*>(arguments->geometryUserPtr)[arguments->primID];
    if (soft.foliage && soft.approximate && !withApproximateFoliage)
        return;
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

void addMesh(Mesh& whole, const Mesh& part)
{
    const auto first = static_cast<std::uint32_t>(whole.vertices.size());
    whole.vertices.insert(whole.vertices.end(), part.vertices.begin(), part.vertices.end());
    for (const auto& [a, b, c] : part.triangles)
        whole.triangles.push_back({first + a, first + b, first + c});
}

void addSheet(Mesh& mesh, const Vec3& one, const Vec3& other, double rise)
{
    addMesh(mesh, {{one, other, other + Vec3{0, 0, rise}, one + Vec3{0, 0, rise}}, {{0, 1, 2}, {0, 2, 3}}});
}

/// The ground is solid, and triangles are only its surface. So each edge of a hole has a skirt below it, which stops
/// a ray that comes in from the hole, and a curtain above it, which tells that a ray has passed over the hole.
void addGround(Mesh& hard, Mesh& curtains, const TerrainTile& tile)
{
    const Mesh surface = surfaceOf(tile);
    const auto first = static_cast<std::uint32_t>(hard.vertices.size());
    hard.vertices.insert(hard.vertices.end(), surface.vertices.begin(), surface.vertices.end());
    std::array<std::vector<std::pair<std::uint32_t, std::uint32_t>>, 2> edges; // Of unknown triangles, and of known.
    for (const auto& [a, b, c] : surface.triangles) {
        const bool known = !std::isnan(surface.vertices[a].z + surface.vertices[b].z + surface.vertices[c].z);
        if (known)
            hard.triangles.push_back({first + a, first + b, first + c});
        edges[known ? 1 : 0].insert(
            edges[known ? 1 : 0].end(), {std::minmax(a, b), std::minmax(b, c), std::minmax(c, a)});
    }
    std::ranges::sort(edges[0]);
    const double relief = tile.bounds().size().z + 20;
    for (const auto& edge : edges[1]) {
        if (!std::ranges::binary_search(edges[0], edge))
            continue;
        addSheet(hard, surface.vertices[edge.first], surface.vertices[edge.second], -relief);
        addSheet(curtains, surface.vertices[edge.first], surface.vertices[edge.second], relief);
    }
}

void addTriangles(RTCScene scene, const Mesh& mesh)
{
    RTCGeometry geometry = rtcNewGeometry(baselineDevice(), RTC_GEOMETRY_TYPE_TRIANGLE);
    void* vertices = rtcSetNewGeometryBuffer(
        geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(wide::Floats), mesh.vertices.size());
    void* triangles = rtcSetNewGeometryBuffer(
        geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, sizeof mesh.triangles[0], mesh.triangles.size());
    std::ranges::transform(mesh.vertices, static_cast<wide::Floats*>(vertices), floatsOf);
    std::ranges::copy(mesh.triangles, static_cast<std::array<std::uint32_t, 3>*>(triangles));
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
}

/// Has the engine's own readings ask the baseline.
class Looks final : public SightSystem {
public:
    Looks(const Baseline& baseline, int packetSize)
        : m_baseline(baseline)
        , m_packetSize(packetSize)
    {
    }

    SystemTraits traits() const override { return {}; }
    Outcome wouldSee(const Pairing& pair) const override
    {
        return m_baseline.decide(checkOf(pair), pair.distance(), m_packetSize).outcome;
    }
    bool dependsOnAngles(const Pairing& pair) const override { return needsRays(checkOf(pair)); }
    void explain(const Pairing&, const History&, Explanation&) const override { }

private:
    const Baseline& m_baseline;
    int m_packetSize;
};

} // namespace

Baseline::Baseline(MatchContext context)
    : m_context(std::move(context))
    , m_hardScene(rtcNewScene(baselineDevice()))
    , m_softScene(rtcNewScene(baselineDevice()))
    , m_curtainScene(rtcNewScene(baselineDevice()))
{
    const Map& map = m_context.match->map;
    Mesh hard;
    Mesh curtains;
    for (const TerrainTile& tile : map.terrain)
        addGround(hard, curtains, tile);
    addTriangles(m_curtainScene, curtains);
    m_hasCurtains = !curtains.triangles.empty();
    for (std::uint32_t index = 0; index < map.solids.size(); ++index) {
        const Solid& solid = map.solids[index];
        const Tick removed = m_context.world->removalOf(solid);
        if (!solid.blocks.has(Channel::Sight))
            continue;
        if (solid.mesh)
            addTriangles(m_hardScene, *solid.mesh);
        else if (solid.approximate || solid.appears > 0 || removed != kNever)
            m_soft.push_back(
                {Volume(solid.box), solid.bounds(), index, false, solid.approximate, solid.appears, removed});
        else
            addMesh(hard, surfaceOf(solid.box, 1));
    }
    addTriangles(m_hardScene, hard);
    for (std::uint32_t index = 0; index < map.foliage.size(); ++index) {
        const Foliage& foliage = map.foliage[index];
        m_soft.push_back({Volume(foliage.box, foliage.shape), foliage.box.bounds(), index, true, foliage.approximate,
            foliage.appears, m_context.world->removalOf(foliage)});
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
    rtcCommitScene(m_curtainScene);
}

Baseline::~Baseline()
{
    rtcReleaseScene(m_hardScene);
    rtcReleaseScene(m_softScene);
    rtcReleaseScene(m_curtainScene);
}

bool Baseline::isOverUnknownGround(const Segment& ray) const
{
    if (std::isnan(m_context.world->groundAt(ray.from.x, ray.from.y).value_or(0)))
        return true;
    QueryContext context;
    RTCRay query = embreeRayOf(ray);
    askEmbree(rtcOccluded1, m_curtainScene, context, query);
    return query.tfar < 0;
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

void Baseline::traceSoft(const Segment& ray, const Surroundings& around, Trace& trace) const
{
    trace.blocker = trace.doubt = std::nullopt;
    trace.foliage.clear();
    if (m_hasCurtains && isOverUnknownGround(ray))
        trace.doubt = Obstacle{ObstacleKind::UnknownGround};
    SoftSearch search{{}, &ray, around.tick, &around.world == m_context.world.get(), &trace};
    RTCRay query = embreeRayOf(ray);
    askEmbree(rtcOccluded1, m_softScene, search.embree, query);
    // A sum needs no order, but Embree may report a volume twice.
    std::ranges::sort(trace.foliage, {}, &FoliageCrossing::index);
    trace.foliage.erase(std::ranges::unique(trace.foliage, {}, &FoliageCrossing::index).begin(), trace.foliage.end());
}

Verdict Baseline::decide(const Check& check, double distance, int packetSize) const
{
    if (check.surroundings.world.assumedOpen())
        return verdictOf(check); // A reading with no map, and so with nothing for Embree to do.
    const Figures figures(check, distance);
    if (const auto outcome = figures.withoutRays())
        return {*outcome};
    if (packetSize == 0)
        return {Outcome::Failed, false, 1};
    const PlacedBody observer(check.observer.stats.body, check.observer.state.pose);
    const PlacedBody target(check.target.stats.body, check.target.state.pose);
    const Sighting sighting{observer.position, target.position, check.target.state.firedRecently()};
    const std::vector<BodyPoint>& bodyPoints = check.target.stats.body.checkPoints;
    const auto [firstSpotter, spotters] = spottersOf(check);
    thread_local Trace trace;
    thread_local SightLine line;
    thread_local std::array<Vec3, 16> points;
    Tally tally;
    Verdict verdict{Outcome::Failed, false, 1};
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
                verdict.facts.leastFailing = 0; // Not every ray is blocked.
                line.ray = {eye, packet[lane]};
                traceSoft(line.ray, check.surroundings, trace);
                judgeSightLine(trace, sighting, check.surroundings, line);
                const bool cone
                    = spotter == 0 && isInCone(line.ray, observer.gun.forward, check.surroundings.rules.spotting);
                if (!line.blocker)
                    tally.add(figures.reach(figures.bonus(line.foliageSum), cone), line.doubt.has_value(),
                        line.smoke.has_value(), figures);
                if (tally.certain)
                    return {Outcome::Passed};
            }
        }
    }
    verdict.outcome = tally.outcome();
    return verdict;
}

Timeline Baseline::run(int packetSize, bool logsChecks) const
{
    const Systems systems = systemsFor(m_context);
    const Looks looks(*this, packetSize);
    Timeline timeline(m_context, logsChecks);
    InputReader inputs(*m_context.match);
    EngineState state;
    TickState now;
    TickVerdicts verdicts;
    const double furthest = systems.front()->furthestSight(m_context);
    for (Tick tick = 0; tick <= m_context.match->end; ++tick) {
        state.simulation.advance(inputs.next(), m_context, now);
        scheduleTick(state.schedules, now, m_context, systems, verdicts);
        for (DueCheck& due : verdicts.checks) {
            if (!atMost(due.distance, furthest))
                continue;
            const Pairing pair = Pairing::of(m_context, now, due.observer, due.target, due.turn);
            due.verdict = decide(checkOf(pair), due.distance, packetSize);
            if (packetSize > 0 && pair.mayBeOpen())
                due.verdict = looks.underDoubt(pair, due.verdict);
        }
        timeline.append(now, verdicts, learn(state, now, m_context, systems, verdicts), *m_context.match);
    }
    timeline.finish();
    return timeline;
}

} // namespace sightline
