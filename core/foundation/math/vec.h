#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace sightline {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// A value this close to a threshold equals it.
constexpr double kTolerance = 1e-9;

constexpr bool atMost(double value, double threshold)
{
    return value <= threshold + kTolerance;
}
constexpr bool below(double value, double threshold)
{
    return value < threshold - kTolerance;
}

/// Metres: x east, y north, z up. In a unit's own frame: right, forward, up.
struct Vec3 {
    double x = 0;
    double y = 0;
    double z = 0;

    friend constexpr bool operator==(const Vec3&, const Vec3&) = default;
};

constexpr Vec3 operator+(const Vec3& a, const Vec3& b)
{
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
constexpr Vec3 operator-(const Vec3& a, const Vec3& b)
{
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
constexpr Vec3 operator*(const Vec3& a, double factor)
{
    return {a.x * factor, a.y * factor, a.z * factor};
}
constexpr Vec3 operator/(const Vec3& a, double divisor)
{
    return {a.x / divisor, a.y / divisor, a.z / divisor};
}
constexpr double dot(const Vec3& a, const Vec3& b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

constexpr Vec3 cross(const Vec3& a, const Vec3& b)
{
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

constexpr Vec3 mix(const Vec3& a, const Vec3& b, double share)
{
    return a + (b - a) * share;
}
constexpr Vec3 flat(const Vec3& a)
{
    return {a.x, a.y, 0};
}
inline double length(const Vec3& a)
{
    return std::sqrt(dot(a, a));
}
inline double distance(const Vec3& a, const Vec3& b)
{
    return length(b - a);
}
inline double groundDistance(const Vec3& a, const Vec3& b)
{
    return length(flat(b - a));
}

/// Length one, or zero for the zero vector.
inline Vec3 normalized(const Vec3& a)
{
    const double size = length(a);
    return size > 0 ? a / size : a;
}

/// A ray of finite length. A place on it is a share of the way, from 0 to 1.
struct Segment {
    Vec3 from;
    Vec3 to;

    constexpr Vec3 at(double share) const { return mix(from, to, share); }
    constexpr Vec3 step() const { return to - from; }
};

/// A stretch of a segment, in shares of its length.
struct Span {
    double enter = 0;
    double exit = 1;

    /// Keeps the part where `start + share * step` lies from `low` to `high`; false if none is left.
    constexpr bool clip(double start, double step, double low, double high)
    {
        if (step == 0)
            return start >= low && start <= high;
        const double first = (low - start) / step;
        const double second = (high - start) / step;
        enter = std::max(enter, std::min(first, second));
        exit = std::min(exit, std::max(first, second));
        return enter <= exit;
    }
};

/// A box along the world's axes; empty at first.
struct Bounds {
    Vec3 low{kInfinity, kInfinity, kInfinity};
    Vec3 high{-kInfinity, -kInfinity, -kInfinity};

    constexpr bool empty() const { return low.x > high.x; }
    constexpr Vec3 center() const { return (low + high) * 0.5; }
    constexpr Vec3 size() const { return high - low; }
    constexpr Bounds padded(double pad) const { return {low - Vec3{pad, pad, pad}, high + Vec3{pad, pad, pad}}; }

    constexpr void add(const Vec3& point) { add(Bounds{point, point}); }

    constexpr void add(const Bounds& other)
    {
        low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y), std::min(low.z, other.low.z)};
        high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y), std::max(high.z, other.high.z)};
    }

    constexpr bool contains(const Vec3& p) const
    {
        return p.x >= low.x && p.x <= high.x && p.y >= low.y && p.y <= high.y && p.z >= low.z && p.z <= high.z;
    }

    /// Seen from above, whether the box round the segment lies wholly beside this one. It costs no division.
    constexpr bool isBeside(const Segment& ray) const
    {
        return std::max(ray.from.x, ray.to.x) < low.x || std::min(ray.from.x, ray.to.x) > high.x
            || std::max(ray.from.y, ray.to.y) < low.y || std::min(ray.from.y, ray.to.y) > high.y;
    }

    constexpr bool clip(const Segment& ray, Span& span) const
    {
        const Vec3 step = ray.step();
        return span.clip(ray.from.x, step.x, low.x, high.x) && span.clip(ray.from.y, step.y, low.y, high.y)
            && span.clip(ray.from.z, step.z, low.z, high.z);
    }
};

} // namespace sightline
