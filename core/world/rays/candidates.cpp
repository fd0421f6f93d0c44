#include "core/world/rays/candidates.h"

#include "core/world/rays/bundle.h"

#include <array>
#if EMBREE_MAJOR == 3
#include <embree3/rtcore.h>
#else
#include <embree4/rtcore.h>
#endif

#include <cstdlib>

#include <stdexcept>

namespace sightline {
namespace {

/// One for the process, never released: scenes may outlive any static object.
RTCDevice embreeDevice()
{
    static RTCDevice device = rtcNewDevice(std::getenv("SIGHTLINE_EMBREE"));
    if (device == nullptr)
        throw std::runtime_error("Embree does not run on this processor");
    return device;
}

#if EMBREE_MAJOR == 3
using EmbreeContext = RTCIntersectContext;

void searchScene(RTCScene scene, RTCRay& ray, EmbreeContext& context)
{
    rtcInitIntersectContext(&context);
    rtcOccluded1(scene, &context, &ray);
}
#else
using EmbreeContext = RTCRayQueryContext;

void searchScene(RTCScene scene, RTCRay& ray, EmbreeContext& context)
{
    RTCOccludedArguments arguments;
    rtcInitOccludedArguments(&arguments);
    rtcInitRayQueryContext(&context);
    arguments.context = &context;
    rtcOccluded1(scene, &ray, &arguments);
}
#endif

/// Embree hands callbacks the address of the first member.
struct SearchContext {
    EmbreeContext embree;
    void* state;
    CandidateIndex::Callback callback;
};

void offerCandidate(const RTCOccludedFunctionNArguments* arguments)
{
    const auto* context = reinterpret_cast<const SearchContext*>(arguments->context);
    if (context->callback(context->state, arguments->primID))
        RTCRayN_tfar(arguments->ray, arguments->N, 0) = -std::numeric_limits<float>::infinity();
}

void giveBounds(const RTCBoundsFunctionArguments* arguments)
{
    *arguments->bounds_o = static_cast<const RTCBounds*>(arguments->geometryUserPtr)[arguments->primID];
}

} // namespace

CandidateIndex::CandidateIndex(const std::vector<Bounds>& items)
{
    if (items.empty())
        return;
    for (const Bounds& item : items)
        m_bounds.add(item);
    // A float is good to 6e-8 of the extent; this is over a hundred times that.
    m_pad = 1e-3 + 1e-5 * length(m_bounds.size());
    m_bounds = m_bounds.padded(2 * m_pad);

    std::vector<RTCBounds> boxes;
    boxes.reserve(items.size());
    for (const Bounds& item : items) {
        const auto low = floatsOf(item.padded(m_pad).low - m_bounds.center());
        const auto high = floatsOf(item.padded(m_pad).high - m_bounds.center());
        boxes.push_back({low[0], low[1], low[2], 0, high[0], high[1], high[2], 0});
    }
    m_scene.reset(rtcNewScene(embreeDevice()), rtcReleaseScene);
    rtcSetSceneFlags(m_scene.get(), RTC_SCENE_FLAG_ROBUST);
    RTCGeometry geometry = rtcNewGeometry(embreeDevice(), RTC_GEOMETRY_TYPE_USER);
    rtcSetGeometryUserPrimitiveCount(geometry, static_cast<unsigned>(boxes.size()));
    rtcSetGeometryUserData(geometry, boxes.data()); // Read only while the scene is committed.
    rtcSetGeometryBoundsFunction(geometry, giveBounds, nullptr);
    rtcSetGeometryOccludedFunction(geometry, offerCandidate);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(m_scene.get(), geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(m_scene.get());
    if (rtcGetDeviceError(embreeDevice()) != RTC_ERROR_NONE)
        throw std::runtime_error("Embree could not index the map");
}

void CandidateIndex::search(const Segment& ray, void* state, Callback callback) const
{
    Span span;
    if (!m_scene || m_bounds.isBeside(ray) || !m_bounds.clip(ray, span))
        return;
    const Vec3 start = ray.at(span.enter);
    const Vec3 step = ray.at(span.exit) - start;
    constexpr double kShortest = 1e-5; // Embree needs a direction, even to search at one point.
    const auto [x, y, z] = floatsOf(start - m_bounds.center());
    const auto [dx, dy, dz] = floatsOf(dot(step, step) > kShortest * kShortest ? step : Vec3{0, 0, kShortest});
    RTCRay query{x, y, z, 0, dx, dy, dz, 0, 1, ~0U, 0, 0};
    SearchContext context{{}, state, callback};
    searchScene(m_scene.get(), query, context.embree);
}

} // namespace sightline
