#include "core/systems/engine_sight.h"

#include "core/world/words/json_values.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

void markCell(const Lighting::Sample& sample, const Lattice& lattice, double side, Ink ink, Markers& markers)
{
    const Vec3 corner = lattice.placeOf(sample.cell, side, 0, sample.place.z);
    const std::array<Vec3, 4> corners{
        corner, corner + Vec3{0, -side, 0}, corner + Vec3{side, -side, 0}, corner + Vec3{side, 0, 0}};
    for (std::size_t index = 0; index < corners.size(); ++index)
        markers.lines.push_back({{corners[index], corners[(index + 1) % corners.size()]}, ink});
}

SightLine engineLineOf(const Lighting& lighting, const World& world)
{
    SightLine line;
    line.ray = {lighting.eye.place, lighting.end.place};
    if (lighting.blocker) {
        const double whole = length(flat(line.ray.step()));
        const double share = whole > 0 ? length(flat(lighting.blocker->place - line.ray.from)) / whole : 0;
        line.blocker = Obstacle{ObstacleKind::Terrain, 0, std::min(1.0, share)};
    } else if (lighting.outcome == Outcome::Unknown && lighting.range) {
        line.doubt = Obstacle{world.assumedOpen() ? ObstacleKind::DoubtedMap : ObstacleKind::UnknownGround};
    }
    return line;
}

/// Whether exact geometry shows the target, and that in words. Nothing over unknown ground.
std::optional<std::pair<bool, std::string>> exactVerdictOf(const Segment& ray, double range, const Pairing& pair)
{
    const double apart = length(flat(ray.step()));
    if (!atMost(apart, range))
        return std::pair(false, fmt::format("it is {} beyond the range", metres(apart - range)));
    const Trace trace = pair.surroundings.world.trace({.ray = ray, .tick = pair.now.tick, .terrainOnly = true});
    if (trace.blocker)
        return std::pair(false, fmt::format("the ground blocks it at {}", metres(trace.blocker->share * apart)));
    if (trace.doubt)
        return std::nullopt;
    return std::pair(true, "it is in range and clears the ground");
}

} // namespace

std::string cellWords(const Cell& cell)
{
    return fmt::format("{}, {}", cell.column, cell.row);
}

void Lighting::heedDoubts(const World& world)
{
    if (const auto open = world.assumedOpen()) {
        outcome = *open ? Outcome::Passed : Outcome::Failed;
        blocker.reset();
    }
    if (!range && outcome == Outcome::Passed)
        outcome = Outcome::Unknown;
}

void EngineLook::takeVerdictFrom(const Lighting& given)
{
    lighting = given;

    constexpr std::array kReasons{Reason::Blocked, Reason::Unknown, Reason::Seen};
    visibility = visibilityFor(given.outcome);
    reason = given.inRange ? kReasons[rankOf(given.outcome)] : Reason::TooFar;
}

EngineSight::EngineSight(const MatchContext& context, std::span<const SystemVariable> variables,
    std::string_view engine, const std::vector<std::string>& checkedVersions, Lattice::Sampler sampler,
    Lattice::Water water)
    : m_lattice(context, sampler, water)
    , m_variables(variables)
    , m_indices(indicesOf(variables, context))
{
    const std::string version = engineVersionOf(context.match->info).value_or(context.match->info.engineVersion);
    if (!version.empty() && std::ranges::count(checkedVersions, version) == 0)
        m_unchecked = Doubt{"version",
            fmt::format("the log is from {0} {1}, and these rules are checked only against {0} {2}", engine, version,
                checkedVersions.empty() ? "in no version" : listed(checkedVersions)),
            fmt::format("if that version sees alike, add it to {}.checked_versions", context.rules->sightModel)};
}

SystemTraits EngineSight::engineTraits(std::string_view name) const
{
    return {.name = name,
        .reads = Affects::ViewRange | Affects::Presence,
        .variables = m_variables,
        .unchecked = m_unchecked ? &*m_unchecked : nullptr};
}

void EngineSight::prepare(const TickState& now, const MatchContext& context, TickVerdicts& verdicts) const
{
    // A doubt or a modifier can lengthen any range.
    const bool plain = !context.doubts().touchPairs() && context.program().modifiers.empty();
    const SystemTraits own = traits();
    std::vector<double> reaches(context.unitCount(), -kInfinity);
    for (UnitIndex unit = 0; unit < context.unitCount(); ++unit) {
        if (own.looks(now.unitStates[unit], now.tick) && runsFor(now.stats(context, unit)))
            reaches[unit] = plain ? reachOf(unit, now, context) : kInfinity;
    }
    const auto visibilityOf = [&](const Pairing& pair) { return lookAt(pair).visibility; };
    for (UnitIndex target = 0; target < context.unitCount(); ++target) {
        const bool present = now.unitStates[target].canBeChecked();
        const double lead = present ? leadOf(target, now, context) : 0;
        const auto viewBy = [&](UnitIndex member) {
            const Vec3 apart = flat(now.position(member) - now.position(target));
            if (const double reach = reaches[member] + lead; reach < 0 || dot(apart, apart) > reach * reach)
                return Visibility::Hidden;
            const Pairing pair = Pairing::of(context, now, member, target);
            return plain ? visibilityOf(pair) : firmVisibility(pair, visibilityOf);
        };
        for (TeamIndex team = 0; team < context.teamCount(); ++team) {
            if (team != now.teams->ofUnit[target])
                verdicts.teams.push_back(
                    {team, target, present ? bestViewOf(now.teams->members[team], viewBy) : Sensed{}});
        }
    }
}

