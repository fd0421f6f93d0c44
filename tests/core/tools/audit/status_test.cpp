#include "core/data/import/source.h"
#include "core/tools/audit/audit.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

Scenario& claimsCheck(Scenario& scenario, double t, const Fields& more = R"("spotted":true)")
{
    return scenario.record(
        "claim", fmt::format(R"("t":{},"means":"check","observer":"observer","target":"target",{})", t, more));
}

Scenario& claimsTeam(Scenario& scenario, double t, bool spotted)
{
    return scenario.record(
        "claim", fmt::format(R"("t":{},"means":"team","team":"blue","target":"target","spotted":{})", t, spotted));
}

ClaimStatus statusOf(Scenario scenario, double t = 1)
{
    return audit(claimsCheck(scenario, t).run()).claims.at(0).status;
}

// 400 m against 0.37 reaches 270.5 m. At 200 m a check comes every 10 ticks.
TEST(Audit, GivesEachStatus)
{
    EXPECT_EQ(statusOf(Scenario{}), ClaimStatus::Agrees);
    EXPECT_EQ(statusOf(Scenario{}.oneRay().bush(190).fires({10}), 9.8), ClaimStatus::Timing);
    EXPECT_EQ(statusOf(Scenario{}.oneRay().bush(190).fires({10}), 9.5), ClaimStatus::Disagrees);
    EXPECT_EQ(statusOf(Scenario{}.targetAt(270.53)), ClaimStatus::Borderline);
    EXPECT_EQ(statusOf(Scenario{}.targetAt(270.6)), ClaimStatus::Disagrees);
    EXPECT_EQ(statusOf(Scenario{}.wall(100, R"("approximate":true)")), ClaimStatus::Unknown);
}

TEST(Audit, AMissingVerdictNamesWhatIsMissingAndIsNoAgreement)
{
    const Audit result = audit(claimsCheck(Scenario{}.observer(R"("viewRange":null)"), 1).run());
    EXPECT_THAT(result.claims.at(0).missing, ElementsAre("the view range of observer"));
    EXPECT_THAT(result.claims.at(0).summary, HasSubstr("the geometry agrees"));
    EXPECT_EQ(result.agreement(), std::nullopt);
    EXPECT_FALSE(result.hasDispute());
}

TEST(Audit, ListsWhatTheServerLacksOnlyIfItClaimsAllAndFoldsTheKnockOn)
{
    Scenario scenario = Scenario{}.oneRay().bush(190).fires({2});
    EXPECT_THAT(audit(scenario.run()).unclaimed, IsEmpty());
    const Audit result = audit(scenario.match(R"("allClaims":true)").run());
    ASSERT_EQ(result.unclaimed.size(), 2);
    EXPECT_EQ(result.unclaimed[1].followsFrom, 60);
    ASSERT_EQ(remarksOf(result).size(), 1);
    EXPECT_EQ(remarksOf(result)[0].knockOns, 1);
    // The shot's 5 s, then 5 s of linger and 1 s of fade.
    EXPECT_EQ(audit(claimsTeam(claimsTeam(scenario, 2, true), 13, false).run()).agreement(), 1.0);
}

TEST(Audit, TheRateIsOverTransitionsNotChecks)
{
    Scenario scenario = Scenario{}.oneRay().bush(190).match(R"("allChecks":true)");
    for (int second = 0; second < 20; ++second)
        claimsCheck(scenario, second, second == 19 ? R"("spotted":true)" : R"("spotted":false)");
    const Audit result = audit(scenario.run());
    EXPECT_EQ(result.count(ClaimStatus::Agrees), 19);
    EXPECT_EQ(result.agreement(), 0.0);
}

TEST(Audit, NamesTheFirstRecordedTermThatDiffers)
{
    const Audit result = audit(claimsCheck(Scenario{}.targetAt(300), 1,
        R"("spotted":true,"terms":{"spottingDistance":365,"camouflage":{"total":0.1,"terms":{"base":0.1}}})")
            .run());
    EXPECT_EQ(std::get<std::string>(result.diagnoses.at(0).value), "base");
    EXPECT_EQ(result.diagnoses.at(0).fixes, 1);
}

TEST(Audit, ADifferenceInTimingNeedsNoCause)
{
    Scenario scenario = Scenario{}.oneRay().bush(190).fires({10});
    const Audit result = audit(claimsCheck(scenario, 9.8).run());
    ASSERT_EQ(result.claims.at(0).status, ClaimStatus::Timing);
    EXPECT_EQ(result.conclusion, Conclusion::NoDispute);
    EXPECT_THAT(result.causeLines(), testing::Each(Not(HasSubstr("No cause"))));
}

// The game sees 15 m, and our rules have that in centimetres. The target is at 12 m twice, and at 25 m seven times.
TEST(Audit, OffersNoTinyEarthAndNothingThatBlindsEveryone)
{
    Scenario scenario
        = Scenario{}
              .oneRay()
              .match(R"("allClaims":true)")
              .targetAt(25)
              .ruleFile("[sight]\nmodel = \"senses\"\n[spotting]\nlinger = 0\nfade = 0\n[vars.unit]\nlit = false\n"
                        "[sense.eyes]\nwhen = \"target.lit and distance <= 1500\"\nrays = true\n");
    for (int turn = 0; turn < 9; ++turn) {
        const double t = 1 + 3 * turn;
        const double y = turn % 4 == 3 ? 12 : 25;
        scenario.pose(t, "target", {0, y, 0})
            .record("set", fmt::format(R"("t":{},"id":"target","vars":{{"lit":true}})", t))
            .pose(t + 1, "target", {0, y, 0})
            .record("set", fmt::format(R"("t":{},"id":"target","vars":{{"lit":false}})", t + 1));
        if (y < 15)
            claimsTeam(claimsTeam(scenario, t, true), t + 1, false);
    }
    const Audit result = audit(scenario.run());
    ASSERT_EQ(result.unclaimed.size(), 14);
    EXPECT_THAT(
        result.causeLines(), testing::Each(Not(testing::AnyOf(HasSubstr("earth_radius"), HasSubstr("ran the rules")))));
}

TEST(Audit, NoRealSpotDisagreesForWantOfMapOrFigures)
{
    SKIP_WITHOUT_REAL_FILES();
    for (const auto& [file, map] :
        {std::pair("desert-1.8", "28_desert"), {"korea-0.9.19", "73_asia_korea"}, {"highway-1.16", ""}}) {
        for (const bool typical : {false, true}) {
            Source source;
            source.file = realFile(fmt::format("wot/{}.wotreplay", file));
            if (*map != '\0')
                source.maps = {realFile(fmt::format("wot/{}.map.jsonl", map))};
            source.stats.assign(typical ? 1 : 0, "typical");
            const auto [match, rules] = load(source);
            const Audit result = audit(Execution(MatchContext(match, rules)));
            ASSERT_FALSE(result.claims.empty()) << file;
            EXPECT_FALSE(result.hasDispute()) << file;
            if (!typical && std::string_view(file) == "desert-1.8") {
                EXPECT_THAT(result.claims[0].summary, HasSubstr("the geometry agrees"));
            }
        }
    }
}

} // namespace
} // namespace sightline
