#pragma once

#include "core/foundation/math/angles.h"
#include "core/foundation/names.h"

namespace sightline {

/// Whose axes and unit of length a log is written in.
enum class Axes { Sightline, Unreal, Unity, Godot };
constexpr auto namesOf(Axes)
{
    return std::array{"sightline", "unreal", "unity", "godot"};
}

/// A point or a vector, in our axes and in metres.
Vec3 fromEngine(Axes axes, const Vec3& vector);
double lengthFromEngine(Axes axes, double length);

/// A point on the ground from the engine's two horizontal coordinates, in its own order.
Vec3 groundFromEngine(Axes axes, double first, double second);

/// A body's axes from the engine's quaternion x, y, z, w.
Basis basisFromEngine(Axes axes, const std::array<double, 4>& quaternion);

} // namespace sightline