Outcome EngineSight::wouldSee(const Pairing& pair) const
{
    const EngineLook look = lookAt(pair);
    return look.visibility == Visibility::Spotted ? Outcome::Passed
        : look.reason == Reason::Unknown          ? Outcome::Unknown
                                                  : Outcome::Failed;
}

Examination EngineSight::examine(const Pairing& pair) const
{
    const EngineLook look = lookAt(pair);
    const int rank = look.visibility != Visibility::Hidden ? static_cast<int>(look.visibility)
                                                           : kCountOf<Visibility> + (look.lighting.inRange ? 0 : 1);
    const double apart = length(flat(pair.target.position() - pair.observer.position()));
    return {wouldSee(pair), apart, {rank, apart - look.lighting.range.value_or(0)}};
}

void EngineSight::explainEngineLook(
    const Pairing& pair, const EngineLook& look, EngineWords words, Explanation& explanation) const
{
    const Lighting& lighting = look.lighting;
    const std::string& observer = pair.context.label(pair.observerIndex);
    const double apart = length(flat(pair.target.position() - pair.observer.position()));
    const bool spotted = look.visibility == Visibility::Spotted;
    const SightLine line = engineLineOf(lighting, pair.surroundings.world);
    if (look.reason == Reason::Unknown) {
        if (!look.unknown.empty())
            explanation.missing.push_back("the variable " + look.unknown);
        if (!lighting.range)
            explanation.missing.push_back("the view range of " + observer);
        explanation.noteMissing(line, pair.surroundings.map);
        words.why = "the recording lacks "
            + (explanation.missing.empty() ? "the figures or ground of a team-mate" : listed(explanation.missing));
    }
    const char* opening = spotted                ? "Spotted by"
        : look.reason == Reason::Unknown         ? "Cannot tell for"
        : look.visibility == Visibility::Contact ? "A contact, but not spotted, for"
                                                 : "Not spotted by";
    explanation.reason = nameOf(look.reason);
    explanation.summary = sentence(fmt::format("{} {} at {}: {}", opening, observer, metres(apart), words.why));
    if (look.visibility == Visibility::Contact)
        explanation.headline = {"CONTACT", Tone::Covered};

    const auto exact = words.exactRay && words.exactRange && look.reason != Reason::Unknown
        ? exactVerdictOf(*words.exactRay, *words.exactRange, pair)
        : std::nullopt;
    if (exact)
        words.terms.push_back({"an exact ray", exact->first ? "sees it" : "does not", exact->second});
    if (exact && exact->first != spotted)
        explanation.summary += fmt::format(" An exact ray would have decided otherwise: {}.", exact->second);
    if (m_unchecked)
        explanation.notes.push_back(sentence("Take care: " + m_unchecked->cause));
    explanation.sections.push_back({"The engine's cells", std::move(words.terms)});
    explanation.rays = {{"eye"}, {"cell"}, {{0, 0, line}}};

    Markers& markers = explanation.markers;
    const Lattice& cells = lattice();
    markCell({lighting.eye.cell, pair.observer.position()}, cells, lighting.side, {.width = 1.4}, markers);
    markCell({lighting.end.cell, pair.target.position()}, cells, lighting.side, {.width = 1.4}, markers);
    if (lighting.blocker) {
        markCell(*lighting.blocker, cells, lighting.side, {Tone::Blocked, 1, Dash::Solid, 2}, markers);
        markers.points.push_back({lighting.blocker->place, Glyph::Square, {.tone = Tone::Blocked, .width = 4}});
    }
    if (lighting.range)
        markers.rings.push_back(
            {flat(lighting.eye.place), *lighting.range, {Tone::Spotted}, "sight " + metres(*lighting.range)});

    const auto cellOf = [](const Lighting::Sample& sample) { return Json{sample.cell.column, sample.cell.row}; };
    words.json.update({{"state", nameOf(look.visibility)}, {"cell", lighting.side},
        {"observerCell", cellOf(lighting.eye)}, {"targetCell", cellOf(lighting.end)}, {"eye", lighting.eye.place.z},
        {"blockedBy",
            lighting.blocker ? Json{{"cell", cellOf(*lighting.blocker)}, {"pos", toJson(lighting.blocker->place)}}
                             : Json()},
        {"exactRaySees", exact ? Json(exact->first) : Json()}});
    const Json range = lighting.range ? Json(*lighting.range) : Json();
    const Json fields{{"viewRange", range}, {"spottingDistance", range}, {std::string(traits().name), words.json}};
    explanation.jsonFields.emplace_back([fields](const MatchContext&) -> const Json& { return fields; });
}

OverlayPlan EngineSight::fogOf(
    const OverlayQuery& query, double side, std::function<Outcome(UnitIndex, const Vec3&)> lights) const
{
    std::vector<std::pair<UnitIndex, double>> lookers;
    for (const UnitIndex unit : query.lookers)
        lookers.emplace_back(unit, reachOf(unit, query.now, query.context));
    const auto rankAt = [&now = query.now, lookers, lights = std::move(lights)](const Vec3& place) {
        int rank = 0;
        for (const auto& [unit, reach] : lookers) {
            if (rank < 2 && length(flat(place - now.position(unit))) <= reach)
                rank = std::max(rank, rankOf(lights(unit, place)));
        }
        return rank;
    };
    return fogPlan(query, rankAt, side);
}

} // namespace sightline
