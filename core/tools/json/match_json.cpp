#include "core/tools/json/match_json.h"

#include "core/tools/shots/gun_state.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

Json secondsOrNull(std::optional<Tick> tick, const Stage& stage)
{
    return tick && *tick != kNever ? Json(stage.clock().seconds(*tick)) : Json();
}

Json idsOf(const std::vector<UnitIndex>& units, const Match& match)
{
    Json ids = Json::array();
    for (const UnitIndex unit : units)
        ids.push_back(idOf(unit, match));
    return ids;
}

Json rayJson(const CheckedRay& ray, const Explanation& explanation, const Stage& stage)
{
    const Map& map = stage.match->map;
    const SightLine& line = ray.line;
    Json foliage = Json::array();
    for (const Cover& cover : line.foliage)
        foliage.push_back({{"id", map.foliage[cover.crossing.index].id}, {"counted", cover.counted()},
            {"value", cover.value}, {"use", nameOf(cover.use)}});
    const auto blocker = line.nearestBlocker();
    const bool uncertain = line.clearance() == Clearance::Uncertain;
    return {{"spotter", stage.profiles[explanation.question.observer].body.spotters[ray.spotter].name},
        {"point", stage.profiles[explanation.question.target].body.checkPoints[ray.point].name},
        {"from", toJson(line.ray.from)}, {"to", toJson(line.ray.to)}, {"open", uncertain ? Json() : Json(!blocker)},
        {"blockedBy", blocker ? Json(obstacleId(*blocker, map)) : Json()},
        {"hit", blocker ? toJson(line.ray.at(blocker->share)) : Json()},
        {"startsInside", blocker && blocker->share == 0},
        {"uncertainBy", uncertain ? Json(obstacleId(*line.doubt, map)) : Json()}, {"foliage", foliage},
        {"bonus", ray.bonus}};
}

/// In the shape of a check, with no camouflage and one ray.
Json gridJson(const GridReport& report, const Stage& stage)
{
    const SightLine& line = report.line;
    const Map& map = stage.match->map;
    const auto rangeOf = [&](Sense sense) {
        const double range = report.watcher.range(sense);
        return range < 0 || range == Watcher::kAnyRange ? Json() : Json(range);
    };
    const auto cellOf = [](const Site& site) { return Json{site.cell.column, site.cell.row}; };
    const Json ray{{"spotter", "eye"}, {"point", "cell"}, {"from", toJson(line.ray.from)}, {"to", toJson(line.ray.to)},
        {"open", line.doubt ? Json() : Json(!line.blocker)},
        {"blockedBy", line.blocker ? Json(obstacleId(*line.blocker, map)) : Json()},
        {"hit", line.blocker ? toJson(line.ray.at(line.blocker->share)) : Json()}, {"startsInside", false},
        {"uncertainBy", line.doubt ? Json(obstacleId(*line.doubt, map)) : Json()}, {"foliage", Json::array()},
        {"bonus", 0}};
    Json terms;
    for (const char* name : {"base", "equipment", "movement", "firing", "burning", "designation", "handicap"})
        terms[name] = 0;
    return {{"distance", report.distance}, {"viewRange", rangeOf(Sense::Sight)},
        {"spottingDistance", rangeOf(report.sense == Sense::Air ? Sense::Air : Sense::Sight)},
        {"neededViewRange", report.distance},
        {"camouflage", {{"own", 0}, {"environment", 0}, {"total", 0}, {"terms", terms}}}, {"decidingRay", 0},
        {"rays", Json::array({ray})},
        {"grid",
            {{"model", nameOf(stage.rules->sight)}, {"state", nameOf(report.visibility)},
                {"sense", nameOf(report.sense)}, {"observerCell", cellOf(report.watcher.eye)},
                {"targetCell", cellOf(report.quarry.surface)}, {"airborne", report.quarry.airborne},
                {"justFired", report.quarry.justFired}, {"inWater", report.quarry.inWater},
                {"submerged", report.quarry.submerged}}}};
}

Json meterJson(const Meter& meter, const Match& match)
{
    return {{"value", meter.value}, {"state", nameOf(meter.state)}, {"gain", meter.gain},
        {"lastKnown", meter.lastKnown ? toJson(*meter.lastKnown) : Json()}, {"toldBy", idOf(meter.toldBy, match)}};
}

