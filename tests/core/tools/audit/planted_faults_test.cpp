#include "core/data/rules/rule_file.h"
#include "core/tools/audit/audit.h"
#include "core/tools/generate/generator.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

/// One generated battle. Each test lets a faulty "server" replay it and audits that server's claims.
const Match& cleanBattle()
{
    static const Match match = generate({5, ScenarioKind::Arena, 12, 150}, loadRules("armored-0.21"));
    return match;
}

Execution playedBy(const Match& match, const std::string& rules = "armored-0.21")
{
    return Execution(MatchContext(std::make_shared<Match>(match), std::make_shared<Rules>(loadRules(rules))));
}

Match withClaimsOf(const Execution& server, Match match = cleanBattle())
{
    match.claims.clear();
    std::map<std::pair<TeamIndex, UnitIndex>, bool> shown;
    for (const Event& event : server.timeline().events()) {
        const bool spotted = event.kind == EventKind::Spotted;
        if ((!spotted && event.kind != EventKind::Hidden)
            || std::exchange(shown[{event.team, event.unit}], spotted) == spotted)
            continue;
        Claim& claim = match.claims.emplace_back();
        claim.tick = event.tick;
        claim.means = ClaimKind::Team;
        claim.target = event.unit;
        claim.team = server.context().teamName(event.team);
        claim.spotted = spotted;
    }
    return match;
}

void expectNamedFirst(const Match& match, DiagnosisKind kind, const std::variant<std::string, double>& value)
{
    const Audit result = audit(playedBy(match));
    ASSERT_FALSE(result.diagnoses.empty()) << result.summary();
    EXPECT_EQ(result.diagnoses.front().kind, kind) << result.diagnoses.front().summary;
    EXPECT_EQ(result.diagnoses.front().value, value) << result.diagnoses.front().summary;
    EXPECT_GT(result.diagnoses.front().fixes, 0);
    EXPECT_EQ(result.diagnoses.front().breaks, 0);
}

TEST(PlantedFaults, ACleanMatchGivesNoFinding)
{
    const Audit result = audit(playedBy(cleanBattle()));
    EXPECT_GT(result.claims.size(), 15);
    EXPECT_EQ(result.count(ClaimStatus::Agrees), result.claims.size());
    EXPECT_EQ(result.agreement(), 1.0);
    EXPECT_TRUE(result.unclaimed.empty() && result.diagnoses.empty());
}

TEST(PlantedFaults, StaleRules)
{
    for (const std::string stale : {"armored-0.19", "armored-0.20"})
        expectNamedFirst(withClaimsOf(playedBy(cleanBattle(), stale)), DiagnosisKind::Rules, stale);
}

TEST(PlantedFaults, AClockThatIsOff)
{
    for (const Tick late : {3, 45}) {
        Match match = cleanBattle();
        for (Claim& claim : match.claims)
            claim.tick += late;
        expectNamedFirst(match, DiagnosisKind::Clock, late / 30.0);
    }
}

TEST(PlantedFaults, AWallThatTheServerLacks)
{
    Match match = cleanBattle();
    const Execution clean = playedBy(match);
    const Event& spot = *std::ranges::find(clean.timeline().events(), EventKind::Spotted, &Event::kind);
    const Vec3 from = match.tracks[spot.other].poseAt(spot.tick)->position;
    const Vec3 to = match.tracks[spot.unit].poseAt(spot.tick)->position;
    Solid& wall = match.map.solids.emplace_back();
    wall.id = "new-wall";
    wall.box = Box::turned(mix(from, to, 0.5), {120, 1, 60}, basisOf({bearingOf(to - from), 0, 0}));
    expectNamedFirst(match, DiagnosisKind::Occluder, "new-wall");
}

TEST(PlantedFaults, AWrongCamouflageFigure)
{
    Match server = cleanBattle();
    const UnitIndex unit = server.claims.front().target;
    server.units[unit].camo = 0.65;
    const Audit result = audit(playedBy(withClaimsOf(playedBy(server))));
    ASSERT_FALSE(result.diagnoses.empty()) << result.summary();
    EXPECT_EQ(result.diagnoses.front().kind, DiagnosisKind::Term);
    EXPECT_EQ(result.diagnoses.front().unit, unit);
}

} // namespace
} // namespace sightline
