#include "tests/support/planted_fault.h"

#include "core/data/rules/diff.h"
#include "core/data/rules/listing.h"
#include "core/data/rules/rule_file.h"
#include "tests/support/random_match.h"

namespace sightline {
namespace {

std::vector<Event> teamChangesOf(const Execution& execution)
{
    std::vector<Event> changes;
    std::map<std::pair<TeamIndex, UnitIndex>, bool> shown;
    for (const Event& event : execution.timeline().events()) {
        const bool spotted = event.kind == EventKind::Spotted;
        if ((spotted || event.kind == EventKind::Hidden)
            && std::exchange(shown[{event.team, event.unit}], spotted) != spotted)
            changes.push_back(event);
    }
    return changes;
}

template <class List>
auto& oneOf(List& list, Dice& dice)
{
    return list[static_cast<std::size_t>(dice.between(0, static_cast<double>(list.size())))];
}

void plantRule(PlantedFault& fault, Dice& dice)
{
    constexpr std::array kKeys{"foliage.bush", "foliage.canopy", "foliage.cap", "foliage.near_radius",
        "foliage.firing_loss", "spotting.proximity", "spotting.linger", "firing.window", "movement.penalty",
        "class.mbt.firing_penalty"};
    fault.truth.key = oneOf(kKeys, dice);
    const std::vector<ListedRule> rules = listRules(fault.serversRules);
    const double usual = std::stod(std::ranges::find(rules, fault.truth.key, &ListedRule::key)->value);
    const double value = usual * (dice.chance(0.5) ? dice.between(0.3, 0.7) : dice.between(1.25, 1.5));
    fault.serversRules = withValue(fault.serversRules, fault.truth.key, fmt::format("{:.2g}", value));
}

void plantIgnoring(PlantedFault& fault, Dice& dice)
{
    constexpr std::array kIgnored{"smoke", "foliage", "scenery"};
    const std::string ignored = oneOf(kIgnored, dice);
    fault.truth.value = ignored;
    Map& map = fault.recorded.map;
    for (Solid& solid : map.solids)
        solid.tags = dice.chance(0.4) ? Tags{"scenery"} : Tags{};
    for (Foliage& foliage : map.foliage)
        foliage.tags = dice.chance(0.4) ? Tags{"scenery"} : Tags{};
    fault.servers = fault.recorded;
    std::erase_if(fault.servers.inputEvents,
        [&](const InputEvent& event) { return ignored == "smoke" && event.as<Smoke>() != nullptr; });
    std::erase_if(fault.servers.map.solids, [&](const Solid& solid) { return hasTag(solid.tags, ignored); });
    std::erase_if(fault.servers.map.foliage,
        [&](const Foliage& foliage) { return ignored == "foliage" || hasTag(foliage.tags, ignored); });
}

PlantedFault drawFault(const Execution& clean, DiagnosisKind kind, Dice& dice)
{
    PlantedFault fault{clean.match(), clean.match(), clean.rules(), 0, {kind, ""}};
    const double sign = dice.chance(0.5) ? 1 : -1;
    if (kind == DiagnosisKind::Rules) {
        fault.truth.value = sign > 0 ? "armored-0.19" : "armored-0.20";
        fault.serversRules = loadRules(fault.truth.valueText());
    } else if (kind == DiagnosisKind::Clock) {
        fault.late = static_cast<Tick>(dice.between(2, 90));
        fault.truth.value = clean.match().clock().seconds(fault.late);
    } else if (kind == DiagnosisKind::Key) {
        plantRule(fault, dice);
    } else if (kind == DiagnosisKind::Ignores) {
        plantIgnoring(fault, dice);
    } else if (kind == DiagnosisKind::Figure) {
        Unit& unit = oneOf(fault.servers.units, dice);
        fault.truth.unit = unit.id;
        fault.truth.key = dice.chance(0.5) ? "camo" : "viewRange";
        if (fault.truth.key == "camo")
            unit.camo = std::max(0.0, std::round(100 * *unit.camo + sign * dice.between(8, 25)) / 100);
        else
            unit.viewRange = std::round(*unit.viewRange + sign * dice.between(30, 90));
    } else {
        const Solid wall = wallAcrossASpot(clean, dice.between(0, 1));
        (kind == DiagnosisKind::Occluder ? fault.recorded : fault.servers).map.solids.push_back(wall);
        fault.truth.value = wall.id;
        fault.truth.obstacle = wall.box;
    }
    return fault;
}

} // namespace

Execution playedBy(const Match& match, const Rules& rules)
{
    return Execution(MatchContext(std::make_shared<Match>(match), std::make_shared<Rules>(rules)), {1});
}

Match withClaimsOf(const Execution& server, Match match, ClaimSet set, Tick late)
{
    match.claims.clear();
    match.info.allChecks = set == ClaimSet::EveryCheck;
    match.info.allClaims = set != ClaimSet::OnePlayersSpots;
    const auto add = [&](Tick tick, UnitIndex observer, UnitIndex target, bool spotted) -> Claim& {
        Claim& claim = match.claims.emplace_back();
        claim.tick = tick + late;
        claim.means = observer == kNoUnit ? ClaimKind::Team : ClaimKind::Check;
        claim.observer = observer;
        claim.target = target;
        claim.spotted = spotted;
        return claim;
    };
    const std::vector<Event> changes = teamChangesOf(server);
    std::vector<int> spots(match.units.size());
    for (const Event& event : changes) {
        if (event.kind == EventKind::Spotted)
            ++spots[event.other];
    }
    const auto player = static_cast<UnitIndex>(std::ranges::max_element(spots) - spots.begin());
    for (const Event& event : changes) {
        if (match.info.allClaims)
            add(event.tick, kNoUnit, event.unit, event.kind == EventKind::Spotted).team
                = server.context().teamName(event.team);
        else if (event.kind == EventKind::Spotted && event.other == player)
            add(event.tick, player, event.unit, true);
    }
    for (UnitIndex observer = 0; observer < match.units.size() && match.info.allChecks; ++observer) {
        for (UnitIndex target = 0; target < match.units.size(); ++target) {
            for (const auto& [tick, outcome] : server.timeline().checks(observer, target))
                add(tick, observer, target, outcome == Outcome::Passed);
        }
    }
    std::ranges::stable_sort(match.claims, {}, &Claim::tick);
    return match;
}

Solid wallAcrossASpot(const Execution& execution, double share)
{
    std::vector<Event> spots = teamChangesOf(execution);
    std::erase_if(spots, [](const Event& event) { return event.kind != EventKind::Spotted; });
    const double place = share * static_cast<double>(spots.size());
    const Event& spot = spots.at(static_cast<std::size_t>(place));
    const Vec3 from = execution.match().tracks[spot.other].poseAt(spot.tick)->position;
    const Vec3 to = execution.match().tracks[spot.unit].poseAt(spot.tick)->position;
    Solid wall;
    wall.id = "new-wall";
    wall.box = Box::turned(mix(from, to, 0.2 + 0.6 * std::fmod(7 * place, 1)), {60 - 50 * std::fmod(place, 1), 1, 30},
        basisOf({bearingOf(to - from), 0, 0}));
    return wall;
}

bool PlantedFault::isNamedBy(const Diagnosis& diagnosis) const
{
    return std::tie(diagnosis.kind, diagnosis.key, diagnosis.unit) == std::tie(truth.kind, truth.key, truth.unit)
        && (!truth.key.empty() || diagnosis.obstacle || diagnosis.value == truth.value);
}

std::optional<PlantedFault> plantFault(const Match& match, DiagnosisKind kind, std::uint64_t seed)
{
    const Rules rules = loadRules("armored-0.21");
    const Execution clean = playedBy(match, rules);
    Dice dice(seed);
    for (int attempt = 0; attempt < 12 && !teamChangesOf(clean).empty(); ++attempt) {
        PlantedFault fault = drawFault(clean, kind, dice);
        if (fault.late != 0
            || !std::ranges::equal(teamChangesOf(playedBy(fault.servers, fault.serversRules)),
                teamChangesOf(playedBy(fault.recorded, rules)),
                [](const Event& one, const Event& other) { return one.tick == other.tick && one.unit == other.unit; }))
            return fault;
    }
    return std::nullopt;
}

} // namespace sightline