Json meterJson(const MeterReport& report, const Match& match)
{
    Json json = meterJson(report.meter, match);
    json.update({{"summary", report.summary},
        {"next", report.next ? Json{{"state", nameOf(report.next->first)}, {"seconds", report.next->second}} : Json()},
        {"sources", Json::array()}});
    for (const auto& [name, points] : report.sources)
        json["sources"].push_back({{"name", name}, {"points", points}});
    if (const auto& glimpse = report.glimpse) {
        json.update({{"light", glimpse->light}, {"nearness", glimpse->nearness}, {"exposure", glimpse->exposure},
            {"inCone", glimpse->inCone}, {"lamps", Json::array()}});
        for (const LampShare& share : glimpse->lamps)
            json["lamps"].push_back({{"id", match.map.lamps[share.lamp].id}, {"light", share.light},
                {"shadowedBy", share.shadow ? Json(obstacleId(*share.shadow, match.map)) : Json()}});
    }
    return json;
}

Json checkJson(const Explanation& explanation, const Stage& stage)
{
    if (explanation.grid)
        return gridJson(*explanation.grid, stage);
    if (!explanation.check)
        return {{"distance", nullptr}, {"viewRange", nullptr}, {"spottingDistance", nullptr},
            {"neededViewRange", nullptr}, {"camouflage", nullptr}, {"decidingRay", nullptr}, {"rays", Json::array()}};
    const CheckReport& check = *explanation.check;
    const CamouflageTerms& terms = check.terms;
    Json rays = Json::array();
    for (const CheckedRay& ray : check.rays)
        rays.push_back(rayJson(ray, explanation, stage));
    const Json termsJson{{"base", orNull(stage.profiles[explanation.question.target].camo)},
        {"equipment", terms.equipment}, {"movement", terms.movement}, {"firing", terms.firing},
        {"burning", terms.burning}, {"designation", terms.designation}, {"handicap", terms.handicap}};
    return {{"distance", check.distance}, {"viewRange", orNull(check.viewRange)},
        {"spottingDistance", orNull(check.spottingDistance)}, {"neededViewRange", orNull(check.neededViewRange)},
        {"camouflage",
            {{"own", orNull(check.ownCamouflage)}, {"environment", check.environment},
                {"total", orNull(check.totalCamouflage)}, {"terms", termsJson}}},
        {"decidingRay", check.decidingRay}, {"rays", rays}};
}

Json unitStateJson(UnitIndex unit, const Snapshot& snapshot, const State& state, const Stage& stage)
{
    const Condition& condition = snapshot.conditions[unit];
    Json visibility = Json::object();
    for (TeamIndex team = 0; team < stage.teams.count(); ++team) {
        if (team != stage.teams.ofUnit[unit])
            visibility[stage.teams.names[team]] = nameOf(state.knowledge.visibility(team, unit));
    }
    Json meters = Json::object();
    for (UnitIndex target = 0; target < stage.unitCount() && stage.profiles[unit].mind != Mind::None; ++target) {
        if (!stage.teams.allied(unit, target))
            meters[stage.match->units[target].id] = meterJson(state.meters.meter(unit, target), *stage.match);
    }
    const auto ifPlaced = [&](const Json& value) { return condition.placed ? value : Json(); };
    const Pose& pose = condition.pose;
    Json cover;
    if (condition.canBeChecked()) {
        for (const CoverSector& sector : coverIndicator(snapshot.actor(stage, unit), snapshot.surroundings(stage)))
            cover.push_back(sector.bonus);
    }
    return {{"status", nameOf(condition.presence)}, {"pos", ifPlaced(toJson(pose.position))},
        {"yaw", ifPlaced(pose.hull.yaw)}, {"pitch", ifPlaced(pose.hull.pitch)}, {"roll", ifPlaced(pose.hull.roll)},
        {"turret", ifPlaced(orNull(pose.turret))}, {"gun", ifPlaced(orNull(pose.gun))},
        {"speed", ifPlaced(condition.speed)}, {"burning", condition.burning}, {"visibility", visibility},
        {"indicator", state.knowledge.indicatorLit(unit)}, {"cover", cover}, {"meters", meters},
        {"fcs", gunJson(snapshot, stage, unit)}};
}

} // namespace

