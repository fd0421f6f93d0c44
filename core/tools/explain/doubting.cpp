#include "core/tools/explain/doubting.h"

#include "core/systems/readings.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

constexpr const char* kSunkDoubt = "under-ground";

Reading readingOf(std::string words, Outcome outcome)
{
    if (outcome == Outcome::Unknown)
        return {std::move(words), "unknown", std::nullopt};
    return {std::move(words), outcome == Outcome::Passed ? "spotted" : "not spotted", outcome == Outcome::Passed};
}

void bearOn(Explanation& explanation, const Doubt& doubt, Doubted value, const std::string& who)
{
    if (std::ranges::count(explanation.doubts, doubt.cause, &Doubt::cause) > 0)
        return;
    explanation.doubts.push_back(doubt);
    explanation.missing.push_back(
        value >= Doubted::Light ? std::string(lackWords(value)) : fmt::format("{} ({})", lackWords(value), who));
}

void bearOn(Explanation& explanation, const Readings& readings, const OpenValue& open, const Pairing& pair)
{
    bearOn(explanation, readings.doubtOf(open), open.value,
        pair.context.label(open.ofTarget ? pair.targetIndex : pair.observerIndex));
}

void findReversals(const SightSystem& system, const Pairing& pair, Outcome recorded, Explanation& explanation)
{
    const Readings readings(pair);
    explanation.readings.push_back(readingOf("as recorded", recorded));
    bool onlyPlants = true;
    for (const OpenValue& open : readings.open()) {
        readings.forEachWayOf(open, [&](const std::string& words, const Pairing& reading) {
            const Outcome outcome = system.look(reading);
            if (rankOf(outcome) == rankOf(recorded))
                return true;
            explanation.readings.push_back(readingOf(words, outcome));
            bearOn(explanation, readings, open, pair);
            onlyPlants = onlyPlants && open.value == Doubted::Foliage;
            return false;
        });
    }
    // Nobody recorded that a plant fills its box.
    if (!explanation.doubts.empty() && onlyPlants)
        explanation.readings.front().words = "if the plants fill their boxes";
    if (!explanation.doubts.empty())
        return;
    for (const OpenValue& open : readings.open())
        bearOn(explanation, readings, open, pair);
    explanation.readings.push_back(
        readingOf("with these taken together", recorded == Outcome::Passed ? Outcome::Failed : Outcome::Passed));
}

/// A meter remembers, so whatever has touched the pair so far may be why.
void findPastDoubts(const Pairing& pair, Explanation& explanation)
{
    const Readings readings(pair);
    for (const Doubt& doubt : pair.context.doubts().all()) {
        for (const Touch& touch : doubt.touches) {
            const UnitIndex unit = touch.isFor(pair.targetIndex) ? pair.targetIndex : pair.observerIndex;
            if (touch.value < Doubted::Team && touch.isFor(unit) && touch.from <= pair.now.tick)
                bearOn(explanation, doubt, touch.value, pair.context.label(unit));
        }
    }
    for (const bool otherwiseSure = explanation.missing.empty(); const OpenValue& open : readings.open()) {
        if (otherwiseSure)
            bearOn(explanation, readings, open, pair);
    }
}

std::string asOpening(const std::string& words)
{
    return upperAscii(words.substr(0, 1)) + words.substr(1);
}

/// A reading with no verdict of its own is told by what it leaves possible.
std::string readingsWords(const std::vector<Reading>& readings)
{
    if (std::ranges::count(readings, "unknown", &Reading::verdict) == std::ssize(readings))
        return "";
    const std::string& first = readings.front().verdict;
    const char* open = first == "spotted" ? "perhaps not" : first == "not spotted" ? "perhaps spotted" : "unknown";
    std::string words;
    for (const Reading& reading : readings)
        words += fmt::format("{}{}, {}", words.empty() ? "" : "; ", reading.words,
            reading.verdict == "unknown" ? open : reading.verdict);
    return " " + asOpening(words) + ".";
}

void addDoubtSection(Explanation& explanation)
{
    Section section{"What is in doubt"};
    for (const Doubt& doubt : explanation.doubts)
        section.lines.push_back(sentence(asOpening(doubt.message())));
    if (!section.lines.empty())
        explanation.sections.insert(explanation.sections.begin(), section);
}

/// `opening` has no full stop.
void tell(const std::string& opening, Explanation& explanation)
{
    std::vector<std::string> causes;
    std::ranges::transform(explanation.doubts, std::back_inserter(causes), &Doubt::cause);
    if (causes.empty())
        causes.push_back("the recording lacks "
            + (explanation.missing.empty() ? "positions or ground at an earlier time" : listed(explanation.missing)));
    explanation.summary = fmt::format("{}: {}.{}{}", opening, fmt::join(causes, ", and "),
        readingsWords(explanation.readings), cureWords(explanation.doubts));
    explanation.reason = nameOf(Reason::Unknown);
    explanation.headline = {"UNKNOWN", Tone::Uncertain};
    addDoubtSection(explanation);
}

