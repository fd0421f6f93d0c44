#pragma once

#include "core/systems/cell.h"
#include "core/systems/grid/grid_rules.h"
#include "core/world/sight/sight_line.h"
#include "core/world/sight/verdict.h"

#include <unordered_map>

namespace sightline {

/// A cell with a height in it: an eye's, or that of the ground or the water.
struct Site {
    Cell cell;
    double height = 0;
    double ground = 0; ///< Whose terrace it is on.
    bool known = true;
    bool ofTerrain = true; ///< False where the height is the unit's own, for want of ground.

    friend bool operator==(const Site&, const Site&) = default;
};

/// What a model makes of the way from an eye to a cell that is in range.
struct CellView {
    Outcome outcome = Outcome::Passed;
    std::optional<Obstacle> obstacle = {}; ///< What blocks, or may.

    std::optional<int> level = {}; ///< The higher terrace that does.
};

/// The cells that grid sight works on. They start at the first terrain tile's origin.
class Grid {
public:
    Grid(const Match& match, std::shared_ptr<const World> world, const Rules& rules);

    /// The same cells under other rules, which may differ in all but the model and the side of a cell.
    Grid under(const Rules& other) const;

    GridModel model() const { return m_model; }
    const GridRules& rules() const { return m_rules; }
    Cell cellAt(const Vec3& place) const;
    Vec3 centerOf(const Cell& cell, double height = 0) const
    {
        return m_origin + Vec3{(cell.column + 0.5) * m_rules.cell, (cell.row + 0.5) * m_rules.cell, height};
    }
    double side() const { return m_rules.cell; }
    double distanceBetween(const Cell& from, const Cell& to) const
    {
        return length({static_cast<double>(to.column) - from.column, static_cast<double>(to.row) - from.row, 0})
            * m_rules.cell;
    }
    int levelOf(double height) const { return static_cast<int>(std::floor(height / m_rules.terraceStep + kTolerance)); }

    /// Its ground, or the water over it. Outside all tiles, `fallback` is the ground.
    Site surfaceOf(const Cell& cell, double fallback, Tick tick) const;
    /// Over the centre of the unit's cell, by the height of its highest spotter point.
    Site eyeOf(const Actor& unit, const Site& surface, Tick tick) const;
    Site surfaceUnder(const Actor& unit, Tick tick) const
    {
        return surfaceOf(cellAt(unit.position()), unit.position().z, tick);
    }
    Segment rayBetween(const Site& eye, const Site& surface) const
    {
        return {centerOf(eye.cell, eye.height), centerOf(surface.cell, surface.height + m_rules.hover)};
    }
    CellView view(GridModel by, const Site& eye, const Site& surface, const Surroundings& surroundings) const;

    /// Whether something appears, moves or goes on this tick, so that earlier views are void.
    bool changesOn(Tick tick) const
    {
        return std::ranges::binary_search(m_contents->changes, tick)
            || std::ranges::any_of(m_contents->motions, [&](const Motion* motion) { return motion->changesOn(tick); });
    }

private:
    struct Occupant {
        std::uint32_t index = 0;
        Tick appears = 0;
        Tick removed = kNever;
        bool tree = false;
        bool approximate = false;
        const Motion* motion = nullptr; ///< It is then listed in every cell that it ever comes to.
    };

    struct Contents {
        std::vector<Tick> changes;
        std::vector<const Motion*> motions;
        std::unordered_map<std::uint64_t, std::vector<Occupant>> occupants; ///< Only looked up, never iterated.
        std::vector<bool> mayBeOccupied; ///< By slotOf. It spares most cells that lookup, and its cache misses.
    };

    static std::uint64_t keyOf(const Cell& cell)
    {
        return std::uint64_t{static_cast<std::uint32_t>(cell.row)} << 32 | static_cast<std::uint32_t>(cell.column);
    }
    static constexpr std::size_t kSlotsAcross = 2048;
    static std::size_t slotOf(const Cell& cell)
    {
        return static_cast<std::uint32_t>(cell.row) % kSlotsAcross * kSlotsAcross
            + static_cast<std::uint32_t>(cell.column) % kSlotsAcross;
    }
    void indexOccupants(const Map& map);
    void occupy(const Box& box, bool round, Occupant occupant, const Motions& moving, const Bounds& land);
    void occupy(const std::vector<Vec3>& outline, const Occupant& occupant, const Bounds& land);
    CellView viewOverTerraces(const Site& eye, const Site& surface, const Surroundings& surroundings) const;

    std::shared_ptr<const World> m_world;
    GridModel m_model;
    GridRules m_rules;
    Vec3 m_origin;
    std::shared_ptr<Contents> m_contents = std::make_shared<Contents>(); ///< Never changed once it is made.
};

} // namespace sightline
