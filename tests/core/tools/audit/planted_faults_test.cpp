#include "core/data/rules/diff.h"
#include "core/data/rules/rule_file.h"
#include "core/tools/audit/fit.h"
#include "core/tools/audit/folder_audit.h"
#include "core/tools/generate/generator.h"
#include "tests/support/planted_fault.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

/// Each test lets a faulty "server" replay a generated battle, and audits that server's claims.
class PlantedFaults : public testing::Test {
protected:
    Match battle(std::uint64_t seed = 5) const { return generate({seed, ScenarioKind::Arena, 12, 150}, rules); }
    Audit auditOf(const Match& match) const { return audit(playedBy(match, rules)); }

    /// Replays of one server, in the scratch folder.
    std::vector<Source> replaysOf(const Rules& servers, int count, ClaimSet set) const
    {
        std::vector<Source> sources(count);
        for (std::uint64_t seed = 1; Source & source : sources) {
            const Match match = battle(seed);
            save(withClaimsOf(playedBy(match, servers), match, set),
                source.file = scratch / fmt::format("{}.slr", seed++));
        }
        return sources;
    }

    const Rules rules = loadRules("armored-0.21");
    const Scratch scratch;
};

TEST_F(PlantedFaults, ACleanMatchGivesNoFinding)
{
    const Audit result = auditOf(battle());
    EXPECT_GT(result.claims.size(), 15);
    EXPECT_EQ(result.count(ClaimStatus::Agrees), result.claims.size());
    EXPECT_EQ(result.agreement(), 1.0);
    EXPECT_TRUE(result.unclaimed.empty() && result.diagnoses.empty());
    EXPECT_THAT(result.causeLines(), IsEmpty());
}

TEST_F(PlantedFaults, EachKindIsNamedFirst)
{
    const Match match = battle();
    for (const DiagnosisKind kind : allOf<DiagnosisKind>()) {
        if (kind == DiagnosisKind::Term)
            continue;
        const PlantedFault fault = plantFault(match, kind, 1).value();
        const Audit result = auditOf(withClaimsOf(
            playedBy(fault.servers, fault.serversRules), fault.recorded, ClaimSet::EveryCheck, fault.late));
        ASSERT_FALSE(result.diagnoses.empty()) << nameOf(kind);
        EXPECT_TRUE(fault.isNamedBy(result.diagnoses.front()))
            << nameOf(kind) << ": " << result.diagnoses.front().summary;
    }
}

TEST_F(PlantedFaults, StaleRulesAndALateClockShowInTeamClaimsAlone)
{
    const Match match = battle();
    const Audit stale = auditOf(withClaimsOf(playedBy(match, loadRules("armored-0.20")), match));
    EXPECT_THAT(stale.causeLines(),
        ElementsAre(testing::StartsWith("Likeliest cause: The server ran the rules armored-0.20.")));
    EXPECT_EQ(std::get<double>(
                  auditOf(withClaimsOf(playedBy(match, rules), match, ClaimSet::Teams, 45)).diagnoses.at(0).value),
        1.5);
}

TEST(Diagnosis, OneSpotIsAHintAndNeverAnotherSightModel)
{
    const Audit result = audit(
        Scenario{}.wall(100).record("claim", R"("t":5,"observer":"observer","target":"target","spotted":true)").run());
    EXPECT_EQ(result.conclusion, Conclusion::Hint);
    EXPECT_EQ(result.diagnoses.at(0).valueText(), "wall");
    EXPECT_EQ(std::ranges::count(result.diagnoses, DiagnosisKind::Rules, &Diagnosis::kind), 0);
    EXPECT_THAT(result.causeLines(), testing::Each(Not(HasSubstr("ikeliest"))));
}

TEST(Diagnosis, CausesThatFitAlikeAreNotToldApart)
{
    // One observer and one target: more view range does all that less camouflage would.
    Scenario scenario = Scenario{}.targetAt(300);
    for (const int second : {2, 4, 6})
        scenario.record(
            "claim", fmt::format(R"("t":{},"observer":"observer","target":"target","spotted":true)", second));
    EXPECT_EQ(audit(scenario.run()).conclusion, Conclusion::CannotTell);
}

