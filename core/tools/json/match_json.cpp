#include "core/tools/json/match_json.h"

#include "core/data/import/oddities.h"
#include "core/tools/explain/exposure.h"
#include "core/tools/explain/reply.h"
#include "core/tools/shots/gun_state.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

Json secondsOrNull(std::optional<Tick> tick, const MatchContext& context)
{
    return tick && *tick != kNever ? Json(context.clock().seconds(*tick)) : Json();
}

Json idsOf(const std::vector<UnitIndex>& units, const Match& match)
{
    Json ids = Json::array();
    for (const UnitIndex unit : units)
        ids.push_back(idOf(unit, match));
    return ids;
}

Json counterpartsJson(const std::vector<Counterpart>& counterparts)
{
    Json json{{"rays", Json::array()}, {"terms", Json::array()}, {"firstDifference", nullptr}};
    for (const auto& [name, theirs, ours, words, differs] : counterparts) {
        if (const auto* ray = std::get_if<ClaimedRay>(&theirs))
            json["rays"].push_back({{"name", name}, {"from", toJson(ray->from)}, {"to", toJson(ray->to)},
                {"open", ray->open}, {"ours", ours ? Json(*ours > 0) : Json()}, {"why", words}, {"differs", differs}});
        else
            json["terms"].push_back(
                {{"name", name}, {"value", std::get<double>(theirs)}, {"ours", orNull(ours)}, {"differs", differs}});
        if (differs && json["firstDifference"].is_null())
            json["firstDifference"] = name;
    }
    return counterparts.empty() ? Json() : json;
}

/// Those that the rules declare.
Json variablesJson(UnitIndex unit, const TickState& now, const MatchContext& context)
{
    Json json = Json::object();
    for (std::size_t index = 0; const Variable& variable : context.program().variablesOf(unit))
        json[variable.name] = valueJson(now.variables->decoded(now.variables->at(unit, index++), variable.type));
    return json;
}

Json unitStateJson(UnitIndex unit, const Snapshot& snapshot, const EngineState& engine, const Execution& execution)
{
    const MatchContext& context = execution.context();
    const UnitState& state = snapshot.unitStates[unit];
    bool known = true;
    Json visibility = Json::object();
    for (TeamIndex team = 0; team < context.teamCount(); ++team) {
        if (team == snapshot.teams->ofUnit[unit])
            continue;
        visibility[context.teamName(team)] = nameOf(engine.knowledge.visibility(team, unit));
        known = known && isKnown(execution, team, unit, snapshot.tick);
    }
    Json meters = Json::object();
    for (UnitIndex target = 0; target < context.unitCount() && meterScaleOf(context.statsOf(state), *context.rules);
        ++target) {
        if (!snapshot.teams->allied(unit, target))
            meters[context.match->units[target].id] = toJson(engine.meters.meter(unit, target), *context.match);
    }
    const auto ifPlaced = [&](const Json& value) { return state.placed ? value : Json(); };
    const Pose& pose = state.pose;
    Json cover;
    if (state.canBeChecked()) {
        for (const CoverSector& sector : coverIndicator(snapshot.actor(context, unit), snapshot.surroundings(context)))
            cover.push_back(sector.bonus);
    }
    return {{"status", nameOf(state.presence)}, {"pos", ifPlaced(toJson(pose.position))},
        {"yaw", ifPlaced(pose.hull.yaw)}, {"pitch", ifPlaced(pose.hull.pitch)}, {"roll", ifPlaced(pose.hull.roll)},
        {"turret", ifPlaced(orNull(pose.turret))}, {"gun", ifPlaced(orNull(pose.gun))},
        {"speed", ifPlaced(state.speed)}, {"burning", state.burning}, {"visibility", visibility}, {"known", known},
        {"indicator",
            known || engine.knowledge.indicatorLit(unit) ? Json(engine.knowledge.indicatorLit(unit)) : Json()},
        {"team", context.teamName(snapshot.teams->ofUnit[unit])}, {"vars", variablesJson(unit, snapshot, context)},
        {"cover", cover}, {"meters", meters}, {"fcs", gunJson(snapshot, context, unit)}};
}

} // namespace

