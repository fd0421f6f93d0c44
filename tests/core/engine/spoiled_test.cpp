#include "core/tools/explain/what_if.h"
#include "core/tools/generate/generator.h"
#include "core/tools/validate/validate.h"
#include "tests/support/files.h"
#include "tests/support/scenario.h"

#include <sstream>

namespace sightline {
namespace {

using Spoil = std::function<void(nlohmann::json& record, const std::string& victim)>;

struct Spoiling {
    const char* name;
    bool ofOneUnit;
    Spoil apply;
};

void renameField(nlohmann::json& record, const char* from, const char* to)
{
    if (record.contains(from)) {
        record[to] = record[from];
        record.erase(from);
    }
}

bool isOf(const nlohmann::json& record, const char* type, const std::string& id)
{
    return record["type"] == type && record.value("id", "") == id;
}

std::vector<Spoiling> spoilings()
{
    const auto retyping = [](const char* from, const char* to) -> Spoil {
        return [=](nlohmann::json& record, const std::string& victim) {
            record["type"] = isOf(record, from, victim) ? to : record["type"];
        };
    };
    const auto inPoses = [](const auto& change) -> Spoil {
        return [=](nlohmann::json& record, const std::string& victim) {
            if (isOf(record, "pose", victim))
                change(record);
        };
    };
    return {{"shot", true, retyping("fire", "shot")}, {"killed", true, retyping("destroyed", "killed")},
        {"yaww", true, inPoses([](nlohmann::json& pose) { renameField(pose, "yaw", "yaww"); })},
        {"no turret", true, inPoses([](nlohmann::json& pose) { pose.erase("turret"); })},
        {"sunk", true, inPoses([](nlohmann::json& pose) { pose["pos"][2] = pose["pos"][2].get<double>() - 30; })},
        {"unlisted", true,
            [](nlohmann::json& record, const std::string& victim) {
                if (isOf(record, "unit", victim))
                    record["equipment"] = {"camo_net", "periscope"};
            }},
        {"bushes", false,
            [](nlohmann::json& record, const std::string&) {
                if (record["type"] == "foliage" && record["id"].get<std::string>().ends_with("7"))
                    record = {{"type", "bush"}, {"center", record["center"]}, {"size", {30, 30, 30}}};
            }},
        {"wrong map", false,
            [](nlohmann::json& record, const std::string&) {
                if (record["type"] == "terrain")
                    record["origin"][0] = record["origin"][0].get<double>() + 5000;
            }},
        {"one player", true, [](nlohmann::json& record, const std::string& victim) {
             if (record["type"] == "match")
                 record["allPoses"] = false;
             if (isOf(record, "pose", victim) && static_cast<int>(record["t"].get<double>()) % 20 >= 10)
                 record = {{"type", "absent"}, {"t", record["t"]}, {"id", victim}};
         }}};
}

/// Without gunners, whose inputs would give back the turrets and the shots; and with a pose for each unit on each tick.
Match cleanMatch(ScenarioKind scenario, std::uint64_t seed)
{
    GenerateOptions options;
    options.seed = seed;
    options.scenario = scenario;
    options.units = 8;
    options.duration = scenario == ScenarioKind::NightRaid ? 40 : 90;
    Match match = generate(options, rulesOf({}));
    std::erase_if(match.inputEvents, [](const InputEvent& event) { return event.as<GunnerInput>() != nullptr; });
    match.claims.clear();
    match.map.guides.clear();
    for (Track& track : match.tracks) {
        Track dense;
        for (Tick tick = 0; tick <= match.end; tick += 3)
            dense.samples.push_back(PoseSample::of(tick, *track.poseAt(tick)));
        track = dense;
    }
    return match;
}

Execution played(const std::string& log)
{
    const auto match = std::make_shared<Match>(matchFromLog(log));
    return Execution(inspected({match, std::make_shared<Rules>(rulesOf({}, match->info))}));
}

std::string spoiled(const std::string& log, const Spoil& spoil, const std::string& victim)
{
    std::istringstream lines(log);
    std::string result;
    for (std::string line; std::getline(lines, line);) {
        auto record = nlohmann::json::parse(line);
        spoil(record, victim);
        result += record.dump() + "\n";
    }
    return result;
}

/// Whether the spoiled match's latest spot is by a check that would have passed in the clean one too, had it been due.
bool caughtAMissedChance(const Execution& clean, const Execution& dirty, UnitIndex target, Tick tick)
{
    const auto events = between(dirty.timeline().events(), 0, tick);
    const auto spot = std::find_if(events.rbegin(), events.rend(),
        [&](const Event& event) { return event.kind == EventKind::Spotted && event.unit == target; });
    return dirty.timeline().isShownAt(target, tick)
        && std::ranges::any_of(missedChances(clean, spot->other, target),
            [&](const TickRange& range) { return range.first <= spot->tick && spot->tick <= range.last; });
}

/// Returns how many verdicts became unknown.
std::size_t expectNoOpposite(const Execution& clean, const Execution& dirty, UnitIndex victim, bool ofOneUnit)
{
    std::size_t unknown = 0;
    for (Tick tick = 0; tick <= clean.match().end; tick += 15) {
        const Snapshot truth = clean.snapshotAt(tick);
        const Snapshot guess = dirty.snapshotAt(tick);
        for (UnitIndex target = 0; target < clean.context().unitCount(); ++target) {
            for (UnitIndex observer = 0; observer < clean.context().unitCount(); ++observer) {
                const auto canAsk = [&](const TickState& now) {
                    return now.unitStates[observer].canCheck() && now.unitStates[target].canBeChecked();
                };
                if (truth.teams->allied(observer, target) || !canAsk(truth) || !canAsk(guess))
                    continue;
                const int was = rankOf(clean.verdictOn(Pairing::of(clean.context(), truth, observer, target)));
                const int is = rankOf(dirty.verdictOn(Pairing::of(dirty.context(), guess, observer, target)));
                const bool mayBeUnknown
                    = !ofOneUnit || observer == victim || target == victim || hasMeters(clean.context());
                EXPECT_TRUE(is == was || (is == rankOf(Outcome::Unknown) && mayBeUnknown))
                    << observer << " of " << target << " at " << tick << ": " << was << " became " << is;
                unknown += is != was ? 1 : 0;
            }
            for (TeamIndex team = 0; team < clean.context().teamCount(); ++team) {

                const Visibility is = dirty.timeline().visibilityAt(team, target, tick);
                const auto agreesAt = [&](Tick shift) {
                    return isShown(is) == isShown(clean.timeline().visibilityAt(team, target, tick + shift));
                };
                // A unit that returns is checked at once, and so from then on at other ticks than it really was.
                const Tick interval = dirty.match().isOneSided() ? 24 : 0;
                EXPECT_TRUE(is == Visibility::Unknown || agreesAt(0) || agreesAt(interval) || agreesAt(-interval)
                    || (interval > 0 && caughtAMissedChance(clean, dirty, target, tick)))
                    << team << " of " << target << " at " << tick;
                unknown += is == Visibility::Unknown ? 1 : 0;
            }
        }
    }
    return unknown;
}

class SpoiledMatch : public testing::TestWithParam<ScenarioKind> { };

TEST_P(SpoiledMatch, GivesTheCleanVerdictOrUnknownAndNeverTheOpposite)
{
    const std::string log = logOf(cleanMatch(GetParam(), 17));
    const Execution clean = played(log);
    EXPECT_THAT(messagesOf(clean.context().doubts().all()), IsEmpty());
    ASSERT_TRUE(std::ranges::all_of(clean.timeline().events(), &Event::isKnown));
    const auto first = std::ranges::find(clean.timeline().events(), EventKind::Spotted, &Event::kind);
    ASSERT_NE(first, clean.timeline().events().end());

    std::size_t telling = 0;
    for (const auto& [name, ofOneUnit, apply] : spoilings()) {
        SCOPED_TRACE(name);
        const UnitIndex victim = first->unit;
        telling
            += expectNoOpposite(clean, played(spoiled(log, apply, clean.match().units[victim].id)), victim, ofOneUnit)
                > 0
            ? 1
            : 0;
    }
    EXPECT_GE(telling, 4) << "too few of the spoilings matter in this match for the test to say much";
}

INSTANTIATE_TEST_SUITE_P(Generated, SpoiledMatch,
    testing::Values(ScenarioKind::Forest, ScenarioKind::Town, ScenarioKind::Rts, ScenarioKind::NightRaid));

} // namespace

} // namespace sightline