Json toJson(const Vec3& vector)
{
    return {vector.x, vector.y, vector.z};
}

Json idOf(UnitIndex unit, const Match& match)
{
    return unit == kNoUnit ? Json() : Json(match.units[unit].id);
}

Json infoJson(const Match& match, const Rules& rules)
{
    Json units = Json::array();
    for (const Unit& unit : match.units) {
        units.push_back({{"id", unit.id}, {"name", unit.label()}, {"team", unit.team},
            {"vehicleType", unit.vehicleType}, {"class", nameOf(unit.unitClass)}, {"viewRange", orNull(unit.viewRange)},
            {"camo", orNull(unit.camo)}, {"assumed", unit.assumed}});
    }
    const auto destroyed = std::ranges::count_if(
        match.happenings, [](const Happening& happening) { return happening.as<Destroyed>() != nullptr; });
    return {{"name", match.info.name}, {"startedAt", match.info.startedAt},
        {"duration", match.clock().seconds(match.end)}, {"tickRate", match.clock().tickRate},
        {"complete", match.info.complete}, {"rules", rules.name}, {"mode", nameOf(match.info.mode)},
        {"recorder", idOf(match.info.recorder, match)}, {"units", units},
        {"counts",
            {{"poses", match.poseCount()}, {"shots", match.shotCount()}, {"claims", match.claims.size()},
                {"destroyed", destroyed}, {"terrain", match.map.terrain.size()}, {"solids", match.map.solids.size()},
                {"foliage", match.map.foliage.size()}}},
        {"warnings", match.warnings}};
}

Json toJson(const Event& event, const Stage& stage)
{
    const Match& match = *stage.match;
    Json json{{"t", stage.clock().seconds(event.tick)}, {"tick", event.tick}, {"kind", nameOf(event.kind)}};
    if (event.changesVisibility())
        json.update({{"team", stage.teams.names[event.team]}, {"target", idOf(event.unit, match)},
            {"observer", idOf(event.other, match)}});
    else if (event.kind == EventKind::Alert || event.kind == EventKind::Bark)
        json.update({{"observer", idOf(event.other, match)}, {"target", idOf(event.unit, match)}});
    else
        json[event.kind == EventKind::Indicator ? "target" : "id"] = idOf(event.unit, match);
    if (event.kind == EventKind::Destroyed || event.kind == EventKind::Hit)
        json["by"] = idOf(event.other, match);
    if (event.kind == EventKind::Lased || event.kind == EventKind::Override || event.kind == EventKind::TrackingLost)
        json["target"] = idOf(event.other, match);
    if (event.kind == EventKind::Alert)
        json["state"] = event.detail;
    if (event.kind == EventKind::Refused)
        json["reasons"] = split(event.detail, " ");
    if (event.kind == EventKind::Impact)
        json.update({{"pos", toJson(*event.position)}, {"hit", event.detail}});
    if (event.kind == EventKind::TrackingLost)
        json["reason"] = event.detail;
    if (const std::size_t colon = event.detail.find(':'); event.kind == EventKind::Ignored)
        json.update({{"action", event.detail.substr(0, colon)}, {"reason", event.detail.substr(colon + 2)}});
    if (event.bearing)
        json["bearing"] = *event.bearing;
    if (event.distance)
        json["distance"] = *event.distance;
    if (event.bySmoke)
        json["smoke"] = true;
    return json;
}

Json toJson(const Claim& claim, const Stage& stage)
{
    Json json{{"t", stage.clock().seconds(claim.tick)}, {"means", nameOf(claim.means)},
        {"target", idOf(claim.target, *stage.match)}};
    if (claim.means == ClaimKind::Team)
        json["team"] = claim.team;
    else
        json["observer"] = idOf(claim.observer, *stage.match);
    if (claim.means == ClaimKind::Team || claim.means == ClaimKind::Check)
        json["spotted"] = claim.spotted;
    if (claim.means == ClaimKind::Alert)
        json["state"] = claim.state;
    if (claim.position)
        json["pos"] = toJson(*claim.position);
    return json;
}

