#pragma once

#include "app/scene/models.h"
#include "app/scene/relief.h"
#include "core/tools/validate/probes.h"
#include "core/world/state/match_context.h"

namespace sightline {

/// The parts of a scene that do not move: ground, solids and foliage.
class Scenery {
public:
    explicit Scenery(const MatchContext& context, Models models = {});

    /// Of a match that is an edit of the other's. It has the same bounds, and the same ground where that is unchanged.
    Scenery(const MatchContext& edited, const Scenery& original);

    /// The original itself where both have one world.
    static std::shared_ptr<const Scenery> of(const MatchContext& edited, const std::shared_ptr<const Scenery>& original)
    {
        return edited.world == original->m_world ? original : std::make_shared<const Scenery>(edited, *original);
    }

    bool sharesGroundWith(const Scenery& other) const { return m_reliefs == other.m_reliefs; }

    const Models& models() const { return m_models; }
    /// Of the map's first few thousand probes.
    const std::vector<JudgedProbe>& probeResults() const { return m_probeResults; }
    std::shared_ptr<const LampLight> lampLight(
        const MatchContext& context, const TickState& now, const Vec3& focus) const
    {
        return m_lampLights.at(context, now, epochAt(now.tick), focus);
    }

    const Map& map() const { return m_match->map; }
    const World& world() const { return *m_world; }
    const std::vector<Relief>& reliefs() const { return *m_reliefs; }
    bool shows(const Relief& relief, Tick tick) const { return m_world->exists(relief.tile(), tick); }

    /// The map and everywhere that a unit went.
    const Bounds& bounds() const { return m_bounds; }

    /// Changes whenever an object appears or goes, and so says when a picture of the scenery is out of date.
    std::size_t epochAt(Tick tick) const;

    /// The first of `interests` is the camera; the ground is finest near any of them.
    TriangleSink ground(Tick tick, std::span<const Vec3> interests) const;
    TriangleSink solids(Tick tick, std::span<const Vec3> interests) const;
    /// What moves is left to each moment's draw list.
    bool shows(const Solid& solid, Tick tick) const;
    bool shows(const Foliage& foliage, Tick tick) const;

    static QColor colourOf(const Solid& solid);
    static QColor colourOf(const Foliage& foliage);

private:
    void addFloor(TriangleSink& sink) const;
    void makeReliefs();
    void findChanges();

    std::shared_ptr<const Match> m_match;
    std::shared_ptr<const World> m_world;
    Models m_models;
    std::vector<JudgedProbe> m_probeResults;
    LampLights m_lampLights;
    std::shared_ptr<const std::vector<Relief>> m_reliefs;
    std::vector<Tick> m_changes;
    Bounds m_bounds;
    double m_floor = 0;
};

} // namespace sightline
