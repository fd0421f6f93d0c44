#pragma once

#include "app/scene/draw_list.h"

namespace sightline {

/// Lit in advance, because software OpenGL pays for every operation in a shader.
struct Vertex {
    enum Pattern : std::uint8_t { Plain, Ground, UnknownGround };

    std::array<float, 3> position{}; ///< From the scene's origin, which keeps far-off maps precise.
    std::array<std::uint8_t, 4> colour{};
    float pattern = Plain;
};

using Vertices = std::vector<Vertex>;

/// How bright the sun and the sky make a face.
double lightOn(const Vec3& normal);

/// Turns shapes into triangles, sorted into opaque and translucent.
class TriangleSink {
public:
    explicit TriangleSink(const Vec3& origin)
        : m_origin(origin)
    {
    }

    Vertex vertex(
        const Vec3& position, const QColor& colour, double light, Vertex::Pattern pattern = Vertex::Plain) const;

    void addTriangle(const Vec3& a, const Vec3& b, const Vec3& c, const QColor& colour);

    /// A round shape has 8 × 4^detail triangles.
    void addShape(const Shape& shape, int detail);

    Vertices opaque;
    Vertices translucent;

private:
    void addCurved(const Box& box, const std::array<Vec3, 3>& corners, const QColor& colour, int detail);

    Vec3 m_origin;
};

} // namespace sightline
