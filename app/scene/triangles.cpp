#include "app/scene/triangles.h"

namespace sightline {

double lightOn(const Vec3& normal)
{
    constexpr Vec3 kSun{-0.55, 0.42, 0.72};
    return 0.46 + 0.12 * normal.z + 0.56 * std::max(0.0, dot(normal, kSun)) + 0.08 * normal.x;
}

Vertex TriangleSink::vertex(const Vec3& position, const QColor& colour, double light, Vertex::Pattern pattern) const
{
    const Vec3 local = position - m_origin;
    const QRgb rgba = colour.rgba();
    const auto lit
        = [light](int channel) { return static_cast<std::uint8_t>(std::clamp(channel * light, 0.0, 255.0)); };
    return {{static_cast<float>(local.x), static_cast<float>(local.y), static_cast<float>(local.z)},
        {lit(qRed(rgba)), lit(qGreen(rgba)), lit(qBlue(rgba)), static_cast<std::uint8_t>(qAlpha(rgba))},
        static_cast<float>(pattern)};
}

void TriangleSink::addTriangle(const Vec3& a, const Vec3& b, const Vec3& c, const QColor& colour)
{
    const double light = lightOn(normalized(cross(b - a, c - a)));
    for (const Vec3& corner : {a, b, c})
        (colour.alpha() == 255 ? opaque : translucent).push_back(vertex(corner, colour, light));
}

void TriangleSink::addCurved(const Box& box, const std::array<Vec3, 3>& corners, const QColor& colour, int detail)
{
    const auto& [a, b, c] = corners;
    if (detail == 0)
        return addTriangle(box.at(a), box.at(b), box.at(c), colour);
    const Vec3 ab = normalized(a + b);
    const Vec3 bc = normalized(b + c);
    const Vec3 ca = normalized(c + a);
    for (const auto& part :
        {std::array{a, ab, ca}, std::array{ab, b, bc}, std::array{ca, bc, c}, std::array{ab, bc, ca}})
        addCurved(box, part, colour, detail - 1);
}

void TriangleSink::addShape(const Shape& shape, int detail)
{
    Box box = shape.box;
    if (box.signedVolume() < 0)
        std::swap(box.axes[0], box.axes[1]); // Faces must wind outward.
    const std::array<Vec3, 3> own{Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}};
    for (const double side : {-1.0, 1.0}) {
        if (shape.round) {
            for (const Vec3& around : {own[0], own[1], own[0] * -1, own[1] * -1})
                addCurved(box, {around, cross(own[2] * side, around), own[2] * side}, shape.colour, detail);
            continue;
        }
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const Vec3 face = own[axis] * side;
            const Vec3 u = own[(axis + 1) % 3];
            const Vec3 v = cross(face, u);
            addTriangle(box.at(face - u - v), box.at(face + u - v), box.at(face + u + v), shape.colour);
            addTriangle(box.at(face - u - v), box.at(face + u + v), box.at(face - u + v), shape.colour);
        }
    }
}

} // namespace sightline
