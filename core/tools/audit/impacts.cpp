#include "core/tools/audit/impacts.h"

#include "core/tools/audit/conclude.h"

#include <set>

namespace sightline {
namespace {

/// The server draws its own dispersion, so its shell and ours may be three sigma of their difference apart.
double scatterOf(const Shot& shot, const Vec3& place, const Rules& rules)
{
    constexpr double kLeast = 0.5;
    const double sigma
        = !shot.gun ? 0 : rules.ballistics.dispersion / 1000 * (shot.gun->sightBroken ? rules.fcs.brokenDispersion : 1);
    return std::max(kLeast, 3 * std::numbers::sqrt2 * sigma * distance(shot.flight.position, place));
}

bool landsThere(const Shot& shot, const Claim& claim, const Rules& rules)
{
    return shot.landing->surface.kind != Surface::Kind::Nothing
        && (claim.target == kNoUnit || claim.target == shot.landing->surface.unit())
        && distance(shot.landing->position, *claim.position) <= scatterOf(shot, shot.landing->position, rules);
}

/// On a flat arc, a few centimetres of height move an impact by many metres, or decide between two things.
bool couldHaveLandedThere(const Shot& shot, const Claim& claim, const Execution& execution)
{
    const Vec3& place = *claim.position;
    const Vec3 passing = shot.ballistics(execution.rules())
                             .through(shot.flight, place, normalized(shot.flight.velocity))
                             .flight.position;
    if (distance(passing, place) > scatterOf(shot, place, execution.rules()))
        return false;
    constexpr double kTouch = 0.3;
    const MatchContext& context = execution.context();
    const Snapshot snapshot = execution.snapshotAt(std::min(claim.tick, execution.match().end));
    const Vec3 reach = normalized(shot.flight.velocity) * 2;
    const Segment last{place - reach, place + reach};
    for (UnitIndex unit = 0; unit < context.unitCount(); ++unit) {
        if (snapshot.unitStates[unit].placed
            && armourHit(snapshot.stats(context, unit).body, snapshot.unitStates[unit].pose, last))
            return true;
    }
    const Segment down{last.from, last.to - Vec3{0, 0, kTouch}};
    return context.world->trace({down, claim.tick, Channel::Shell}).blocker
        || context.world->waterHit(down, claim.tick);
}

} // namespace

std::vector<const Shot*> matchImpactClaims(const Execution& execution)
{
    const Match& match = execution.match();
    std::multimap<std::pair<UnitIndex, Tick>, const Shot*> landed;
    for (const Shot& shot : execution.timeline().shots()) {
        if (shot.landing)
            landed.emplace(std::pair(shot.shooter, shot.landing->tick), &shot);
    }
    std::vector<std::tuple<Tick, double, std::size_t, const Shot*>> pairings;
    for (std::size_t index = 0; index < match.claims.size(); ++index) {
        const Claim& claim = match.claims[index];
        if (claim.means != ClaimKind::Impact)
            continue;
        const Tick reach = match.clock().ticks(1 + claim.slack);
        const auto end = landed.upper_bound({claim.observer, claim.tick + reach});
        for (auto entry = landed.lower_bound({claim.observer, claim.tick - reach}); entry != end; ++entry)
            pairings.emplace_back(std::abs(entry->first.second - claim.tick),
                distance(entry->second->landing->position, *claim.position), index, entry->second);
    }
    std::ranges::sort(pairings);
    std::vector<const Shot*> answers(match.claims.size());
    std::set<const Shot*> used;
    for (const auto& [ticks, apart, claim, shot] : pairings) {
        if (answers[claim] == nullptr && used.insert(shot).second)
            answers[claim] = shot;
    }
    return answers;
}

bool landsAsClaimed(const Shot* shot, const Claim& claim, const MatchContext& context)
{
    // A shell lands between two ticks, and a server may name either.
    return shot != nullptr && landsThere(*shot, claim, *context.rules)
        && std::abs(shot->landing->tick - claim.tick) <= 1 + context.clock().ticks(claim.slack);
}

void judgeImpact(Finding& finding, const Claim& claim, const Shot* shot, const Execution& execution)
{
    const MatchContext& context = execution.context();
    const auto conclude = [&](ClaimStatus status, const std::string& rest) {
        finding.status = status;
        finding.summary = sentence(serverSays(claim, context) + rest);
    };
    const auto lack = [&](const char* what) { concludeUnknown(finding, claim, context, {what}); };
    if (shot == nullptr) {
        const Shot* latest = nullptr;
        for (const Shot& earlier : between(execution.timeline().shots(), 0, claim.tick))
            latest = earlier.shooter == claim.observer ? &earlier : latest;
        const Doubt* doubt = latest != nullptr ? doubtOn(*latest, context) : nullptr;
        for (const Doubted value : {Doubted::Shots, Doubted::Unit})
            doubt = doubt != nullptr
                ? doubt
                : context.doubts().on(value, claim.observer, latest != nullptr ? latest->tick : 0, claim.tick);
        if (doubt != nullptr)
            return concludeUnknown(
                finding, claim, context, {std::string(lackWords(doubt->touches.front().value))}, {*doubt});
        if (latest == nullptr && !execution.snapshotAt(claim.tick).fireControl.guns()[claim.observer].manned)
            return lack("gunner input, or the shell's origin and velocity");
        if (latest != nullptr)
            finding.shot = ShotKey{latest->tick, latest->shooter};
        if (latest != nullptr && !latest->refused() && execution.match().map.empty())
            return lack("the map");
        conclude(ClaimStatus::Disagrees, "; none of its shells lands then for us");
        finding.summary += latest != nullptr ? " " + reportOn(*latest, execution).summary : "";
        return;
    }
    finding.shot = ShotKey{shot->tick, shot->shooter};
    const Landing& landing = *shot->landing;
    if (const Doubt* doubt = doubtOn(*shot, context); doubt != nullptr && !landsAsClaimed(shot, claim, context))
        return concludeUnknown(
            finding, claim, context, {std::string(lackWords(doubt->touches.front().value))}, {*doubt});
    if (landsAsClaimed(shot, claim, context))
        return conclude(ClaimStatus::Agrees, ", and so do we");
    if (landsThere(*shot, claim, *context.rules))
        return conclude(ClaimStatus::Timing,
            fmt::format("; ours lands there {} {}",
                secondsText(context.clock().seconds(std::abs(landing.tick - claim.tick))),
                landing.tick < claim.tick ? "earlier" : "later"));
    if (landing.uncertain)
        return lack("the ground or the true shapes along its path");
    const std::string ours = fmt::format("; ours strikes {}, {} away", surfaceWords(landing.surface, context),
        metres(distance(landing.position, *claim.position)));
    if (couldHaveLandedThere(*shot, claim, execution))
        return conclude(ClaimStatus::Borderline, ours + ", but dispersion could account for that");
    conclude(ClaimStatus::Disagrees, ours);
}

} // namespace sightline
