#include "core/tools/overlays/survey.h"

#include "core/engine/system_list.h"
#include "core/world/words/phrases.h"

#include <tbb/parallel_for.h>

namespace sightline {
namespace {

const SightSystem* systemThatShades(SurveyKind kind, const MatchContext& context, const Systems& systems)
{
    const auto found
        = std::ranges::find_if(systems, [&](const auto& system) { return system->hasOverlay(kind, context); });
    return found == systems.end() ? nullptr : found->get();
}

/// Asks each looker's own system whether it would see the vehicle there, on any of its turns.
OverlayPlan whereItWouldBeSeen(const OverlayQuery& query, const Systems& systems)
{
    constexpr std::uint32_t kMostAsked = 140;
    const auto rankAt = [&](const Vec3& place) {
        const MatchContext& context = query.context;
        const UnitState there = query.standingAt(query.vehicle, place);
        int rank = 0;
        for (auto unit = query.lookers.begin(); unit != query.lookers.end() && rank < 2; ++unit) {
            Pairing pair{context, query.now, *unit, query.vehicle, query.now.actor(context, *unit),
                {context.statsOf(there), there}, query.now.surroundings(context)};
            const SightSystem& system = leadingSystem(systems, pair.observer.stats);
            for (; pair.turn < system.turnsOf(pair.observer.stats, *context.rules) && rank < 2; ++pair.turn)
                rank = std::max(rank, rankOf(system.judge(pair)));
        }
        return rank;
    };
    return {.title = fmt::format("Where {} would spot {}", query.whoLooks, query.context.label(query.vehicle)),
        .shades = {{"hidden", kFogShade}, {"unknown", kDoubtShade, true}, {"spotted", {255, 150, 90, 70}}},
        .shadeAt = rankAt,
        .mostAcross = kMostAsked};
}

/// The area is cut to the terrain, and to what the plan covers.
void layOut(Survey& survey, Bounds area, const OverlayPlan& plan, const Map& map)
{
    Bounds land;
    for (const TerrainTile& tile : map.terrain)
        land.add(tile.bounds());
    for (const Bounds& limit : {land.empty() ? area : land, plan.within.value_or(area)})
        area = {{std::max(area.low.x, limit.low.x), std::max(area.low.y, limit.low.y), 0},
            {std::min(area.high.x, limit.high.x), std::min(area.high.y, limit.high.y), 0}};
    if (!(area.size().x > 0 && area.size().y > 0))
        return;

    const Vec3 anchor = map.terrain.empty() ? Vec3{} : map.terrain.front().origin;
    const double side = survey.side
        = plan.finest * std::ceil(std::max(area.size().x, area.size().y) / (plan.mostAcross - 2) / plan.finest);
    survey.origin = anchor
        + Vec3{std::floor((area.low.x - anchor.x) / side), std::floor((area.low.y - anchor.y) / side), 0} * side;
    survey.columns = static_cast<std::uint32_t>(std::ceil((area.high.x - survey.origin.x) / side));
    survey.rows = static_cast<std::uint32_t>(std::ceil((area.high.y - survey.origin.y) / side));
}

} // namespace

Picture Survey::picture(const World& world, Tick tick) const
{
    constexpr int kGround = 96;
    constexpr std::array<std::uint8_t, 4> kWallShade{0, 0, 0, 255};
    Picture result{columns, rows, {}};
    for (std::uint32_t row = rows; row-- > 0;) {
        for (std::uint32_t column = 0; column < columns; ++column) {
            Vec3 waist = centerOf(column, row);
            waist.z = world.groundAt(waist.x, waist.y, tick).value_or(0) + 1;
            const Vec3 half{side / 2, side / 2, 0};
            const auto colour = !std::isnan(waist.z)
                    && world.trace({.ray = {waist - half, waist + half}, .tick = tick, .withoutTerrain = true}).blocker
                ? kWallShade
                : shades[spots[std::size_t{row} * columns + column]].colour;
            for (std::size_t channel = 0; channel < 3; ++channel)
                result.bytes.push_back(
                    static_cast<std::uint8_t>(kGround + (colour[channel] - kGround) * colour[3] / 255));
        }
    }
    return result;
}

bool isAvailable(SurveyKind kind, const MatchContext& context, const Systems& systems)
{
    const bool forAnySystem = kind == SurveyKind::Fog || kind == SurveyKind::FromHere;
    if (kind >= SurveyKind::SeesFirst)
        return !context.match->map.terrain.empty() || !context.match->map.solids.empty();
    return kind == SurveyKind::None
        || (context.teamCount() > 1 && (forAnySystem || systemThatShades(kind, context, systems) != nullptr));
}

bool needsVehicle(SurveyKind kind, const MatchContext& context, const Systems& systems)
{
    return kind == SurveyKind::Detection || systemThatShades(kind, context, systems) == nullptr;
}

Survey surveyOf(const SurveyRequest& request, const MatchContext& context, const Systems& systems, TickState now,
    const Progress& progress)
{
    if (!isAvailable(request.kind, context, systems))
        return {};
    OverlayQuery query{request.kind, context, now, {}, teamWords(context, request.team), request.vehicle};
    std::ranges::copy_if(now.teams->lookersFor(request.team, request.vehicle), std::back_inserter(query.lookers),
        [&](UnitIndex member) { return now.unitStates[member].canCheck(); });
    if (request.kind == SurveyKind::FromHere) {
        now.unitStates[request.looker] = query.standingAt(request.looker, request.place);
        query.lookers = {request.looker};
        query.whoLooks = context.label(request.looker) + " from the cursor";
    }
    const SightSystem* system = systemThatShades(request.kind, context, systems);
    const OverlayPlan plan = system != nullptr ? system->overlay(query) : whereItWouldBeSeen(query, systems);

    Survey survey;
    layOut(survey, request.area, plan, context.match->map);
    survey.shades = plan.shades;
    survey.title = plan.title + " at " + context.clock().format(now.tick);
    if (plan.isOfCells && survey.side > plan.finest)
        survey.title += fmt::format(", one cell in {:.0f} each way", survey.side / plan.finest);

    survey.spots.resize(std::size_t{survey.columns} * survey.rows);
    for (std::uint32_t row = 0; row < survey.rows; ++row) {
        report(progress, static_cast<double>(row) / survey.rows);
        tbb::parallel_for(std::uint32_t{0}, survey.columns, [&](std::uint32_t column) {
            survey.spots[std::size_t{row} * survey.columns + column]
                = static_cast<std::uint8_t>(plan.shadeAt(survey.centerOf(column, row)));
        });
    }
    return survey;
}

} // namespace sightline