std::string whetherWords(const Pairing& pair)
{
    return fmt::format(
        "Cannot tell whether {} saw {}", pair.context.label(pair.observerIndex), pair.context.label(pair.targetIndex));
}

bool isOfTeam(const Claim& claim, UnitIndex target, TeamIndex team, const MatchContext& context)
{
    return claim.means == ClaimKind::Team && claim.target == target && claim.team == context.teamName(team);
}

/// Where the end of a spot is never claimed, its start says nothing of the time after the spot could have faded.
bool hasLapsed(const Claim& claim, Tick tick, const Execution& execution)
{
    const Match& match = execution.match();
    const Rules& rules = execution.rules();
    const auto isLoss = [](const Claim& other) { return other.means == ClaimKind::Team && !other.spotted; };
    return claim.means == ClaimKind::Team
        && tick > claim.tick + match.clock().ticks(rules.longestAfterglow() + rules.longestInterval() + claim.slack)
        && (claim.warnedAfter || (!match.info.allClaims && std::ranges::none_of(match.claims, isLoss)));
}

/// The server's checks fall on other ticks than ours, so it may claim a spot of ours up to an interval later.
const Claim* claimToCome(const Execution& execution, const Question& question, TeamIndex team)
{
    constexpr double kWidestSlack = 2;
    const Clock& clock = execution.match().clock();
    const Tick latest = question.tick + clock.ticks(execution.rules().longestInterval());
    const auto isShownAt
        = [&](Tick tick) { return isShown(execution.timeline().visibilityAt(team, question.target, tick)); };
    for (const Claim& claim : between(execution.match().claims, question.tick, latest + clock.ticks(kWidestSlack))) {
        if (claim.spotted && isOfTeam(claim, question.target, team, execution.context())
            && claim.tick - clock.ticks(claim.slack) <= latest && isShownAt(question.tick) && isShownAt(claim.tick))
            return &claim;
    }
    return nullptr;
}

} // namespace

const Claim* claimOn(const Execution& execution, const Question& question, TeamIndex team)
{
    // A team's claim holds until its next, and a check's only until the next check.
    constexpr double kLongestWait = 2;
    const Clock& clock = execution.match().clock();
    const auto claims = between(execution.match().claims, 0, question.tick + clock.ticks(kLongestWait));
    const auto isIt = [&](const Claim& claim) {
        if (claim.target != question.target || claim.tick - clock.ticks(claim.slack) > question.tick)
            return false;
        if (claim.means == ClaimKind::Team)
            return isOfTeam(claim, question.target, team, execution.context());
        return claim.means == ClaimKind::Check && claim.tick + clock.ticks(kLongestWait + claim.slack) >= question.tick
            && (question.observer == kNoUnit
                    ? claim.spotted && execution.teamsAt(claim.tick).ofUnit[claim.observer] == team
                    : claim.observer == question.observer);
    };
    const auto found = std::find_if(claims.rbegin(), claims.rend(), isIt);
    const Claim* standing = found == claims.rend() || hasLapsed(*found, question.tick, execution) ? nullptr : &*found;
    if (standing != nullptr && (standing->spotted || standing->means == ClaimKind::Check))
        return standing;
    const Claim* coming = claimToCome(execution, question, team);
    return coming != nullptr ? coming : standing;
}

std::string serverLead(const Claim& claim, const MatchContext& context)
{
    return fmt::format(
        "The server says that {} at {}. ", claimWords(claim, context), context.clock().format(claim.tick));
}

std::string cureWords(const Doubts& doubts)
{
    std::vector<std::string> cures;
    for (const Doubt& doubt : doubts) {
        if (!doubt.cure.empty() && std::ranges::count(cures, doubt.cure) == 0)
            cures.push_back(doubt.cure);
    }
    return cures.empty() ? "" : sentence(fmt::format(" To settle it: {}", fmt::join(cures, "; ")));
}

void explainDoubts(const SightSystem& system, const Pairing& pair, Outcome recorded, Explanation& explanation)
{
    if (!explanation.readings.empty()) {
        findPastDoubts(pair, explanation);
        return tell(explanation.summary.substr(0, explanation.summary.size() - 1), explanation);
    }
    if (recorded != Outcome::Unknown && !Readings(pair).open().empty()) {
        const std::string asRecorded = explanation.summary;
        explanation.missing.clear();
        findReversals(system, pair, recorded, explanation);
        explanation.sections.insert(
            explanation.sections.begin(), {asOpening(explanation.readings.front().words), {}, {asRecorded}});
        return tell(
            fmt::format("{} at {}", whetherWords(pair), metres(explanation.examination->distance)), explanation);
    }
    // The system has said what it lacks, and what geometry shows; but not if the geometry is itself in doubt.
    const Readings readings(pair);
    for (const OpenValue& open : readings.open()) {
        if (open.value == Doubted::Map || open.value == Doubted::Obstacle)
            bearOn(explanation, readings, open, pair);
    }
    if (!explanation.doubts.empty())
        tell(fmt::format("{} at {}", whetherWords(pair), metres(explanation.examination->distance)), explanation);
}

