#include "core/data/replay/axes.h"

namespace sightline {
namespace {

/// An unturned body's right, forward and up in the engine's coordinates. They are also east, north and up.
Basis engineBasis(Axes axes)
{
    switch (axes) {
    case Axes::Unreal: return {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}};
    case Axes::Unity: return {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}};
    case Axes::Godot: return {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}};
    case Axes::Sightline: break;
    }
    return {};
}

Vec3 directionFromEngine(Axes axes, const Vec3& vector)
{
    const Basis engine = engineBasis(axes);
    return {dot(vector, engine.right), dot(vector, engine.forward), dot(vector, engine.up)};
}

} // namespace

double lengthFromEngine(Axes axes, double length)
{
    return axes == Axes::Unreal ? length / 100 : length;
}

Vec3 fromEngine(Axes axes, const Vec3& vector)
{
    const Vec3 turned = directionFromEngine(axes, vector);
    return {lengthFromEngine(axes, turned.x), lengthFromEngine(axes, turned.y), lengthFromEngine(axes, turned.z)};
}

Vec3 groundFromEngine(Axes axes, double first, double second)
{
    return fromEngine(axes, engineBasis(axes).up.z != 0 ? Vec3{first, second, 0} : Vec3{first, 0, second});
}

Basis basisFromEngine(Axes axes, const std::array<double, 4>& quaternion)
{
    const Vec3 raw{quaternion[0], quaternion[1], quaternion[2]};
    const double size = std::sqrt(dot(raw, raw) + quaternion[3] * quaternion[3]);
    if (std::abs(size - 1) > 0.05)
        refuse("\"rot\" must be a unit quaternion [x, y, z, w], but its length is {:.3g}", size);
    const Vec3 axis = raw / size;
    const double real = quaternion[3] / size;
    const auto turned = [&](const Vec3& vector) {
        const Vec3 twice = cross(axis, vector) * 2;
        return directionFromEngine(axes, vector + twice * real + cross(axis, twice));
    };
    const Basis engine = engineBasis(axes);
    return {turned(engine.right), turned(engine.forward), turned(engine.up)};
}

} // namespace sightline
