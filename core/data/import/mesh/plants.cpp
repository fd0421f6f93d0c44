#include "core/data/import/mesh/plants.h"

#include <bitset>
#include <map>
#include <numeric>
#include <unordered_map>

namespace sightline {
namespace {

using Leaf = std::array<Vec3, 3>;
using Leaves = std::vector<Leaf>;

Bounds boundsOf(const Leaf& leaf)
{
    Bounds bounds;
    for (const Vec3& corner : leaf)
        bounds.add(corner);
    return bounds;
}

/// About half a metre, or coarser where large triangles would each cover too many.
double cellFor(const Leaves& leaves)
{
    const double budget = 100.0 * static_cast<double>(leaves.size()) + 2e4;
    for (double cell = 0.5;; cell *= 1.5) {
        double covered = 0;
        for (const Leaf& leaf : leaves) {
            const Vec3 cells = boundsOf(leaf).size() / cell + Vec3{2, 2, 2};
            covered += cells.x * cells.y * (cells.z / 4 + 1);
        }
        if (covered <= budget)
            return cell;
    }
}

/// Leaves that reach into one cell of a grid are of one plant. Its cells are four times as tall as they are wide.
std::vector<Leaves> clumpsOf(const Leaves& leaves)
{
    const double cell = cellFor(leaves);
    std::vector<std::size_t> parents(leaves.size());
    std::iota(parents.begin(), parents.end(), 0);
    const auto rootOf = [&](std::size_t leaf) {
        while (parents[leaf] != leaf)
            leaf = parents[leaf] = parents[parents[leaf]];
        return leaf;
    };
    const auto cellAt = [&](const Vec3& point) {
        return std::array{std::llround(point.x / cell), std::llround(point.y / cell), std::llround(point.z / cell / 4)};
    };
    std::unordered_map<std::uint64_t, std::size_t> firstIn;
    for (std::size_t leaf = 0; leaf < leaves.size(); ++leaf) {
        const Bounds bounds = boundsOf(leaves[leaf]).padded(cell / 2);
        const auto [low, high] = std::pair(cellAt(bounds.low), cellAt(bounds.high));
        for (auto x = low[0]; x <= high[0]; ++x) {
            for (auto y = low[1]; y <= high[1]; ++y) {
                for (auto z = low[2]; z <= high[2]; ++z) {
                    const auto key = (static_cast<std::uint64_t>(x) << 38) + (static_cast<std::uint64_t>(y) << 14)
                        + static_cast<std::uint64_t>(z);
                    const std::size_t one = rootOf(firstIn.try_emplace(key, leaf).first->second);
                    const std::size_t other = rootOf(leaf);
                    parents[std::max(one, other)] = std::min(one, other);
                }
            }
        }
    }
    std::map<std::size_t, Leaves> byRoot;
    for (std::size_t leaf = 0; leaf < leaves.size(); ++leaf)
        byRoot[rootOf(leaf)].push_back(leaves[leaf]);
    std::vector<Leaves> clumps;
    clumps.reserve(byRoot.size());
    for (auto& entry : byRoot)
        clumps.push_back(std::move(entry.second));
    return clumps;
}

/// An upright box round leaves, in axes of its own.
struct Footprint {
    Basis axes;
    Bounds bounds;

    Footprint(const Leaves& leaves, double yaw)
        : axes(basisOf({yaw, 0, 0}))
    {
        for (const Leaf& leaf : leaves) {
            for (const Vec3& corner : leaf)
                bounds.add(own(corner));
        }
    }

    Vec3 own(const Vec3& point) const { return {dot(point, axes.right), dot(point, axes.forward), point.z}; }
    double area() const { return bounds.empty() ? 0 : bounds.size().x * bounds.size().y; }

