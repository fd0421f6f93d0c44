#include "app/scene/gunnery.h"

#include "app/scene/theme.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

void addPath(DrawList& list, const std::vector<Vec3>& path, const QColor& colour, double width)
{
    for (std::size_t point = 1; point < path.size(); ++point)
        list.strokes.push_back({{path[point - 1], path[point]}, colour, width, Qt::SolidLine, false, true});
}

void addKeyed(DrawList& list, const Segment& line, Qt::PenStyle style, const Mark& look)
{
    list.strokes.push_back({line, look.colour, 1.3, style});
    list.marks.push_back({line.to, look.glyph, look.colour, look.radius});
    list.key.push_back(look);
}

/// Each shell's trail stays for a moment after it has landed, or it would be gone before it was seen.
void addShells(DrawList& list, const ViewModel& viewModel, const ViewOptions& options)
{
    constexpr double kTrailSeconds = 0.7;
    constexpr double kLongestDrawn = 30;
    const MatchContext& context = viewModel.context();
    const Tick tick = viewModel.snapshot.tick;
    for (const Shot& shot :
        between(viewModel.execution->timeline().shots(), tick - context.clock().ticks(kLongestDrawn), tick)) {
        const bool secret
            = options.knownTo != kNoTeam && std::ranges::count(list.tags, shot.shooter, &UnitTag::unit) == 0;
        if (shot.refused() || (shot.landing && tick > shot.landing->tick + context.clock().ticks(kTrailSeconds)))
            continue;
        Shot soFar = shot;
        if (!shot.landing || tick < shot.landing->tick)
            soFar.landing.emplace().seconds = context.clock().seconds(tick - shot.tick);
        const std::vector<Vec3> path = pathOf(soFar, context);
        const bool landed = soFar.landing->surface.kind != Surface::Kind::Nothing;
        if (secret && !viewModel.systems.front()->seesShell(viewModel.snapshot, context, options.knownTo, path.back()))
            continue;
        if (!options.throughSight && !secret)
            addPath(list, path, withAlpha(theme().covered, 0.55), 1);
        if (tick > shot.tick)
            list.marks.push_back(
                {path.back(), landed ? Glyph::Cross : Glyph::Dot, theme().covered, landed ? 4.0 : 2.5});
    }
}

void addGunLines(DrawList& list, const ViewModel& viewModel, const Gun& gun)
{
    const Sighted& sighted = gun.sighted;
    const Vec3 bore = viewModel.shot ? viewModel.shot->shot.bore
                                     : gun.bore(basisOf(viewModel.snapshot.unitStates[viewModel.gunner].pose.hull));
    addKeyed(list, {sighted.eye, sighted.eye + sighted.direction * sighted.range}, Qt::DashLine,
        {{}, Glyph::Ring, theme().open, 4, "sight line, to the range in use"});
    addKeyed(list, {sighted.pivot, sighted.pivot + bore * sighted.range}, Qt::DashDotLine,
        {{}, Glyph::Square, theme().text, 3, "bore line"});
    if (!gun.reading)
        return;
    addKeyed(list, {gun.reading->from, gun.reading->end()}, Qt::DotLine,
        {{}, Glyph::Triangle, theme().blocked, 4, "latest laser"});
    list.marks.back().caption = qs("laser " + metres(gun.reading->range));
    if (const auto crest = gun.reading->skippedGround)
        list.marks.push_back({gun.reading->from + gun.reading->direction * *crest, Glyph::Question, theme().uncertain,
            5, "crest that the laser stepped over"});
}

void addIdeal(DrawList& list, const ViewModel& viewModel, const IdealLay& lay)
{
    addKeyed(list, {lay.pivot, lay.pivot + lay.solution.direction * lay.distance}, Qt::DashLine,
        {{}, Glyph::Ring, theme().open, 4, "ideal bore line"});
    const PlacedBody placed(
        viewModel.statsOf(viewModel.gunner).body, viewModel.snapshot.unitStates[viewModel.gunner].pose);
    if (lay.gunBearing)
        addKeyed(list, {lay.pivot, lay.pivot + placed.gun.forward * lay.distance}, Qt::DashDotLine,
            {{}, Glyph::Square, theme().text, 3, "where the gun pointed"});
}

