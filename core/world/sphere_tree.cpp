#include "core/world/sphere_tree.h"

namespace sightline {
namespace {

Bounds boundsOfCenters(std::span<const SphereTree::Item> items)
{
    Bounds bounds;
    for (const SphereTree::Item& item : items)
        bounds.add(item.center);
    return bounds;
}

/// Splits at powers of two, so that each run of 16, of 256 and so on is a compact cell.
void cluster(std::span<SphereTree::Item> items)
{
    if (items.size() <= wide::kFanOut)
        return;
    const Vec3 size = boundsOfCenters(items).size();
    const auto axis = size.z > std::max(size.x, size.y) ? &Vec3::z : size.x > size.y ? &Vec3::x : &Vec3::y;
    const std::size_t split = std::bit_floor(items.size() - 1);
    std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(split), {},
        [&](const SphereTree::Item& item) { return item.center.*axis; });
    cluster(items.first(split));
    cluster(items.subspan(split));
}

SphereTree::Item sphereRound(std::span<const SphereTree::Item> items)
{
    SphereTree::Item whole{boundsOfCenters(items).center()};
    for (const SphereTree::Item& item : items)
        whole.radius = std::max(whole.radius, distance(whole.center, item.center) + item.radius);
    return whole;
}

} // namespace

SphereTree::SphereTree(std::vector<Item> items)
{
    if (items.empty())
        return;
    cluster(items);
    const Item whole = sphereRound(items);
    m_center = whole.center;
    m_size = whole.radius;
    for (const Item& item : items)
        m_numbers.push_back(item.number);

    for (std::size_t each = 1; m_levels.empty() || m_levels.front().size() > 1; each *= wide::kFanOut) {
        const std::size_t count = (items.size() + each - 1) / each;
        wide::Spheres none{};
        none.radius.fill(-1);
        std::vector<wide::Spheres> level((count + wide::kFanOut - 1) / wide::kFanOut, none);
        for (std::size_t index = 0; index < count; ++index) {
            const Item sphere
                = sphereRound(std::span(items).subspan(index * each, std::min(each, items.size() - index * each)));
            wide::Spheres& block = level[index / wide::kFanOut];
            const std::size_t lane = index % wide::kFanOut;
            const wide::Floats center = floatsOf(sphere.center - m_center);
            block.x[lane] = center[0];
            block.y[lane] = center[1];
            block.z[lane] = center[2];
            block.radius[lane] = static_cast<float>(sphere.radius);
        }
        m_levels.insert(m_levels.begin(), std::move(level));
    }
}

void SphereTree::search(const Corridor& corridor, std::vector<std::uint32_t>& numbers) const
{
    numbers.clear();
    if (m_levels.empty())
        return;
    const Vec3 from = corridor.axis.from - m_center;
    const Vec3 step = corridor.axis.step();
    const double widest = std::max(corridor.startRadius, corridor.endRadius);
    double widening = corridor.endRadius - corridor.startRadius;
    double slope = widening == 0 ? 0 : std::abs(widening) / length(step);
    // A sphere is measured from the nearest point of the axis, but may touch the corridor up to its own radius and the
    // corridor's further along, where that is wider.
    double radius = corridor.startRadius + slope * widest;
    if (!(slope < 0.25)) {
        radius = widest;
        widening = slope = 0;
    }
    radius += floatSlack(m_size + roughSize(from) + roughSize(step) + widest);
    wide::searchSpheres(m_levels,
        {floatsOf(from), floatsOf(step), static_cast<float>(radius), static_cast<float>(widening),
            static_cast<float>(1 + slope)},
        numbers);
    for (std::uint32_t& number : numbers)
        number = m_numbers[number];
}

} // namespace sightline
