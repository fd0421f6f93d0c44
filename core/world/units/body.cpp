#include "core/world/units/body.h"

namespace sightline {
namespace {

Dims dimsOf(const StatedDims& stated, const Dims& byClass)
{
    // A stated height keeps the class's proportions between hull and turret, and so does a stated hull.
    const double hullShare = byClass.height > 0 ? byClass.hullHeight / byClass.height : 0;
    Dims dims;
    dims.length = stated.length.value_or(byClass.length);
    dims.width = stated.width.value_or(byClass.width);
    dims.hullHeight = stated.hullHeight.value_or(stated.height ? *stated.height * hullShare : byClass.hullHeight);
    dims.height = stated.height.value_or(
        stated.hullHeight ? dims.hullHeight + byClass.height - byClass.hullHeight : byClass.height);
    dims.turretLength = stated.turretLength.value_or(std::min(byClass.turretLength, dims.length));
    dims.turretWidth = stated.turretWidth.value_or(std::min(byClass.turretWidth, dims.width));
    dims.barrel = stated.barrel.value_or(byClass.barrel);
    return dims;
}

void addCorners(std::vector<BodyPoint>& points, std::string_view part, Mount mount, const Vec3& corner)
{
    points.push_back({fmt::format("{} front left", part), mount, {-corner.x, corner.y, corner.z}});
    points.push_back({fmt::format("{} front right", part), mount, {corner.x, corner.y, corner.z}});
    points.push_back({fmt::format("{} rear left", part), mount, {-corner.x, -corner.y, corner.z}});
    points.push_back({fmt::format("{} rear right", part), mount, {corner.x, -corner.y, corner.z}});
}

void layOutCorners(Body& body)
{
    const Dims& dims = body.dims;
    body.spotters = {{"gun sight", Mount::Turret, {dims.turretWidth / 3, dims.turretLength / 4, dims.height}},
        {"hatch", Mount::Turret, {-dims.turretWidth / 4, -dims.turretLength / 8, dims.height * 9 / 8}}};
    body.checkPoints = {{"barrel tip", Mount::Gun, {0, dims.barrel, 0}}};
    addCorners(body.checkPoints, "turret", Mount::Turret, {dims.turretWidth / 2, dims.turretLength / 2, dims.height});
    addCorners(body.checkPoints, "hull", Mount::Hull, {dims.width / 2, dims.length / 2, dims.hullHeight});
    body.checkPoints.push_back({"hull left side", Mount::Hull, {-dims.width / 2, 0, dims.hullHeight * 2 / 3}});
    body.checkPoints.push_back({"hull right side", Mount::Hull, {dims.width / 2, 0, dims.hullHeight * 2 / 3}});
}

void layOutFaces(Body& body)
{
    const Dims& dims = body.dims;
    body.spotters = {{"top", Mount::Hull, {0, 0, dims.height}},
        {"gun mount", Mount::Turret, {0, dims.turretLength / 2, body.gunHeight()}}};
    body.checkPoints = body.spotters;
    body.checkPoints.insert(body.checkPoints.end(),
        {{"hull front", Mount::Hull, {0, dims.length / 2, dims.hullHeight * 2 / 3}},
            {"hull rear", Mount::Hull, {0, -dims.length / 2, dims.hullHeight * 2 / 3}},
            {"left side", Mount::Hull, {-dims.width / 2, 0, body.gunHeight()}},
            {"right side", Mount::Hull, {dims.width / 2, 0, body.gunHeight()}}});
}

/// The same points, by what a soldier or an aircraft has there.
void renamePoints(std::vector<BodyPoint>& points, bool soldier)
{
    constexpr std::array<std::array<std::string_view, 3>, 6> kNames{
        {{"gun sight", "eyes", "cockpit"}, {"hatch", "top of head", "canopy"}, {"barrel tip", "muzzle", "nose"},
            {"gun mount", "face", "cockpit"}, {"turret", "head", "top"}, {"hull", "body", "airframe"}}};
    for (BodyPoint& point : points) {
        const auto* names
            = std::ranges::find_if(kNames, [&](const auto& entry) { return point.name.starts_with(entry[0]); });
        if (names != kNames.end())
            point.name.replace(0, (*names)[0].size(), (*names)[soldier ? 1 : 2]);
    }
}

std::vector<BodyPoint> ownPoints(const std::vector<Vec3>& offsets, std::string_view name)
{
    std::vector<BodyPoint> points;
    points.reserve(offsets.size());
    for (const Vec3& offset : offsets)
        points.push_back({fmt::format("{} {}", name, points.size() + 1), Mount::Hull, offset});
    return points;
}

} // namespace

Body::Body(const Unit& unit, const Rules& rules)
    : dims(dimsOf(unit.dims, rules.classes[unit.unitClass].dims))
    , halfLength(dims.length / 2)
    , armourReach(0.01
          + length({std::max(dims.width, dims.turretWidth) / 2, std::max(dims.length, dims.turretLength) / 2,
              std::max(dims.height, dims.hullHeight)}))
{
    if (rules.spotting.points == PointLayout::Corners)
        layOutCorners(*this);
    else
        layOutFaces(*this);
    if (!hasTurret(unit.unitClass)) {
        renamePoints(spotters, unit.unitClass == UnitClass::Infantry);
        renamePoints(checkPoints, unit.unitClass == UnitClass::Infantry);
    }
    if (!unit.spotters.empty())
        spotters = ownPoints(unit.spotters, "spotter");
    if (!unit.checkPoints.empty()) {
        checkPoints = ownPoints(unit.checkPoints, "point");
        const auto [rear, front] = std::ranges::minmax(unit.checkPoints, {}, &Vec3::y);
        halfLength = (front.y - rear.y) / 2;
    }
    const auto turns
        = [](const BodyPoint& point) { return point.mount != Mount::Hull && flat(point.offset) != Vec3{}; };

    turretMovesSpotters
        = hasTurret(unit.unitClass) && (std::ranges::any_of(spotters, turns) || rules.spotting.coneFactor != 1);
    turretMovesCheckPoints = hasTurret(unit.unitClass) && std::ranges::any_of(checkPoints, turns);
    spotterLanes = inLanes(spotters);
    checkPointLanes = inLanes(checkPoints);
}

PlacedBody::PlacedBody(const Body& body, const Pose& pose, const Basis& ofHull)
    : position(pose.position)
    , hull(ofHull)
    , turret(hull(basisOf({pose.turret.value_or(0), 0, 0})))
    , gun(turret(basisOf({0, pose.gun.value_or(0), 0})))
{
    gunPivot = position + hull.up * body.gunHeight();
}

Vec3 middleOf(const Body& body, const PlacedBody& placed)
{
    Vec3 sum;
    for (const BodyPoint& point : body.checkPoints)
        sum = sum + (placed.at(point) - placed.position);
    return placed.position + sum / static_cast<double>(body.checkPoints.size());
}

} // namespace sightline
