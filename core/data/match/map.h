#pragma once

#include "core/data/match/clock.h"
#include "core/data/match/unit.h"
#include "core/foundation/math/angles.h"

#include <functional>
#include <memory>

namespace sightline {

/// Three half-edge vectors round a centre. They need not be perpendicular.
struct Box {
    Vec3 center;
    std::array<Vec3, 3> axes{};

    /// `size` is whole edges: right, forward, up.
    static Box turned(const Vec3& center, const Vec3& size, const Basis& basis = {})
    {
        return {center, {basis.right * (size.x / 2), basis.forward * (size.y / 2), basis.up * (size.z / 2)}};
    }

    /// A point from its own coordinates, which run from −1 to 1.
    Vec3 at(const Vec3& own) const { return center + axes[0] * own.x + axes[1] * own.y + axes[2] * own.z; }
    double signedVolume() const { return 8 * dot(axes[0], cross(axes[1], axes[2])); }

    /// The outline, seen from above, of the box or of the ellipsoid inside it.
    std::vector<Vec3> shadow(bool round) const;
    Bounds bounds() const;
};

struct Mesh {
    std::vector<Vec3> vertices;
    std::vector<std::array<std::uint32_t, 3>> triangles;

    Bounds bounds() const;
};

/// Ground heights in rows from south to north. NaN is unknown ground.
struct HeightGrid {
    std::uint32_t columns = 0;
    std::uint32_t rows = 0;
    std::vector<double> values;

    double at(std::size_t column, std::size_t row) const { return values[row * columns + column]; }
};

/// What every part of a map has.
struct MapObject {
    std::string id;
    Tick appears = 0;
    JsonText extra;
};

struct TerrainTile : MapObject {
    Vec3 origin; ///< The south-west sample; z is 0.
    double cell = 1;
    std::shared_ptr<const HeightGrid> heights;
    std::optional<double> water;

    /// Heights cover the known samples, or are 0 where there are none.
    Bounds bounds() const;
};

enum class Channel { Sight, Laser, Shell };
constexpr auto namesOf(Channel)
{
    return std::array{"sight", "laser", "shell"};
}

/// A set of channels, one bit each.
struct Channels {
    std::uint8_t bits = 0b111;

    bool has(Channel channel) const { return (bits >> static_cast<int>(channel) & 1) != 0; }
};

struct Solid : MapObject {
    Box box;
    std::shared_ptr<const Mesh> mesh; ///< When set, the solid's shape in place of the box.
    bool approximate = false; ///< Only a bounding box of the real thing.
    Channels blocks;
    Tags tags = {};

    Bounds bounds() const { return mesh ? mesh->bounds() : box.bounds(); }
};

enum class FoliageKind { Bush, Sparse, Canopy, Fallen };
constexpr auto namesOf(FoliageKind)
{
    return std::array{"bush", "sparse", "canopy", "fallen"};
}

enum class FoliageShape { Ellipsoid, Box };
constexpr auto namesOf(FoliageShape)
{
    return std::array{"ellipsoid", "box"};
}

struct Foliage : MapObject {
    FoliageKind kind = FoliageKind::Bush;
    FoliageShape shape = FoliageShape::Ellipsoid;
    Box box;
    std::optional<double> camo; ///< In place of the rule set's value for its kind.
    Tags tags = {};
    bool approximate = false; ///< Only a box round the real plant.
};

struct Lamp : MapObject {
    Vec3 position;
    double radius = 0;
    double intensity = 1;
    std::optional<Vec3> direction;
    std::optional<double> cone;
};

struct Zone : MapObject {
    Box box;
    std::optional<double> perch;
};

/// A ray that the game's own physics cast, to test the exported map.
struct Probe {
    Tick tick = 0;
    Vec3 from;
    Vec3 to;
    bool blocked = false;
    JsonText extra;
};

/// Something to draw over the scene that no rule reads: a navigation mesh, a spawn cell, a bot's way.
struct Guide {
    std::string layer;
    std::string label;
    Tick tick = 0;
    Tick until = 0; ///< The first tick on which it is gone; 0 if it stays.
    UnitIndex unit = kNoUnit;
    std::optional<Vec3> position;
    std::optional<double> side; ///< Of a square round the position.
    std::optional<double> order; ///< Its step in a sequence, from 1.
    std::vector<Vec3> lines; ///< Pairs of points.
    JsonText extra;

    bool showsAt(Tick now) const { return now >= tick && (until == 0 || now < until); }
};

struct Map {
    std::vector<TerrainTile> terrain;
    std::vector<Solid> solids;
    std::vector<Foliage> foliage;
    std::vector<Lamp> lamps;
    std::vector<Zone> zones;
    std::vector<Probe> probes;
    std::vector<Guide> guides;

    /// True when nothing at all is known about the surroundings.
    bool empty() const
    {
        return terrain.empty() && solids.empty() && foliage.empty() && lamps.empty() && zones.empty();
    }
    Bounds bounds() const;
    void append(const Map& other);

    /// Gives everything the tick that `convert` makes of its own.
    void retime(const std::function<Tick(Tick)>& convert);
};

/// Calls `visit` with each list of things that have ids, of one map or of two side by side.
void forEachObjectList(const auto& visit, auto&... maps)
{
    visit(maps.terrain...);
    visit(maps.solids...);
    visit(maps.foliage...);
    visit(maps.lamps...);
    visit(maps.zones...);
}

} // namespace sightline