void explainMeterDoubts(const Pairing& pair, Explanation& explanation)
{
    if (explanation.headline.tone != Tone::Uncertain || explanation.readings.empty())
        return;
    Explanation meter;
    meter.readings = explanation.readings;
    findPastDoubts(pair, meter);
    tell(explanation.headline.sentence.substr(0, explanation.headline.sentence.size() - 1), meter);
    explanation.headline.sentence = meter.summary;
}

void explainUnsure(const SightSystem& system, const Pairing& pair, Explanation& explanation)
{
    explanation.missing.clear();
    for (const UnitIndex unit : {pair.observerIndex, pair.targetIndex}) {
        if (const Doubt* doubt = pair.context.doubts().on(Doubted::Unit, unit, pair.now.tick, pair.now.tick))
            bearOn(explanation, *doubt, Doubted::Unit, pair.context.label(unit));
    }
    if (pair.observer.state.placed && pair.target.state.placed && !system.traits().remembers)
        explanation.readings = {readingOf("as recorded", system.look(pair))};
    tell(whetherWords(pair), explanation);
}

UnitIndex sunkUnitOf(const Pairing& pair)
{
    const Surroundings& around = pair.surroundings;
    if (around.rules.spotting.underGround == UnderGround::Ignore)
        return kNoUnit;
    const auto sunkPointsOf = [&](const Actor& unit, const std::vector<BodyPoint>& points) {
        const PlacedBody placed(unit.stats.body, unit.state.pose);
        return std::ranges::count_if(points, [&](const BodyPoint& point) {
            const Vec3 place = placed.at(point);
            return place.z < around.world.groundAt(place.x, place.y, around.tick).value_or(place.z) - kTolerance;
        });
    };
    if (sunkPointsOf(pair.observer, pair.observer.stats.body.spotters) > 0)
        return pair.observerIndex;
    const std::vector<BodyPoint>& points = pair.target.stats.body.checkPoints;
    return sunkPointsOf(pair.target, points) == std::ssize(points) ? pair.targetIndex : kNoUnit;
}

void doubtGround(const SightSystem& system, const Pairing& pair, Explanation& explanation)
{
    const UnitIndex sunk = sunkUnitOf(pair);
    // A system that casts no ray through the map has a ground of its own, under which the game itself can put an eye.
    const SystemTraits traits = system.traits();
    if (sunk == kNoUnit || !overlap(traits.reads, Affects::Foliage) || traits.remembers
        || (explanation.stands && !explanation.due))
        return;
    const Surroundings& around = pair.surroundings;
    const Pairing inTheOpen{pair.context, pair.now, pair.observerIndex, pair.targetIndex, pair.observer, pair.target,
        {around.map, World::assuming(true), around.rules, around.smoke, around.tick, around.without}, pair.turn};
    if (rankOf(system.look(inTheOpen)) == 0)
        return;
    bool mayBeOpen = false;
    for (ExplainedRay& ray : explanation.rays.list) {
        RayQuery query = around.query(ray.line.ray);
        query.withoutTerrain = true;
        if (!ray.line.blocker || ray.line.blocker->kind != ObstacleKind::Terrain || ray.line.smoke
            || around.world.trace(query).blocker)
            continue;
        ray.line.blocker.reset();
        ray.line.doubt = Obstacle{ObstacleKind::DoubtedMap};
        mayBeOpen = true;
    }
    if (!mayBeOpen)
        return;
    const std::string& name = pair.context.label(sunk);
    explanation.spotted.reset();
    explanation.missing = {"the true ground at " + name};
    explanation.doubts.push_back({kSunkDoubt,
        fmt::format("{} under the ground, so the map or its position is wrong there",
            sunk == pair.observerIndex ? "an eye of " + name + " is" : "all of " + name + " is"),
        "use a map with the true ground at that place"});
    tell(fmt::format("{} at {}", whetherWords(pair), metres(explanation.examination->distance)), explanation);
}

bool doubtsGround(const Explanation& explanation)
{
    return std::ranges::count(explanation.doubts, kSunkDoubt, &Doubt::kind) > 0;
}

void doubtRays(const Pairing& pair, RayTable& rays)
{
    const Readings readings(pair);
    for (ExplainedRay& ray : rays.list) {
        if (readings.has(Doubted::Map))
            ray.line.blocker.reset();
        if (readings.has(Doubted::Map) || readings.has(Doubted::Obstacle))
            ray.line.doubt = Obstacle{ObstacleKind::DoubtedMap};
    }
}

} // namespace sightline
