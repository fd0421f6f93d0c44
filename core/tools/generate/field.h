#pragma once

#include "core/engine/step.h"
#include "core/tools/generate/bot.h"
#include "core/tools/generate/level.h"
#include "core/tools/generate/navmesh.h"
#include "core/tools/generate/tile.h"
#include <set>

namespace sightline {

/// A match in the making: the recording so far, the engine that plays it, and the bots that read the engine.
class Field {
public:
    /// `origin` is the corner of tile 0,0.
    Field(MatchInfo info, std::shared_ptr<const Rules> rules, const Vec3& origin);

    Tick tick() const { return m_tick; }
    Tick after(double seconds) const { return m_tick + context().clock().ticks(seconds); }
    const MatchContext& context() const { return m_context; }
    const Match& match() const { return *m_match; }
    const World& world() const { return *m_context.world; }
    NavMesh& navMesh() { return m_navMesh; }
    std::vector<Bot>& bots() { return m_bots; }

    /// What the engine concluded on the tick before this one.
    const Knowledge& knowledge() const { return m_state.knowledge; }
    const Meters& meters() const { return m_state.meters; }
    const Clouds& smoke() const { return m_smoke; }
    const std::vector<Landing>& landings() const { return m_landings; }
    const Gun& gunOf(UnitIndex unit) const { return m_state.simulation.fireControl().guns()[unit]; }
    Actor actorOf(UnitIndex unit) const { return {statsOf(unit), m_state.simulation.unitStates()[unit]}; }

    /// A bot keeps its figures and its team, and has them before its first tick.
    const UnitStats& statsOf(UnitIndex unit) const { return m_context.declaredStats(unit); }
    const Teams& teams() const { return *m_context.declaredTeams(); }
    bool isAwake(UnitIndex unit) const;
    bool isKnownTo(const Bot& bot, UnitIndex enemy) const
    {
        return isShown(knowledge().visibility(teams().ofUnit[bot.unit], enemy));
    }

    /// Its objects appear on this tick.
    void addMap(Map map);

    /// Builds a tile's navigation mesh round `solids`. The first time, it is also recorded as a guide.
    void addNavigation(const TileKey& key, const DryGround& ground, std::span<const Solid> solids, bool record = true);

    /// Takes a user's map as it is. Bots of that class then find their ways on its largest piece of ground, within a
    /// square of at most `side` round `center`.
    void playOn(const Map& map, UnitClass unitClass, double side, const std::optional<Vec3>& center = {});

    /// Null on land that was generated, which has a navigation mesh or needs none.
    const Level* level() const { return m_level ? &*m_level : nullptr; }

    /// The corners of a way from one place to the other, or to near it; empty if there is none.
    std::vector<Vec3> route(const Vec3& from, const Vec3& to)
    {
        return m_level ? m_level->grid().route(from, to) : m_navMesh.route(from, to);
    }

    Bot& addBot(Unit unit, const Vec3& place, const Vec3& front, double health);
    void happen(InputEvent::What what) { m_match->inputEvents.push_back({m_tick, std::move(what)}); }

    /// `value` is JSON.
    void order(UnitIndex unit, GunnerAction action, std::string value = {})
    {
        happen(GunnerInput{unit, action, {}, {}, {}, {}, {std::move(value)}});
    }
    void aim(UnitIndex unit, const Reticle& reticle);
    void nudge(UnitIndex unit, double right, double up)
    {
        happen(GunnerInput{unit, GunnerAction::Nudge, {}, {}, right, up, {}});
    }
    /// The guide starts on this tick. Returns its index.
    std::size_t addGuide(Guide guide);
    void endGuide(std::optional<std::size_t>& index);

    /// Records this tick's poses, plays it, records what a server would claim, and moves to the next tick.
    void playTick();

    Match finish();

private:
    void recordPose(UnitIndex unit, Pose pose);
    void claim(const TickResult& result);

    std::shared_ptr<Match> m_match;
    MatchContext m_context;
    Vec3 m_origin;
    NavMesh m_navMesh;
    std::optional<Level> m_level;
    Systems m_systems; ///< Empty from when the map or the roster grows until the next tick.
    EngineState m_state;
    Tick m_tick = 0;
    std::vector<Bot> m_bots;
    std::vector<std::optional<Pose>> m_poses;
    std::vector<bool> m_manned;
    std::vector<std::optional<Pose>> m_recorded;
    Clouds m_smoke;
    std::vector<Landing> m_landings;
    std::map<std::pair<TeamIndex, UnitIndex>, bool> m_claimedShown;
};

} // namespace sightline