    /// The least. A round plant fits any way, and is left unturned.
    static Footprint round(const Leaves& leaves)
    {
        const Footprint unturned(leaves, 0);
        double best = 0;
        double least = unturned.area();
        for (const double step : {9.0, 0.9, 0.09}) {
            for (double middle = best; const int steps : {-5, -4, -3, -2, -1, 1, 2, 3, 4, 5}) {
                if (const double area = Footprint(leaves, middle + steps * step).area(); area < least)
                    std::tie(least, best) = std::pair(area, middle + steps * step);
            }
        }
        return least < 0.9 * unturned.area() ? Footprint(leaves, best) : unturned;
    }
};

/// The share of the footprint that lies under a leaf, or within a quarter of the plant's height of one.
double filledShare(const Leaves& leaves, const Footprint& footprint)
{
    constexpr int kSide = 16;
    const Vec3 size = footprint.bounds.size() + Vec3{0.01, 0.01, 0};
    std::bitset<std::size_t{kSide} * kSide> under;
    for (Leaf leaf : leaves) {
        for (Vec3& corner : leaf) {
            const Vec3 within = footprint.own(corner) - footprint.bounds.low;
            corner = {within.x / size.x * kSide, within.y / size.y * kSide, 0};
        }
        const int steps = 1 + static_cast<int>(length(boundsOf(leaf).size()));
        for (int first = 0; first <= steps; ++first) {
            for (int second = 0; first + second <= steps; ++second) {
                const Vec3 point = leaf[0] + ((leaf[1] - leaf[0]) * first + (leaf[2] - leaf[0]) * second) / steps;
                under.set(std::clamp(static_cast<int>(point.y), 0, kSide - 1) * kSide
                    + std::clamp(static_cast<int>(point.x), 0, kSide - 1));
            }
        }
    }
    const auto isNearOne = [&](int cell) {
        for (int other = 0; other < kSide * kSide; ++other) {
            const int rows = cell / kSide - other / kSide;
            if (under[other]
                && length({(cell % kSide - other % kSide) * size.x, rows * size.y, 0}) <= size.z / 4 * kSide)
                return true;
        }
        return false;
    };
    double filled = 0;
    for (int cell = 0; cell < kSide * kSide; ++cell)
        filled += under[cell] || isNearOne(cell) ? 1 : 0;
    return filled / (kSide * kSide);
}

/// What lies on the side of the plane that `normal` points to.
Leaves cutOff(const Leaves& leaves, const Vec3& point, const Vec3& normal)
{
    Leaves kept;
    for (const Leaf& leaf : leaves) {
        std::vector<Vec3> outline;
        for (std::size_t corner = 0; corner < leaf.size(); ++corner) {
            const Vec3& next = leaf[(corner + 1) % leaf.size()];
            const auto [here, there] = std::pair(dot(leaf[corner] - point, normal), dot(next - point, normal));
            if (here > 0)
                outline.push_back(leaf[corner]);
            if ((here > 0) != (there > 0))
                outline.push_back(mix(leaf[corner], next, here / (here - there)));
        }
        for (std::size_t last = 2; last < outline.size(); ++last)
            kept.push_back({outline[0], outline[last - 1], outline[last]});
    }
    return kept;
}

void addPlants(const Leaves& leaves, int cuts, std::vector<Foliage>& plants)
{
    constexpr double kThinnest = 0.1; // Leaves are often flat cards.
    constexpr double kTallestBush = 4;
    constexpr double kFilledEnough = 0.6; // A round crown fills 0.78.
    constexpr int kMostCuts = 10;
    const Footprint footprint = Footprint::round(leaves);
    const Vec3 size = footprint.bounds.size();
    const Vec3 center = footprint.axes(footprint.bounds.center());
    const auto [narrow, wide] = std::minmax(size.x, size.y);
    const Vec3 along = size.x > size.y ? footprint.axes.right : footprint.axes.forward;
    // On a slope, the whole is far taller than any part of it.
    const auto climbs = [&, half = along * (wide / 16)] {
        const Footprint middle(cutOff(cutOff(leaves, center - half, along), center + half, along * -1), 0);
        return middle.bounds.empty() || 1.25 * middle.bounds.size().z + kThinnest < size.z;
    };
    if (cuts < kMostCuts && wide > std::max(3.0, 1.5 * size.z)
        && (filledShare(leaves, footprint) < kFilledEnough || climbs())) {
        for (const double side : {-1.0, 1.0}) {
            for (const Leaves& clump : clumpsOf(cutOff(leaves, center, along * side)))
                addPlants(clump, cuts + 1, plants);
        }
        return;
    }
    Foliage& plant = plants.emplace_back();
    plant.kind = size.z > kTallestBush ? FoliageKind::Canopy : FoliageKind::Bush;
    // An ellipsoid would leave a hedge's ends, and the joints of its stretches, bare.
    plant.shape = wide > 3 * std::max(narrow, size.z) || cuts > 0 ? FoliageShape::Box : FoliageShape::Ellipsoid;
    plant.box = Box::turned(center,
        {std::max(size.x, kThinnest), std::max(size.y, kThinnest), std::max(size.z, kThinnest)}, footprint.axes);
}

} // namespace

std::vector<Foliage> plantsIn(const Mesh& mesh)
{
    Leaves leaves;
    leaves.reserve(mesh.triangles.size());
    for (const auto& [a, b, c] : mesh.triangles)
        leaves.push_back({mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]});
    std::vector<Foliage> plants;
    for (const Leaves& clump : clumpsOf(leaves))
        addPlants(clump, 0, plants);
    return plants;
}

} // namespace sightline
