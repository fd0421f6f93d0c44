#include "core/data/import/heightmap/projection.h"
#include "core/foundation/limits.h"

#include <cpl_conv.h>

namespace sightline {
namespace {

using Plane = std::shared_ptr<void>;

Plane planeFrom(OGRSpatialReferenceH reference)
{
    OSRSetAxisMappingStrategy(reference, OAMS_TRADITIONAL_GIS_ORDER);
    return {reference, OSRRelease};
}

std::string wktOf(const Plane& plane)
{
    char* text = nullptr;
    if (!plane || OSRExportToWkt(plane.get(), &text) != OGRERR_NONE)
        return {};
    return std::unique_ptr<char, decltype(&VSIFree)>(text, VSIFree).get();
}

/// From one plane to another; without either, it changes nothing.
class Projection {
public:
    Projection(const Plane& from, const Plane& to)
    {
        if (!from || !to || OSRIsSame(from.get(), to.get()) != 0)
            return;
        m_transformation = {OCTNewCoordinateTransformation(from.get(), to.get()), OCTDestroyCoordinateTransformation};
        if (!m_transformation)
            refuse("its coordinates cannot be projected; convert it with gdalwarp");
    }

    bool changes() const { return m_transformation != nullptr; }

    Vec3 operator()(Vec3 point) const
    {
        if (changes() && OCTTransform(m_transformation.get(), 1, &point.x, &point.y, nullptr) == 0)
            refuse("its coordinates lie outside what can be projected; convert it with gdalwarp");
        return point;
    }

private:
    std::shared_ptr<void> m_transformation;
};

/// True to scale round that point, with north up.
Plane localPlane(const Plane& plane, const Vec3& point)
{
    const Plane degrees = planeFrom(OSRCloneGeogCS(plane.get()));
    const Vec3 middle = Projection(plane, degrees)(point);
    Plane local = planeFrom(OSRClone(degrees.get()));
    OSRSetTM(local.get(), middle.y, middle.x, 1, 0, 0);
    return local;
}

bool isStretched(const Plane& plane)
{
    const char* projection = plane ? OSRGetAttrValue(plane.get(), "PROJECTION", 0) : nullptr;
    return (plane && OSRIsGeographic(plane.get()) != 0)
        || (projection != nullptr && std::string_view(projection).starts_with("Mercator"));
}

/// A file's pixels, by their middles.
struct Pixels {
    const HeightGrid& grid;
    std::array<double, 6> transform;

    Vec3 at(double column, double row) const
    {
        return {transform[0] + (column + 0.5) * transform[1], transform[3] + (row + 0.5) * transform[5], 0};
    }

