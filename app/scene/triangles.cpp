#include "app/scene/triangles.h"

namespace sightline {

double lightOn(const Vec3& normal)
{
    return 0.5 + 0.12 * normal.z + 0.07 * normal.x + 0.6 * std::max(0.0, dot(normal, kSun));
}

Vertex TriangleSink::vertex(
    const Vec3& position, const QColor& colour, const Vec3& normal, Vertex::Pattern pattern) const
{
    const Vec3 local = position - m_origin;
    const QRgb rgba = colour.rgba();
    const auto byte = [](int channel) { return static_cast<std::uint8_t>(channel); };
    const auto packed = [](double part) { return static_cast<std::int8_t>(part * 127); };
    return {{static_cast<float>(local.x), static_cast<float>(local.y), static_cast<float>(local.z)},
        {byte(qRed(rgba)), byte(qGreen(rgba)), byte(qBlue(rgba)), byte(qAlpha(rgba))},
        {packed(normal.x), packed(normal.y), packed(normal.z), static_cast<std::int8_t>(pattern)}};
}

void TriangleSink::addTriangle(const Vec3& a, const Vec3& b, const Vec3& c, const QColor& colour)
{
    const Vec3 normal = normalized(cross(b - a, c - a));
    for (const Vec3& corner : {a, b, c})
        (colour.alpha() == 255 ? opaque : translucent).push_back(vertex(corner, colour, normal));
}

void TriangleSink::addMesh(const PlacedMesh& placed)
{
    const auto at = [&](std::uint32_t index) { return placed.position + placed.basis(placed.mesh->vertices[index]); };
    for (const auto& [a, b, c] : placed.mesh->triangles)
        addTriangle(at(a), at(b), at(c), placed.colour);
}

void TriangleSink::addCurved(const Box& box, const std::array<Vec3, 3>& corners, const QColor& colour, int detail)
{
    const auto& [a, b, c] = corners;
    if (detail == 0) {
        const auto& [x, y, z] = box.axes;
        const Basis facing{cross(y, z), cross(z, x), cross(x, y)};
        for (const Vec3& corner : corners)
            (colour.alpha() == 255 ? opaque : translucent)
                .push_back(vertex(box.at(corner), colour, normalized(facing(corner))));
        return;
    }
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
