#pragma once

#include "app/scene/relief.h"
#include "core/world/state/match_context.h"

namespace sightline {

/// The parts of a scene that do not move: ground, solids and foliage.
class Scenery {
public:
    explicit Scenery(const MatchContext& context);

    const Map& map() const { return m_match->map; }
    const World& world() const { return *m_world; }
    const std::vector<Relief>& reliefs() const { return m_reliefs; }
    bool shows(const Relief& relief, Tick tick) const { return m_world->exists(relief.tile(), tick); }

    /// The map and everywhere that a unit went.
    const Bounds& bounds() const { return m_bounds; }

    /// Changes whenever an object appears or goes, and so says when a picture of the scenery is out of date.
    std::size_t epochAt(Tick tick) const;

    /// The first of `interests` is the camera; ground and foliage are finest near any of them.
    TriangleSink triangles(
        Tick tick, std::span<const Vec3> interests, std::span<const std::uint32_t> liftedFoliage) const;
    /// What moves is left to each moment's draw list.
    bool shows(const Solid& solid, Tick tick) const;
    bool shows(const Foliage& foliage, Tick tick, std::span<const std::uint32_t> liftedFoliage) const;

    static QColor colourOf(const Solid& solid);
    static QColor colourOf(const Foliage& foliage);

private:
    void addFloor(TriangleSink& sink) const;

    std::shared_ptr<const Match> m_match;
    std::shared_ptr<const World> m_world;
    std::vector<Relief> m_reliefs;
    std::vector<Tick> m_changes;
    Bounds m_bounds;
    double m_floor = 0;
};

} // namespace sightline
