#include "core/data/import/mesh/polygon.h"

#include <algorithm>

namespace sightline {

void addPolygon(Mesh& mesh, std::vector<std::uint32_t> corners)
{
    const auto at = [&](std::size_t place) { return mesh.vertices[corners[place % corners.size()]]; };
    Vec3 normal;
    for (std::size_t place = 1; place + 1 < corners.size(); ++place)
        normal = normal + cross(at(place) - at(0), at(place + 1) - at(0));
    const auto turn = [&](const Vec3& a, const Vec3& b, const Vec3& c) { return dot(cross(b - a, c - a), normal); };
    const auto isEar = [&](std::size_t first) {
        const Vec3 a = at(first);
        const Vec3 b = at(first + 1);
        const Vec3 c = at(first + 2);
        return turn(a, b, c) >= 0 && std::ranges::none_of(corners, [&](std::uint32_t corner) {
            const Vec3& other = mesh.vertices[corner];
            return turn(a, b, other) > 0 && turn(b, c, other) > 0 && turn(c, a, other) >= 0;
        });
    };
    while (corners.size() >= 3) {
        // A polygon that crosses itself may have no ear, and then loses its first corner.
        std::size_t first = 0;
        while (corners.size() > 3 && first < corners.size() && !isEar(first))
            ++first;
        const std::size_t count = corners.size();
        mesh.triangles.push_back({corners[first % count], corners[(first + 1) % count], corners[(first + 2) % count]});
        corners.erase(corners.begin() + static_cast<std::ptrdiff_t>((first + 1) % count));
    }
}

} // namespace sightline
