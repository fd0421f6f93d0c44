#pragma once

#include "app/scene/draw_list.h"

namespace sightline {

struct Vertex {
    enum Pattern : std::uint8_t { Plain, Ground, UnknownGround };

    std::array<float, 3> position{}; ///< From the scene's origin, which keeps far-off maps precise.
    std::array<std::uint8_t, 4> colour{};
    std::array<std::int8_t, 4> normal{}; ///< In 127ths; then the pattern.
};
using Vertices = std::vector<Vertex>;

/// One instance of a plant's mesh, which fills the cube from −1 to 1.
struct Plant {
    std::array<float, 12> frame{}; ///< Its centre, from the scene's origin, and its three axes.
    std::array<std::uint8_t, 4> tint{}; ///< The last is how densely it is leaved.
};
using Plants = std::vector<Plant>;

/// Toward the sun.
constexpr Vec3 kSun{-0.62, -0.44, 0.65};

/// How bright the sun and the sky make a face, with nothing to shade it.
double lightOn(const Vec3& normal);

/// Turns shapes into triangles, sorted into opaque and translucent.
class TriangleSink {
public:
    explicit TriangleSink(const Vec3& origin)
        : m_origin(origin)
    {
    }

    Vertex vertex(const Vec3& position, const QColor& colour, const Vec3& normal = {},
        Vertex::Pattern pattern = Vertex::Plain) const;
    void addTriangle(const Vec3& a, const Vec3& b, const Vec3& c, const QColor& colour);
    /// A round shape has 8 × 4^detail triangles.
    void addShape(const Shape& shape, int detail);
    void addMesh(const PlacedMesh& placed);

    Vertices opaque;
    Vertices translucent;

private:
    void addCurved(const Box& box, const std::array<Vec3, 3>& corners, const QColor& colour, int detail);

    Vec3 m_origin;
};

} // namespace sightline