    /// The edge's heights hold for one cell beyond it, so that neighbours meet.
    double heightAt(const Vec3& point) const
    {
        const double east = (point.x - transform[0]) / transform[1] - 0.5;
        const double down = (point.y - transform[3]) / transform[5] - 0.5;
        if (!(east > -1.5 && east < grid.columns + 0.5 && down > -1.5 && down < grid.rows + 0.5))
            return std::nan("");
        const auto along = [](double place, std::uint32_t count) {
            const double within = std::clamp(place, 0.0, count - 1.0);
            return std::pair(std::min<std::size_t>(static_cast<std::size_t>(within), count - 2), within);
        };
        const auto [column, x] = along(east, grid.columns);
        const auto [row, y] = along(down, grid.rows);
        const auto inRow = [&, column = column, x = x](std::size_t index) {
            return std::lerp(grid.at(column, index), grid.at(column + 1, index), x - static_cast<double>(column));
        };
        return std::lerp(inRow(row), inRow(row + 1), y - static_cast<double>(row));
    }
};

/// On the lattice of `place`, whose corner it moves to its own.
HeightGrid resampled(
    const Pixels& pixels, const Plane& from, const Plane& to, EarthPlace& place, const MapSetting& setting)
{
    constexpr std::uint32_t kStride = 16; // Over so few samples, any projection is straight.
    const Projection forward(from, to);
    Bounds cells;
    for (const double across : {0.0, 0.5, 1.0}) {
        for (const double down : {0.0, 0.5, 1.0})
            cells.add(
                (forward(pixels.at(across * (pixels.grid.columns - 1), down * (pixels.grid.rows - 1))) - place.corner)
                / place.step);
    }
    const Vec3 first{std::floor(cells.low.x + 0.25), std::floor(cells.low.y + 0.25), 0};
    const auto countTo
        = [](double span) { return static_cast<std::uint32_t>(std::clamp(std::ceil(span - 0.25) + 1, 2.0, 1e9)); };
    HeightGrid grid{countTo(cells.high.x - first.x), countTo(cells.high.y - first.y), {}};
    checkRasterSize(grid.columns, grid.rows, setting);
    place.corner = place.corner + first * place.step;
    grid.values.reserve(std::size_t{grid.columns} * grid.rows);
    const Projection back(to, from);
    for (std::uint32_t row = 0; row < grid.rows; ++row) {
        const auto sourceOf
            = [&](std::uint32_t column) { return back(place.corner + Vec3{1.0 * column, 1.0 * row, 0} * place.step); };
        Vec3 left;
        Vec3 right = sourceOf(0);
        for (std::uint32_t column = 0; column < grid.columns; ++column) {
            if (column % kStride == 0)
                left = std::exchange(right, sourceOf(column + kStride));
            grid.values.push_back(pixels.heightAt(mix(left, right, static_cast<double>(column % kStride) / kStride)));
        }
    }
    return grid;
}

} // namespace

void placeOnEarth(Raster& raster, const std::array<double, 6>& transform, OGRSpatialReferenceH reference,
    const MapOptions& options, const MapSetting& setting)
{
    constexpr double kFinestInMetres = 0.01;
    const Pixels pixels{raster.grid, transform};
    const double southernRow = transform[5] > 0 ? 0 : raster.grid.rows - 1;
    const Vec3 corner = pixels.at(0, southernRow);
    Plane own = reference != nullptr ? planeFrom(OSRClone(reference)) : nullptr;
    if (!own && transform[1] < kFinestInMetres && std::abs(corner.x) <= 360 && std::abs(corner.y) <= 90) {
        own = planeFrom(OSRNewSpatialReference(SRS_WKT_WGS84_LAT_LONG));
        raster.doubts.push_back(storedDoubt(
            "input", "it names no projection, and its cells are taken as degrees", "put its .prj beside it"));
    }
    const std::optional<EarthPlace>& first = setting.firstPlace;
    Plane plane = own && first && !first->plane.empty() ? planeFrom(OSRNewSpatialReference(first->plane.c_str()))
        : isStretched(own)                              ? localPlane(own, corner)
                                                        : own;
    const double metres = plane ? OSRGetLinearUnits(plane.get(), nullptr) : 1;
    const Projection forward(own, plane);
    EarthPlace& place = raster.place.emplace(EarthPlace{wktOf(plane), forward(corner), transform[1]});
    if (forward.changes() || std::abs(std::abs(transform[5]) / transform[1] - 1) > 1e-6) {
        if (std::min(raster.grid.columns, raster.grid.rows) < 2)
            refuse("a heightmap needs at least 2 × 2 samples");
        const double east = distance(forward(pixels.at(1, southernRow)), place.corner);
        const double north = distance(forward(pixels.at(0, southernRow + 1)), place.corner);
        // As fine as the finer side, unless that makes more samples than a tile may have.
        const double coarsest
            = 1.05 * std::sqrt(east * north * static_cast<double>(raster.grid.values.size()) / limits::kTerrainSamples);
        place.step = options.cell ? *options.cell / metres
            : first               ? first->step
                                  : std::max(std::min(east, north), coarsest);
        place.corner = first ? first->corner : place.corner;
        raster.grid = resampled(pixels, own, plane, place, setting);
        raster.southFirst = true;
    }
    raster.cell = place.step * metres;
}

} // namespace sightline
