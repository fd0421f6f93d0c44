#include "core/tools/audit/missing_obstacle.h"

#include "core/tools/explain/explain.h"
#include <set>

namespace sightline {
namespace {

/// The open rays of a check that passes.
struct RayFan {
    std::vector<Segment> rays;
    bool disputed = false;
};

/// A line on the ground, and the stretch of it that is best walled.
struct WallPlan {
    Vec3 through;
    double bearing = 0;
    double from = 0;
    double to = 0;
    double low = kInfinity;
    double high = -kInfinity;
    int gain = 0;

    /// Of equals the shortest, which is where the rays come together.
    double merit() const { return gain - (to - from) / 1000; }
    Vec3 middle() const { return flat(through) + directionOf(bearing) * ((from + to) / 2); }
};

double crossOnGround(const Vec3& one, const Vec3& other)
{
    return one.x * other.y - one.y * other.x;
}

void addFan(const Question& question, bool disputed, const Execution& audited, std::vector<RayFan>& fans)
{
    const Explanation explanation = explainWithoutCause(audited, question);
    RayFan fan{{}, disputed};
    for (const ExplainedRay& ray : explanation.rays.list) {
        if (ray.line.clearance() == Clearance::Open)
            fan.rays.push_back(ray.line.ray);
    }
    if (explanation.reason == nameOf(Reason::Seen) && !fan.rays.empty())
        fans.push_back(std::move(fan));
}

/// The disputed first. Of those that agree, the ones of the same units say most about where the wall is not.
std::vector<RayFan> fansOf(const Execution& audited, const Audit& findings)
{
    constexpr std::size_t kMostAgreed = 300;
    std::vector<RayFan> fans;
    std::set<UnitIndex> involved;
    const Witnesses witnesses(audited, findings, 100);
    for (const bool disputed : {true, false}) {
        for (const Witness& witness : disputed ? witnesses.disputed() : witnesses.agreed()) {
            for (const Trial& check :
                witness.serverSaw != disputed ? std::span(witness.checks) : std::span<const Trial>{}) {
                addFan({check.now->tick, check.observer.index, check.target.index}, disputed, audited, fans);
                if (disputed)
                    involved.insert({check.observer.index, check.target.index});
            }
        }
    }
    std::vector<Question> agreed;
    for (const Finding& finding : findings.claims) {
        if (finding.status == ClaimStatus::Agrees && finding.spotted && !finding.isTransition && finding.question
            && (involved.contains(finding.question->observer) || involved.contains(finding.target)))
            agreed.push_back(*finding.question);
    }
    for (std::size_t index = 0; index < agreed.size(); index += agreed.size() / kMostAgreed + 1)
        addFan(agreed[index], false, audited, fans);
    return fans;
}

WallPlan planThrough(const Vec3& point, double bearing, const std::vector<RayFan>& fans)
{
    constexpr double kLongestReach = 120;
    const Vec3 along = directionOf(bearing);
    std::vector<WallPlan> crossings;
    for (const RayFan& fan : fans) {
        WallPlan crossing{point, bearing, kInfinity, -kInfinity};
        crossing.gain = fan.disputed ? 1 : -1;
        const bool stopped = std::ranges::all_of(fan.rays, [&](const Segment& ray) {
            const double share = crossOnGround(point - ray.from, along) / crossOnGround(ray.step(), along);
            const Vec3 hit = ray.at(share);
            const double place = dot(flat(hit - point), along);
            crossing = {point, bearing, std::min(crossing.from, place), std::max(crossing.to, place),
                std::min(crossing.low, hit.z), std::max(crossing.high, hit.z), crossing.gain};
            return share > 0.02 && share < 0.98 && std::abs(place) < kLongestReach;
        });
        if (stopped)
            crossings.push_back(crossing);
    }
    std::ranges::sort(crossings, {}, [](const WallPlan& one) { return one.from + one.to; });
    WallPlan best;
    WallPlan run;
    for (const WallPlan& next : crossings) {
        if (run.gain <= 0)
            run = next;
        else if (next.gain < 0)
            run.gain -= next.low <= run.high ? 1 : 0;
        else
            run = {point, bearing, std::min(run.from, next.from), std::max(run.to, next.to),
                std::min(run.low, next.low), std::max(run.high, next.high), run.gain + 1};
        best = run.gain > 0 && run.merit() > best.merit() ? run : best;
    }
    return best;
}

/// Where disputed rays cross, and their middles for rays that never do.
std::vector<Vec3> likelyPlaces(const std::vector<RayFan>& fans)
{
    constexpr std::size_t kMostRays = 10;
    const auto disputed = static_cast<std::size_t>(std::ranges::count(fans, true, &RayFan::disputed));
    std::vector<Segment> rays;
    std::vector<Vec3> places;
    for (std::size_t index = 0; index < disputed; index += disputed / kMostRays + 1) {
        const Segment& ray = fans[index].rays.front();
        places.push_back(ray.at(0.5));
        if (rays.size() < 3)
            places.insert(places.end(), {ray.at(0.15), ray.at(0.3), ray.at(0.7), ray.at(0.85)});
        for (const Segment& other : rays) {
            if (const double share
                = crossOnGround(other.from - ray.from, other.step()) / crossOnGround(ray.step(), other.step());
                share > 0.05 && share < 0.95)
                places.push_back(ray.at(share));
        }
        rays.push_back(ray);
    }
    return places;
}

WallPlan improved(WallPlan best, const std::vector<RayFan>& fans)
{
    const auto offer = [&](const Vec3& point, double bearing) {
        if (const WallPlan plan = planThrough(point, bearing, fans); plan.gain > best.gain)
            best = plan;
    };
    for (const double stride : {32, 32, 16, 16, 8, 8, 4, 2}) {
        for (const double side : {-1, 1}) {
            offer(best.middle() + directionOf(best.bearing + 90) * (side * stride), best.bearing);
            offer(best.middle(), best.bearing + side * stride);
        }
    }
    return best;
}

Box boxOf(const WallPlan& plan)
{
    constexpr double kMargin = 0.1;
    constexpr double kFooting = 10;
    const double top = plan.high + 1;
    return Box::turned(plan.middle() + Vec3{0, 0, (top + plan.low - kFooting) / 2},
        {kMargin, plan.to - plan.from + kMargin, top - plan.low + kFooting}, basisOf({plan.bearing, 0, 0}));
}

} // namespace

std::vector<Box> obstaclesAcross(const Execution& audited, const Audit& findings)
{
    constexpr std::size_t kMostWalls = 4;
    constexpr double kWellApart = 20;
    const std::vector<RayFan> fans = fansOf(audited, findings);
    std::vector<WallPlan> plans;
    for (const Vec3& place : likelyPlaces(fans)) {
        for (int bearing = 0; bearing < 180; bearing += 30)
            plans.push_back(planThrough(place, bearing, fans));
    }
    std::ranges::stable_sort(plans, std::greater{}, &WallPlan::merit);
    std::vector<Vec3> tried;
    std::vector<Box> walls;
    for (const WallPlan& plan : plans) {
        const auto isNear = [&](const Vec3& other) { return distance(other, plan.middle()) < kWellApart; };
        if (walls.size() == kMostWalls || plan.gain == 0 || std::ranges::any_of(tried, isNear))
            continue;
        tried.push_back(plan.middle());
        walls.push_back(boxOf(improved(plan, fans)));
    }
    return walls;
}

} // namespace sightline