Json infoJson(const Match& match, const Rules& rules)
{
    const Doubts doubts = doubtsUnder(match, rules);
    std::vector<std::string> warnings;
    std::ranges::transform(doubts, std::back_inserter(warnings), &Doubt::message);
    Json units = Json::array();
    for (const Unit& unit : match.units) {
        units.push_back({{"id", unit.id}, {"name", unit.label()}, {"team", unit.team},
            {"vehicleType", unit.vehicleType}, {"class", nameOf(unit.unitClass)}, {"viewRange", orNull(unit.viewRange)},
            {"camo", orNull(unit.camo)}, {"assumed", unit.assumed}});
    }
    const auto destroyed = std::ranges::count_if(
        match.inputEvents, [](const InputEvent& inputEvent) { return inputEvent.as<Destroyed>() != nullptr; });
    return {{"name", match.info.name}, {"startedAt", match.info.startedAt},
        {"duration", match.clock().seconds(match.end)}, {"tickRate", match.clock().tickRate},
        {"complete", match.info.complete}, {"rules", rules.name}, {"mode", nameOf(match.info.mode)},
        {"recorder", idOf(match.info.recorder, match)}, {"units", units},
        {"counts",
            {{"poses", match.poseCount()}, {"shots", match.shotCount()}, {"claims", match.claims.size()},
                {"destroyed", destroyed}, {"terrain", match.map.terrain.size()}, {"solids", match.map.solids.size()},
                {"foliage", match.map.foliage.size()}}},
        {"warnings", warnings}, {"doubts", toJson(doubts, match)}};
}

