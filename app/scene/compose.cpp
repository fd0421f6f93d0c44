#include "app/scene/compose.h"

#include "app/scene/edit_marks.h"
#include "app/scene/gunnery.h"
#include "app/scene/scenery.h"
#include "app/scene/survey_look.h"
#include "app/scene/theme.h"
#include "core/tools/figures/body_parts.h"
#include "core/world/words/phrases.h"

#include <set>

namespace sightline {
namespace {

QString statusOf(const ViewModel& viewModel, UnitIndex unit, const Markers& markers)
{
    const UnitState& state = viewModel.snapshot.unitStates[unit];
    if (state.presence == Presence::Destroyed)
        return "destroyed";
    QStringList words;
    if (viewModel.selection.shot && unit == viewModel.gunner)
        words << "shooter";
    else if (unit == viewModel.observer() || unit == viewModel.selection.target)
        words << (unit == viewModel.observer() ? "observer" : "target");
    const Visibility visibility = viewModel.exposureOf(unit);
    const auto& explanation = viewModel.explanation;
    const Shot* shot = viewModel.shot ? &viewModel.shot->shot : nullptr;
    if (shot != nullptr && unit == shot->target && viewModel.snapshot.tick >= shot->tick)
        words << qs(viewModel.headline().word).toLower();
    else if (visibility == Visibility::Spotted && unit == viewModel.selection.target && explanation
        && explanation->spotted == false && !explanation->stands)
        words << "spotted by another";
    else if ((isShown(visibility) || visibility == Visibility::Contact) && unit != viewModel.observer()
        && markers.labelsTellTeamSight)
        words << qs(nameOf(visibility));
    const Vec3& place = state.pose.position;
    if (place.z + viewModel.statsOf(unit).body.dims.height
        < viewModel.context().world->groundAt(place.x, place.y, viewModel.snapshot.tick).value_or(-kInfinity))
        words << "under the ground";
    if (state.presence == Presence::Asleep)
        words << "asleep";
    if (state.presence == Presence::Unsure)
        words << "in doubt";
    if (viewModel.alterations.touches({Thing::Kind::Unit, viewModel.context().match->units[unit].id}))
        words << "altered";
    if (state.burning)
        words << "burning";
    return words.join(", ");
}

void addBody(DrawList& list, const UnitStats& stats, const Pose& pose, const QColor& colour, const Scenery* scenery)
{
    if (scenery == nullptr || !scenery->models().contains(stats.record->vehicleType))
        return addVehicle(list, stats, pose, colour);
    const Model& model = scenery->models().at(stats.record->vehicleType);
    const PlacedBody placed(stats.body, pose);
    list.meshes.push_back({model.hull, pose.position, placed.hull, colour.darker(115)});
    list.meshes.push_back({model.turret, pose.position, placed.turret, colour});
}

/// A gunner is shown what is behind leaves or smoke. A free camera is shown the selected units behind anything.
void outlineIfHidden(DrawList& list, const ViewModel& viewModel, const UnitTag& tag, const ViewOptions& options)
{
    const Actor unit = viewModel.snapshot.actor(viewModel.context(), tag.unit);
    const bool isMarked = options.throughSight && viewModel.gun->tracker.find(tag.unit) != nullptr;
    if (!options.eye || (!tag.selected && !isMarked))
        return;
    const Segment ray{*options.eye, tag.position + Vec3{0, 0, tag.height / 2}};
    const Trace trace = viewModel.context().world->trace({ray, viewModel.snapshot.tick});
    bool veiled = !trace.foliage.empty();
    viewModel.snapshot.smoke.forEachOn(ray, [&](std::uint32_t, const Span&) { veiled = true; });
    if (options.throughSight ? !veiled || trace.blocker : !veiled && !trace.blocker)
        return;
    DrawList alone;
    addVehicle(alone, unit.stats, unit.state.pose, tag.colour);
    list.hiddenBodies.push_back({std::move(alone.bodies), tag.colour});
}

void addLamps(DrawList& list, const ViewModel& viewModel, const ViewOptions& options)
{
    const MatchContext& context = viewModel.context();
    const Illumination illumination = viewModel.snapshot.illumination(context);
    list.ambientLight = illumination.ambient;
    if (illumination.ambient >= 1 && !options.editing)
        return; // Light is capped, so a lamp adds nothing.
    if (options.scenery != nullptr && illumination.ambient < 1)
        list.lampLight = options.scenery->lampLight(context, viewModel.snapshot, options.focus);
    constexpr double kReach = 300; // From where the view looks.
    std::set<std::string> named;
    if (viewModel.explanation && viewModel.explanation->examination)
        named.insert(
            viewModel.explanation->examination->objects.begin(), viewModel.explanation->examination->objects.end());
    for (const Lamp& lamp : context.match->map.lamps) {
        if (options.throughSight || groundDistance(lamp.position, options.focus) > kReach + lamp.radius
            || !context.world->exists(lamp, viewModel.snapshot.tick))
            continue;
        const bool on = illumination.isOn(lamp, viewModel.snapshot.surroundings(context));
        list.marks.push_back({lamp.position, on ? Glyph::Dot : Glyph::Ring, theme().of(Tone::Light), 3,
            named.contains(lamp.id) ? qs(lamp.id) : QString()});
    }
}

void addUnit(
    DrawList& list, const ViewModel& viewModel, UnitIndex unit, const ViewOptions& options, const Markers& markers)
{
    const MatchContext& context = viewModel.context();
    const UnitState& state = viewModel.snapshot.unitStates[unit];
    const TeamIndex team = viewModel.teams().ofUnit[unit];
    const bool wreck = state.presence == Presence::Destroyed;
    const Visibility visibility = viewModel.knownTo(options.knownTo, unit);
    if (!state.placed || visibility == Visibility::Hidden || (options.throughObserver && unit == viewModel.observer())
        || (options.throughSight && unit == viewModel.gunner))
        return;

    const Body& body = viewModel.statsOf(unit).body;
    const Pose& pose = state.pose;
    if (visibility == Visibility::Contact)
        return list.marks.push_back({pose.position, Glyph::Ring, theme().team(team), 5, "contact"});
    const bool unsure = visibility == Visibility::Unknown;
    if (visibility != Visibility::Fading)
        addBody(list, viewModel.statsOf(unit), pose,
            wreck ? theme().wreck : withAlpha(theme().team(team), unsure ? 0.45 : 1), options.scenery);
    const bool selected = unit == viewModel.selection.target || unit == viewModel.observer();
    list.tags.push_back({unit, pose.position, body.dims.height, pose.hull.yaw, pose.hull.yaw + pose.turret.value_or(0),
        wreck ? Glyph::Cross : glyphOf(team), theme().team(team), qs(context.label(unit)),
        unsure ? "may be unknown to them" : statusOf(viewModel, unit, markers), selected, wreck || unsure});
    if (const auto status = std::ranges::find(markers.statuses, unit, &Markers::Status::unit);
        status != markers.statuses.end()) {
        list.tags.back().status = qs(status->words);
        list.tags.back().gauge = status->gauge;
    }
    if (visibility != Visibility::Fading)
        outlineIfHidden(list, viewModel, list.tags.back(), options);

    constexpr double kFlashSeconds = 0.3;
    const double flash = std::clamp(body.dims.width * 0.6, 0.4, 2.0);
    if (state.firedRecently() && context.clock().seconds(viewModel.snapshot.tick - state.lastShot) < kFlashSeconds)
        list.bodies.push_back(
            {Box::turned(PlacedBody(body, pose).at({"", Mount::Gun, {0, body.dims.barrel + flash / 2, 0}}),
                 {flash, flash, flash}),
                true, withAlpha(QColor(255, 214, 110), 0.85)});
}

void addRay(DrawList& list, const SightLine& line, bool inFocus, const Map& map)
{
    const RayLook look = lookOf(line);
    const QColor colour = withAlpha(look.colour, inFocus ? 1 : 0.6);
    const auto blocker = line.nearestBlocker();
    const Vec3 end = blocker ? line.ray.at(blocker->share) : line.ray.to;
    const double size = inFocus ? 5 : 2.5;
    const auto caption
        = [&](const Obstacle& obstacle) { return inFocus ? qs(obstacleWords(obstacle, map)) : QString(); };
    if (blocker && inFocus)
        list.strokes.push_back({{end, line.ray.to}, withAlpha(look.colour, 0.55), 1, Qt::DotLine});
    list.strokes.push_back({{line.ray.from, end}, colour, inFocus ? 2.8 : 1, look.style, inFocus, true, true});
    list.marks.push_back({end, look.glyph, look.colour, size, blocker ? caption(*blocker) : QString()});
    if (inFocus && line.doubt && !blocker && line.doubt->kind != ObstacleKind::NoMap)
        list.marks.push_back(
            {line.ray.at(line.doubt->share), Glyph::Question, look.colour, size, caption(*line.doubt)});
    for (const Cover& cover : line.foliage) {
        const QString text = qs(map.foliage[cover.crossing.index].id
            + (cover.counted()                            ? " +" + fractionText(cover.value)
                    : cover.use == CoverUse::NearObserver ? ", too near to count"
                    : cover.use == CoverUse::PastLimit    ? ", past the limit on plants"
                                                          : ", not counted"));
        if (!blocker || cover.crossing.span.enter <= blocker->share)
            list.marks.push_back({line.ray.at(cover.crossing.span.enter), Glyph::Ring, theme().covered,
                inFocus ? 4.0 : 2.0, inFocus ? text : QString()});
    }
}

void addRays(DrawList& list, const ViewModel& viewModel)
{
    const MatchContext& context = viewModel.context();
    const Map& map = context.match->map;
    const Explanation& explanation = *viewModel.explanation;
    const std::vector<ExplainedRay>& rays = explanation.rays.list;
    std::set<std::uint32_t> crossed;
    for (std::size_t index = 0; index < rays.size(); ++index) {
        const SightLine& line = rays[index].line;
        if (index != viewModel.ray)
            addRay(list, line, false, map);
        for (const Cover& cover : line.foliage) {
            if (const auto blocker = line.nearestBlocker(); !blocker || cover.crossing.span.enter <= blocker->share)
                crossed.insert(cover.crossing.index);
        }
    }
    addRay(list, rays[viewModel.ray].line, true, map);
    list.hasRays = true;
    // An open ray does not show that it is too long.
    if (const auto& rings = explanation.markers.rings;
        !rings.empty() && explanation.spotted != true && !viewModel.line()->nearestBlocker()) {
        const Segment& ray = viewModel.line()->ray;
        if (const double share = rings.front().radius / length(ray.step()); share < 1)
            list.marks.push_back(
                {ray.at(share), Glyph::Square, theme().of(rings.front().ink), 4.5, qs(rings.front().caption)});
    }
    list.crossedFoliage.assign(crossed.begin(), crossed.end());
    for (const std::uint32_t index : crossed) {
        Box box = context.world->boxOf(map.foliage[index], index, explanation.question.tick);
        for (Vec3& axis : box.axes)
            axis = axis * 1.03;
        list.volumes.push_back(
            {box, map.foliage[index].shape == FoliageShape::Ellipsoid, withAlpha(theme().litFoliage, 0.3)});
    }

    // Rays belong to the poses of their own check, which stand as ghosts once the units have moved on.
    for (const UnitIndex unit : {explanation.question.observer, explanation.question.target}) {
        const Pose& then = explanation.snapshot.unitStates[unit].pose;
        const UnitState& now = viewModel.snapshot.unitStates[unit];
        if (then == now.pose && now.placed)
            continue;
        const UnitStats& stats = explanation.snapshot.stats(context, unit);
        addVehicle(list, stats, then, withAlpha(theme().team(explanation.snapshot.teams->ofUnit[unit]), 0.4));
        if (distance(then.position, now.pose.position) > stats.body.dims.length)
            list.marks.push_back({then.position, Glyph::Ring, theme().dimText, 3,
                qs("at " + context.clock().format(explanation.question.tick))});
    }
}

void addMarkers(DrawList& list, const Markers& markers, const ViewModel& viewModel)
{
    for (const auto& [ends, ink] : markers.lines)
        list.strokes.push_back({ends, theme().of(ink), ink.width, penStyleOf(ink.dash)});
    for (const auto& [position, glyph, ink, caption] : markers.points)
        list.marks.push_back({position, glyph, theme().of(ink), ink.width, qs(caption)});
    for (const auto& [corners, ink] : markers.areas)
        list.patches.push_back({corners, theme().of(ink)});
    for (const auto& [center, radius, ink, caption] : markers.rings)
        list.rings.push_back({center, radius, theme().of(ink), penStyleOf(ink.dash), qs(caption)});
    for (const auto& [box, ink] : markers.blocks)
        list.volumes.push_back({box, false, theme().of(ink)});
    for (const auto& [unit, position] : markers.ghosts)
        addVehicle(list, viewModel.statsOf(unit), {position, {}, {}, {}, {}},
            withAlpha(theme().team(viewModel.teams().ofUnit[unit]), 0.45));
    if (!markers.cover.empty()) {
        list.cover = markers.cover;
        list.coverCenter = viewModel.snapshot.position(viewModel.selection.target);
    }
}

void addMovingObjects(DrawList& list, const MatchContext& context, Tick tick)
{
    for (const auto& [index, motion] : context.world->movingSolids()) {
        if (const Solid& solid = context.match->map.solids[index]; context.world->exists(solid, tick))
            list.volumes.push_back({motion->at(tick), false, Scenery::colourOf(solid)});
    }
    for (const auto& [index, motion] : context.world->movingFoliage()) {
        if (const Foliage& foliage = context.match->map.foliage[index]; context.world->exists(foliage, tick))
            list.volumes.push_back(
                {motion->at(tick), foliage.shape == FoliageShape::Ellipsoid, Scenery::colourOf(foliage)});
    }
}

RayLook paintedAs(const RayStyle& style)
{
    return {theme().of(style.tone), penStyleOf(style.dash), style.glyph, style.name};
}

} // namespace

void addVehicle(DrawList& list, const UnitStats& stats, const Pose& pose, const QColor& colour)
{
    for (const auto& [box, round, brightness] : bodyPartsOf(stats, pose))
        list.bodies.push_back({box, round, colour.darker(static_cast<int>(100 / brightness))});
}

Glyph glyphOf(TeamIndex team)
{
    constexpr std::array kGlyphs{Glyph::Dot, Glyph::Diamond, Glyph::Square, Glyph::Triangle};
    return kGlyphs[team % kGlyphs.size()];
}

std::array<RayLook, 4> rayLooks()
{
    std::array<RayLook, 4> looks;
    std::ranges::transform(kRayStyles, looks.begin(), paintedAs);
    return looks;
}

RayLook lookOf(const SightLine& line)
{
    return paintedAs(styleOf(line));
}

DrawList compose(const ViewModel& viewModel, const ViewOptions& options)
{
    DrawList list;
    if (!options.throughSight)
        addOverlays(list, viewModel, options);
    list.labels = options.overlays.labels;
    addLamps(list, viewModel, options);
    const Markers markers = options.throughSight
        ? Markers{}
        : viewModel.sceneMarkers(options.knownTo, options.focus, options.survey != nullptr);
    for (UnitIndex unit = 0; unit < viewModel.context().unitCount(); ++unit)
        addUnit(list, viewModel, unit, options, markers);
    std::ranges::stable_sort(
        list.tags, {}, [](const UnitTag& tag) { return std::tuple(!tag.selected, tag.faint, tag.status.isEmpty()); });
    addMovingObjects(list, viewModel.context(), viewModel.snapshot.tick);
    for (const Smoke& smoke : viewModel.snapshot.smoke)
        list.volumes.push_back(
            {Box::turned(smoke.center, Vec3{2, 2, 2} * smoke.radius), true, withAlpha(theme().smoke, 0.55)});

    addEditMarks(list, viewModel, options.chosen);

    addGunnery(list, viewModel, options);
    if (options.throughSight)
        return list;

    addSurvey(list, options.survey);
    addMarkers(list, markers, viewModel);

    // A ray or a ring would give away a unit that the chosen team knew nothing of.
    const auto isDrawn = [&](UnitIndex unit) {
        return options.knownTo == kNoTeam || viewModel.teams().ofUnit[unit] == options.knownTo
            || std::ranges::count(list.tags, unit, &UnitTag::unit) > 0;
    };
    if (viewModel.explanation && isDrawn(viewModel.observer()) && isDrawn(viewModel.selection.target)) {
        if (viewModel.line() != nullptr)
            addRays(list, viewModel);
        if (options.overlays.closeUp)
            list.closeUp = viewModel.closeUp;
        addMarkers(list, viewModel.explanation->markers, viewModel);
    }
    return list;
}

} // namespace sightline