Json toJson(const Explanation& explanation, const Stage& stage)
{
    const auto [tick, observer, target] = explanation.question;
    Json json{{"t", stage.clock().seconds(tick)}, {"tick", tick}, {"observer", idOf(observer, *stage.match)},
        {"target", idOf(target, *stage.match)}, {"spotted", orNull(explanation.spotted)},
        {"reason", explanation.reason}, {"summary", explanation.summary}, {"due", explanation.due},
        {"previousCheck", explanation.previous ? secondsOrNull(explanation.previous->tick, stage) : Json()},
        {"nextCheck", secondsOrNull(explanation.next, stage)}, {"state", nameOf(explanation.visibility)},
        {"assumed", explanation.assumed}, {"missing", explanation.missing}, {"changes", explanation.changes},
        {"notes", explanation.notes}};
    const Flips flips = flipsOf(explanation, stage);
    json.update({{"borderline", flips.borderline}, {"flips", listJson(flips.list, stage)}});
    json.update(checkJson(explanation, stage));
    if (explanation.meter)
        json["meter"] = meterJson(*explanation.meter, *stage.match);
    return json;
}

Json toJson(const Flip& flip, const Stage& /*stage*/)
{
    return {{"change", flip.change}, {"kind", nameOf(flip.kind)}, {"value", flip.value}};
}

Json toJson(const Beat& beat, const Stage& stage)
{
    return {{"t", stage.clock().seconds(beat.tick)}, {"kind", nameOf(beat.kind)}, {"by", idOf(beat.by, *stage.match)},
        {"summary", beat.text}, {"decidedAt", stage.clock().seconds(beat.deciding.tick)},
        {"decidedBy", idOf(beat.deciding.observer, *stage.match)}};
}

Json toJson(const Episode& episode, const Stage& stage)
{
    return {{"team", stage.teams.names[episode.team]}, {"from", secondsOrNull(episode.from, stage)},
        {"to", secondsOrNull(episode.until, stage)}, {"spottedBy", idOf(episode.spotter, *stage.match)},
        {"keptBy", idsOf(episode.keepers, *stage.match)}, {"indicator", secondsOrNull(episode.indicator, stage)}};
}

Json toJson(const Exposure& exposure, const Stage& stage)
{
    const bool unknown = exposure.visibility == Visibility::Unknown || exposure.presence == Presence::NotYet;
    return {{"t", stage.clock().seconds(exposure.tick)}, {"tick", exposure.tick},
        {"target", idOf(exposure.target, *stage.match)}, {"team", stage.teams.names[exposure.team]},
        {"state", nameOf(exposure.visibility)}, {"spotted", unknown ? Json() : Json(isShown(exposure.visibility))},
        {"observer", exposure.deciding ? idOf(exposure.deciding->question.observer, *stage.match) : Json()},
        {"summary", exposure.summary}, {"seenBy", idsOf(exposure.watchers, *stage.match)},
        {"episode", exposure.episode ? toJson(*exposure.episode, stage) : Json()},
        {"check", exposure.deciding ? toJson(*exposure.deciding, stage) : Json()}};
}

Json stateJson(const Execution& execution, Tick tick)
{
    const Stage& stage = execution.stage();
    const Snapshot snapshot = execution.snapshotAt(tick);
    const State state = execution.stateAt(tick);
    Json units = Json::object();
    for (UnitIndex unit = 0; unit < stage.unitCount(); ++unit)
        units[stage.match->units[unit].id] = unitStateJson(unit, snapshot, state, stage);
    Json shells = Json::array();
    for (const Shell& shell : snapshot.fireControl.shells()) {
        shells.push_back({{"id", idOf(shell.shooter, *stage.match)}, {"pos", toJson(shell.flight.position)},
            {"seenBy", Json::array()}});
        for (TeamIndex team = 0; team < stage.teams.count(); ++team) {
            if (isInAirSight(stage, snapshot, team, shell.flight.position))
                shells.back()["seenBy"].push_back(stage.teams.names[team]);
        }
    }
    return {{"t", stage.clock().seconds(tick)}, {"tick", tick}, {"assumed", stage.match->restsOnTypicalFigures()},
        {"shells", shells}, {"units", units}};
}

} // namespace sightline