/// A path drawn against one frozen pose makes a miss look like a hit, so the target stands at both of its times.
void addShot(DrawList& list, const ViewModel& viewModel)
{
    const ShotReport& report = *viewModel.shot;
    const Shot& shot = report.shot;
    const MatchContext& context = viewModel.context();
    list.hasShot = true;
    if (shot.refused())
        return;
    addPath(list, viewModel.shotPath, theme().covered, 2.2);
    list.key.push_back({{}, Glyph::Cross, theme().covered, 4, "shell"});
    if (shot.landing && shot.landing->surface.kind != Surface::Kind::Nothing)
        list.marks.push_back({shot.landing->position, Glyph::Cross, theme().covered, 6,
            qs("strikes " + surfaceWords(shot.landing->surface, context))});
    if (!report.miss)
        return;
    const Body& body = context.statsOf(shot.targetConduct).body;
    const Pose& later = report.miss->targetPose;
    const bool moved = distance(shot.targetPose.position, later.position) > 0.3;
    for (const auto& [pose, caption] :
        {std::pair(shot.targetPose, "when fired"), std::pair(later, "when the shell passed")}) {
        if (distance(pose.position, viewModel.snapshot.unitStates[shot.target].pose.position) > 0.3)
            addVehicle(list, context.statsOf(shot.targetConduct), pose,
                withAlpha(theme().team(viewModel.teams().ofUnit[shot.target]), 0.45));
        if (moved)
            list.marks.push_back({pose.position, Glyph::Ring, theme().dimText, 3, caption});
    }
    if (report.outcome == ShotOutcome::Miss) {
        list.strokes.push_back({{middleOf(body, later), report.miss->shell}, theme().spotted, 2, Qt::SolidLine, true});
        list.marks.push_back({report.miss->shell, Glyph::Dot, theme().spotted, 3, qs(offsetWords(report.miss->whole))});
    }
}

/// Where the recording has its own turret angles, ours stands beside them wherever the two part.
void addGhostGuns(DrawList& list, const ViewModel& viewModel)
{
    constexpr double kVisibleDegrees = 0.5;
    for (const UnitTag& tag : list.tags) {
        const Gun& gun = viewModel.snapshot.fireControl.guns()[tag.unit];
        Pose pose = viewModel.snapshot.unitStates[tag.unit].pose;
        const double apart = std::abs(turnBetween(pose.turret.value_or(0), gun.actual.turret))
            + std::abs(pose.gun.value_or(0) - gun.actual.elevation);
        if (!gun.moving || apart < kVisibleDegrees
            || viewModel.alterations.touches({Thing::Kind::Unit, viewModel.context().match->units[tag.unit].id}))
            continue;
        pose.turret = gun.actual.turret;
        pose.gun = gun.actual.elevation;
        const Body& body = viewModel.statsOf(tag.unit).body;
        const PlacedBody placed(body, pose);
        const Vec3 muzzle = placed.gunPivot + placed.gun.forward * body.dims.barrel;
        list.bodies.push_back({Box::turned(mix(placed.gunPivot, muzzle, 0.5), {0.3, body.dims.barrel, 0.3}, placed.gun),
            false, withAlpha(theme().changed, 0.6)});
        if (tag.selected)
            list.marks.push_back({muzzle, Glyph::Ring, theme().changed, 3, "recomputed gun"});
    }
}

} // namespace

void addGunnery(DrawList& list, const ViewModel& viewModel, const ViewOptions& options)
{
    addShells(list, viewModel, options);
    if (options.throughSight) {
        list.sight = sightDisplayOf(viewModel);
        list.interests.push_back(
            viewModel.gun->sighted.eye + viewModel.gun->sighted.direction * viewModel.gun->sighted.range);
        return;
    }
    addGhostGuns(list, viewModel);
    if (!viewModel.gun || (options.knownTo != kNoTeam && options.knownTo != viewModel.teams().ofUnit[viewModel.gunner]))
        return;
    for (const TargetMark& mark : viewModel.gun->tracker.marks) {
        const bool current = mark.unit == viewModel.gun->tracker.current;
        if (const UnitState& state = viewModel.snapshot.unitStates[mark.unit]; state.placed)
            list.numbered.push_back({state.pose.position, Glyph::Diamond, current ? theme().open : theme().text,
                current ? 13.0 : 11.0, QString::number(mark.number)});
    }
    if (!viewModel.shot && !options.overlays.has(Overlay::FireControl))
        return;
    if (viewModel.shot ? viewModel.shot->shot.gun != nullptr : viewModel.gun->manned)
        addGunLines(list, viewModel, viewModel.shot ? *viewModel.shot->shot.gun : *viewModel.gun);
    else if (viewModel.ideal)
        addIdeal(list, viewModel, *viewModel.ideal);
    if (viewModel.shot)
        addShot(list, viewModel);
}

} // namespace sightline