TEST(NumberSearch, FindsTheStretchAndSaysWhichEndIsOpen)
{
    const SearchSpace space{50, 0, 1000, 50, 1};
    const FoundNumber inside = searchNumber(
        space, 50, 10, [](double value) { return std::clamp(value - 131, 0.0, 9.0) + std::max(0.0, 117 - value); });
    EXPECT_EQ(inside.rangeWords(), "117 to 131");
    EXPECT_EQ(inside.value, 120);
    EXPECT_EQ(
        searchNumber(space, 50, 10, [](double value) { return value < 412 ? 1 : 0; }).rangeWords(), "at least 412");
    EXPECT_EQ(searchNumber(space, 50, 10, [](double) { return 3; }).rangeWords(), "any value");
}

TEST_F(PlantedFaults, ThreeValuesInTenMatchesEachFallInsideTheirRange)
{
    const std::vector<std::string> keys{"foliage.bush", "spotting.linger", "movement.penalty"};
    const std::array planted{0.22, 3.5, 0.14};
    Rules servers = rules;
    for (std::size_t index = 0; index < planted.size(); ++index)
        servers = withValue(servers, keys[index], fmt::to_string(planted[index]));
    const Fitting fitting = fitToClaims(replaysOf(servers, 10, ClaimSet::Teams), keys, {});
    for (std::size_t index = 0; index < planted.size(); ++index) {
        EXPECT_THAT(planted[index],
            AllOf(testing::Ge(fitting.values[index].low.value()), testing::Le(fitting.values[index].high.value())))
            << keys[index];
        EXPECT_LT(*fitting.values[index].high - *fitting.values[index].low, planted[index] / 5);
    }
    EXPECT_LT(fitting.before.share(), 0.7);
    EXPECT_EQ(fitting.after.share(), 1.0);
    EXPECT_GT(fitting.heldOutAfter.share(), 0.95);
    saveFitting(fitting, scratch / "fitted.toml");
    EXPECT_EQ(loadRules((scratch / "fitted.toml").string()).spotting.linger, 3.5);
    EXPECT_THAT(contentOf(scratch / "fitted.toml"), HasSubstr("# fitted; the claims allow"));
}

TEST_F(PlantedFaults, FiguresGetTheRangeThatTheClaimsAllow)
{
    // With 0.37 camouflage, 50 + (V − 50) × 0.63 reaches 200 m from V = 288.1, and 250 m from V = 367.5.
    Source source;
    source.file = scratch.write("m.jsonl",
        Scenario{}
            .observer(R"("viewRange":null,"camo":null,"vehicleType":"T-54")")
            .pose(4, "target", {0, 200, 0})
            .pose(4.1, "target", {0, 250, 0})
            .record("claim", R"("t":2,"observer":"observer","target":"target","spotted":true)")
            .record("claim", R"("t":9,"observer":"observer","target":"target","spotted":false)")
            .log());
    const Fitting fitting = fitToClaims({source}, {}, {});
    EXPECT_EQ(fitting.values.at(0).label(), "viewRange of T-54");
    EXPECT_EQ(fitting.values[0].rangeWords(), "289 to 367");
    EXPECT_FALSE(fitting.values.at(1).isBounded());
    saveFitting(fitting, scratch / "s.csv");
    source.stats = {(scratch / "s.csv").string()};
    const Unit unit = load(source).match->units[0];
    EXPECT_EQ(unit.viewRange, fitting.values[0].value);
    EXPECT_EQ(unit.camo, std::nullopt);
}

TEST_F(PlantedFaults, AFolderGetsOneCauseAndGoesOnPastABadFile)
{
    std::vector<Path> files{scratch.write("0.slr", "no replay")};
    for (const Source& source : replaysOf(withValue(rules, "foliage.bush", "0.15"), 3, ClaimSet::EveryCheck))
        files.push_back(source.file);
    const FolderAudit result = auditFiles(files, {}, {});
    EXPECT_THAT(result.files[0].problem, HasSubstr("0.slr"));
    EXPECT_LT(result.agreement.share(), 1.0);
    EXPECT_EQ(result.conclusion, Conclusion::Likeliest);
    EXPECT_EQ(result.diagnoses.at(0).key, "foliage.bush");
    EXPECT_NEAR(std::get<double>(result.diagnoses[0].value), 0.15, 0.011);
}

} // namespace
} // namespace sightline
