#include "core/tools/explain/doubting.h"

#include "core/systems/readings.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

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
    for (const OpenValue& open : readings.open()) {
        readings.forEachWayOf(open, [&](const std::string& words, const Pairing& reading) {
            const Outcome outcome = system.look(reading);
            if (rankOf(outcome) == rankOf(recorded))
                return true;
            explanation.readings.push_back(readingOf(words, outcome));
            bearOn(explanation, readings, open, pair);
            return false;
        });
    }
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

std::string readingsWords(const std::vector<Reading>& readings)
{
    std::string words;
    for (const Reading& reading : readings)
        words += fmt::format("{}{}, {}", words.empty() ? "" : "; ", reading.words, reading.verdict);
    return words.empty() ? "" : " " + upperAscii(words.substr(0, 1)) + words.substr(1) + ".";
}

void addDoubtSection(Explanation& explanation)
{
    Section section{"What is in doubt"};
    for (const Doubt& doubt : explanation.doubts)
        section.lines.push_back(sentence(upperAscii(doubt.cause.substr(0, 1)) + doubt.message().substr(1)));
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
            return claim.team == execution.context().teamName(team);
        return claim.means == ClaimKind::Check && claim.tick + clock.ticks(kLongestWait + claim.slack) >= question.tick
            && (question.observer == kNoUnit
                    ? claim.spotted && execution.teamsAt(claim.tick).ofUnit[claim.observer] == team
                    : claim.observer == question.observer);
    };
    const auto found = std::find_if(claims.rbegin(), claims.rend(), isIt);
    return found == claims.rend() ? nullptr : &*found;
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
        explanation.sections.insert(explanation.sections.begin(), {"As recorded", {}, {asRecorded}});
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