Json toJson(const Event& event, const MatchContext& context)
{
    const Match& match = *context.match;
    Json json{{"t", context.clock().seconds(event.tick)}, {"tick", event.tick}, {"kind", nameOf(event.kind)}};
    if (event.changesVisibility())
        json.update({{"team", context.teamName(event.team)}, {"target", idOf(event.unit, match)},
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
    if (event.kind == EventKind::NoReturn)
        json.update({{"action", nameOf(GunnerAction::Lase)}, {"reason", "no return"}});
    if (event.bearing)
        json["bearing"] = *event.bearing;
    if (event.distance)
        json["distance"] = *event.distance;
    if (event.assumed)
        json["assumed"] = true;
    if (event.bySmoke)
        json["smoke"] = true;
    if (!event.isKnown())
        json["known"] = false;
    return json;
}

Json toJson(const Claim& claim, const MatchContext& context)
{
    Json json{{"t", context.clock().seconds(claim.tick)}, {"means", nameOf(claim.means)},
        {"target", idOf(claim.target, *context.match)}};
    if (claim.means == ClaimKind::Team)
        json["team"] = claim.team;
    else
        json["observer"] = idOf(claim.observer, *context.match);
    if (claim.means == ClaimKind::Team || claim.means == ClaimKind::Check)
        json["spotted"] = claim.spotted;
    if (claim.means == ClaimKind::Alert)
        json["state"] = claim.state;
    if (claim.position)
        json["pos"] = toJson(*claim.position);
    return json;
}

Json toJson(const Explanation& explanation, const MatchContext& context)
{
    const auto [tick, observer, target] = explanation.question;
    Json json{{"t", context.clock().seconds(tick)}, {"tick", tick}, {"observer", idOf(observer, *context.match)},
        {"target", idOf(target, *context.match)}, {"spotted", orNull(explanation.spotted)},
        {"reason", explanation.reason}, {"summary", explanation.summary}, {"due", explanation.due},
        {"previousCheck", explanation.previous ? secondsOrNull(explanation.previous->tick, context) : Json()},
        {"nextCheck", secondsOrNull(explanation.next, context)}, {"state", nameOf(explanation.visibility)},
        {"known", explanation.spotted && explanation.visibility != Visibility::Unknown},
        {"doubts", toJson(explanation.doubts, *context.match)}, {"readings", Json::array()},
        {"server",
            explanation.server != nullptr ? Json{{"spotted", explanation.server->spotted},
                                                {"t", context.clock().seconds(explanation.server->tick)}}
                                          : Json()},
        {"assumed", explanation.assumed}, {"missing", explanation.missing}, {"changes", Json::array()},
        {"notes", explanation.notes}, {"borderline", nullptr}, {"flips", nullptr},
        {"distance", explanation.examination ? Json(explanation.examination->distance) : Json()},
        {"viewRange", nullptr}, {"spottingDistance", nullptr}, {"neededViewRange", nullptr}, {"camouflage", nullptr},
        {"decidingRay", explanation.rays.list.empty() ? Json() : Json(explanation.rays.deciding)},
        {"rays", raysJson(explanation.rays, context.match->map)}, {"modifiers", Json::array()},
        {"senses", Json::array()}, {"serverWorking", counterpartsJson(explanation.counterparts)}};
    const std::optional<SpotCause>& cause = explanation.cause;
    json["cause"] = !cause
        ? Json()
        : Json{{"kind", nameOf(cause->kind)}, {"name", cause->name.empty() ? Json() : Json(cause->name)},
              {"t", context.clock().seconds(cause->tick)}};
    json["reply"] = replyTo(explanation, context);
    for (const auto& [words, verdict, spotted] : explanation.readings)
        json["readings"].push_back({{"reading", words}, {"verdict", verdict}, {"spotted", orNull(spotted)}});
    if (explanation.examination)
        json.update({{"borderline", false}, {"flips", Json::array()}});
    for (const auto& fields : explanation.jsonFields)
        json.update(fields(context));
    for (const auto& system : explanation.systems) {
        const Flips flips = flipsOf(explanation, context, *system);
        // One look does not reverse what a system remembers, so its flips stay under its own name.
        Json& place = !system->traits().remembers ? json : json[std::string(system->traits().name)];
        place.update({{"borderline", flips.borderline}, {"flips", listJson(flips.list, context)}});
    }
    return json;
}

Json toJson(const Flip& flip, const MatchContext& /*context*/)
{
    Json json{{"change", flip.change}, {"kind", nameOf(flip.kind)}, {"value", flip.value}};
    if (flip.move)
        json.update({{"metres", std::round(length(*flip.move) * 1000) / 1000},
            {"bearing", compassAngle(std::round(bearingOf(*flip.move) * 10) / 10)}});
    return json;
}

Json toJson(const Beat& beat, const MatchContext& context)
{
    Json suspects = beat.suspects ? Json::array() : Json();
    for (const UnitIndex unit : beat.suspects.value_or(std::vector<UnitIndex>{}))
        suspects.push_back(idOf(unit, *context.match));
    return {{"t", context.clock().seconds(beat.tick)}, {"kind", nameOf(beat.kind)},
        {"by", idOf(beat.by, *context.match)}, {"summary", beat.text}, {"suspects", suspects},
        {"decidedAt", context.clock().seconds(beat.deciding.tick)},
        {"decidedBy", idOf(beat.deciding.observer, *context.match)}};
}

Json toJson(const Episode& episode, const MatchContext& context)
{
    return {{"team", context.teamName(episode.team)}, {"from", secondsOrNull(episode.from, context)},
        {"to", secondsOrNull(episode.until, context)}, {"spottedBy", idOf(episode.spotter, *context.match)},
        {"keptBy", idsOf(episode.keepers, *context.match)}, {"indicator", secondsOrNull(episode.indicator, context)}};
}

Json toJson(const Exposure& exposure, const MatchContext& context)
{
    return {{"t", context.clock().seconds(exposure.tick)}, {"tick", exposure.tick},
        {"target", idOf(exposure.target, *context.match)}, {"team", context.teamName(exposure.team)},
        {"state", nameOf(exposure.visibility)},
        {"spotted", exposure.known ? Json(isShown(exposure.visibility)) : Json()}, {"known", exposure.known},
        {"doubts", toJson(exposure.doubts, *context.match)},
        {"observer", exposure.deciding ? idOf(exposure.deciding->question.observer, *context.match) : Json()},
        {"summary", exposure.summary}, {"seenBy", idsOf(exposure.observers, *context.match)},
        {"episode", exposure.episode ? toJson(*exposure.episode, context) : Json()},
        {"check", exposure.deciding ? toJson(*exposure.deciding, context) : Json()}};
}

Json stateJson(const Execution& execution, Tick tick)
{
    const MatchContext& context = execution.context();
    const Snapshot snapshot = execution.snapshotAt(tick);
    const EngineState engine = execution.stateAt(tick);
    Json units = Json::object();
    for (UnitIndex unit = 0; unit < context.unitCount(); ++unit)
        units[context.match->units[unit].id] = unitStateJson(unit, snapshot, engine, execution);
    Json shells = Json::array();
    for (const Shell& shell : snapshot.fireControl.shells()) {
        shells.push_back({{"id", idOf(shell.shooter, *context.match)}, {"pos", toJson(shell.flight.position)},
            {"seenBy", Json::array()}});
        for (TeamIndex team = 0; team < context.teamCount(); ++team) {
            if (execution.sight().seesShell(snapshot, context, team, shell.flight.position))
                shells.back()["seenBy"].push_back(context.teamName(team));
        }
    }
    return {{"t", context.clock().seconds(tick)}, {"tick", tick}, {"assumed", context.match->restsOnTypicalFigures()},
        {"doubts", toJson(context.doubts().all(), *context.match)}, {"vars", variablesJson(kNoUnit, snapshot, context)},
        {"shells", shells}, {"units", units}};
}

} // namespace sightline
