#include "core/world/rays/cylinder_tree.h"

#include <algorithm>

namespace sightline {
namespace {

Bounds boundsOfCenters(std::span<const CylinderTree::Item> items)
{
    Bounds bounds;
    for (const CylinderTree::Item& item : items)
        bounds.add(item.center);
    return bounds;
}

/// Splits at powers of two, so that each run of 16, of 256 and so on is a compact cell.
void cluster(std::span<CylinderTree::Item> items)
{
    if (items.size() <= wide::kWidth)
        return;
    const Vec3 size = boundsOfCenters(items).size();
    const auto axis = size.z > std::max(size.x, size.y) ? &Vec3::z : size.x > size.y ? &Vec3::x : &Vec3::y;
    const std::size_t split = std::bit_floor(items.size() - 1);
    std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(split), {},
        [&](const CylinderTree::Item& item) { return item.center.*axis; });
    cluster(items.first(split));
    cluster(items.subspan(split));
}

CylinderTree::Item cylinderRound(std::span<const CylinderTree::Item> items)
{
    CylinderTree::Item whole{boundsOfCenters(items).center()};
    for (const CylinderTree::Item& item : items) {
        whole.radius = std::max(whole.radius, groundDistance(whole.center, item.center) + item.radius);
        whole.halfHeight = std::max(whole.halfHeight, std::abs(whole.center.z - item.center.z) + item.halfHeight);
    }
    return whole;
}

} // namespace

CylinderTree::CylinderTree(std::vector<Item> items)
{
    constexpr std::size_t kMostCoarsestBlocks = 5; // Testing that many is quicker than one more level.
    cluster(items);
    list(items);
    for (std::size_t each = wide::kWidth; m_levels.front().size() > kMostCoarsestBlocks; each *= wide::kWidth) {
        std::vector<Item> groups;
        for (std::size_t first = 0; first < items.size(); first += each)
            groups.push_back(cylinderRound(std::span(items).subspan(first, std::min(each, items.size() - first))));
        fill(groups, *m_levels.emplace(m_levels.begin()));
    }
}

void CylinderTree::list(std::span<const Item> items)
{
    m_center = items.empty() ? Vec3{} : items[items.size() / 2].center;
    m_size = 0;
    m_numbers.clear();
    for (const Item& item : items) {
        m_size = std::max(m_size, roughSize(item.center - m_center) + item.radius + item.halfHeight);
        m_numbers.push_back(item.number);
    }
    m_levels.resize(1);
    fill(items, m_levels.front());
}

void CylinderTree::fill(std::span<const Item> items, std::vector<wide::Cylinders>& level) const
{
    level.resize((items.size() + wide::kWidth - 1) / wide::kWidth);
    if (!level.empty())
        level.back().radius.fill(std::numeric_limits<float>::quiet_NaN());
    for (std::size_t index = 0; index < items.size(); ++index) {
        wide::Cylinders& block = level[index / wide::kWidth];
        const std::size_t lane = index % wide::kWidth;
        const wide::Floats center = floatsOf(items[index].center - m_center);
        block.x[lane] = center[0];
        block.y[lane] = center[1];
        block.z[lane] = center[2];
        block.radius[lane] = static_cast<float>(items[index].radius);
        block.halfHeight[lane] = static_cast<float>(items[index].halfHeight);
    }
}

} // namespace sightline
