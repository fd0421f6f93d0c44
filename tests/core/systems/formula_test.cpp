#include "core/data/rules/diff.h"
#include "core/data/rules/listing.h"
#include "core/data/rules/rule_file.h"
#include "core/foundation/math/powers.h"
#include "tests/support/random_match.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

std::string fileWithTerm(const std::string& formula)
{
    return "extends = \"stealth\"\n[vars.unit]\nstance = \"stand\"\nfog = 0\nmute = false\n[vars.world]\nnight = "
           "false\n"
           "[sense.s]\n[sense.s.terms]\nx = \""
        + formula + "\"\n";
}

Json formulaValue(const std::string& formula, Scenario scenario = {}, double t = 0)
{
    return scenario.ruleFile(fileWithTerm(formula)).jsonAt(t)["senses"][0]["terms"]["x"];
}

TEST(Formulas, FollowTheUsualPrecedenceAndFunctions)
{
    for (const auto& [formula, value] : std::vector<std::pair<std::string, Json>>{{"2 + 3 * 4 - 6 / 2", 11},
             {"8 - 2 - 1", 5}, {"-2 * -(1 + 2)", 6}, {"not 1 > 2 and false or true", true},
             {"not (true or false)", false}, {"'a' != 'b'", true}, {"if(1 >= 1, 'x', 'y')", "x"},
             {"min(3, 1, 2) + max(3, 5) + abs(-2)", 8}, {"clamp(7, 0, 5) + sqrt(16) + pow(2, 10)", 1033},
             {"curve(15, 10, 1, 20, 0)", 0.5}, {"curve(0, 10, 1, 20, 0) + curve(99, 10, 1, 20, 3)", 4}, {"exp(0)", 1},
             {"0 / 0", nullptr}, {"sqrt(-1) > 0", nullptr}})
        EXPECT_EQ(formulaValue(formula), value) << formula;
}

TEST(Formulas, ReadThePairsGeometry)
{
    // A 3-4-5 triangle on the ground, and 120 m up: 130 m in all.
    Scenario scene;
    scene.observer(R"("spotters":[[0,0,0]])").target(R"("class":"aircraft","checkPoints":[[0,0,0]],"tags":["Drone"])");
    scene.targetAt(0, R"("pos":[30,40,120])").pose(0, "observer", {}, R"("yaw":90,"turret":0,"look":[36.870,0])");
    for (const auto& [formula, value] :
        std::vector<std::pair<std::string, double>>{{"distance", 130}, {"ground_distance", 50}, {"height", 120},
            {"off_body", 53.130}, {"off_look", 67.380}, {"observer.view_range", 400}, {"target.camo", 0.37}})
        EXPECT_NEAR(formulaValue(formula, scene).get<double>(), value, 0.001) << formula;
    EXPECT_EQ(
        formulaValue("has(target, 'drone') and target.class == 'aircraft' and observer.team == 'blue'", scene), true);
    EXPECT_EQ(formulaValue("target.since_fired + time", Scenario{}.fires({1}), 3), 5);
}

TEST(Formulas, AnUnknownValueSpreadsUnlessLogicSettlesIt)
{
    const Scenario unknown = Scenario{}.target(R"("vars":{"fog":null,"mute":null})");
    EXPECT_EQ(formulaValue("target.fog * 0", unknown), nullptr);
    EXPECT_EQ(formulaValue("target.mute or false", unknown), nullptr);
    EXPECT_EQ(formulaValue("target.mute or true", unknown), true);
    EXPECT_EQ(formulaValue("target.mute and false", unknown), false);
    EXPECT_EQ(formulaValue("if(true, 1, target.fog)", unknown), 1);
    EXPECT_EQ(formulaValue("max(1, target.fog)", unknown), nullptr);
}

TEST(Formulas, AMistakeIsRefusedWithItsPlaceAndTheNearestName)
{
    const auto refusal
        = [](const std::string& formula) { return refusalOf([&] { parseRules(fileWithTerm(formula), "r.toml"); }); };
    // The formula is on line 10, and begins at column 6.
    EXPECT_THAT(refusal("1 + distnce"), AllOf(HasSubstr("r.toml:10:10"), HasSubstr("\"distance\"")));
    EXPECT_THAT(refusal("target.stanse == 'prone'"), AllOf(HasSubstr("r.toml:10:"), HasSubstr("stance")));
    for (const char* wrong : {"target.stance + 1", "1 and true", "if(true, 1, 'a')", "x + 1", "(1", "1 2", "min()",
             "open_rays", "curve(1, 2)"})
        EXPECT_THAT(refusal(wrong), HasSubstr("r.toml:10:")) << wrong;
    EXPECT_THAT(refusal(std::string(40, '(') + "1" + std::string(40, ')')), HasSubstr("32"));
    EXPECT_THAT(refusal("1" + std::string(2000, ' ') + "+ 1"), HasSubstr("2000"));
    EXPECT_THAT(refusalOf([] { parseRules("[vars.unit]\nspeed = 1", "r.toml"); }), HasSubstr("built-in"));
    EXPECT_THAT(refusalOf([] { parseRules("[sense.s]\nrays = true\nwhen = \"cover < 1\"", "r.toml"); }),
        HasSubstr("r.toml:3:9"));
}

TEST(Formulas, AnyRunOfTokensIsRefusedOrEvaluated)
{
    constexpr std::array kTokens{"1", "0", "distance", "target.fog", "true", "'a'", "+", "-", "*", "/", "<",
        "==", "and", "not", "(", ")", ",", "if(", "pow(", "exp(", ".", "'"};
    Dice dice(5);
    int accepted = 0;
    for (int trial = 0; trial < 150; ++trial) {
        std::string formula;
        for (int count = 0; count <= trial % 3; ++count)
            formula += std::string(kTokens[static_cast<std::size_t>(dice.between(0, kTokens.size()))]) + " ";
        try {
            formulaValue(formula);
            ++accepted;
        } catch (const InputError& error) {
            EXPECT_THAT(error.what(), HasSubstr("rules.toml:10:")) << formula;
        }
    }
    EXPECT_GT(accepted, 5);
}

TEST(Formulas, PowersAgreeWithTheSystemsLibrary)
{
    Dice dice(8);
    for (int trial = 0; trial < 2000; ++trial) {
        const double base = dice.between(0.001, 900);
        const double power = dice.between(-9, 9);
        ASSERT_NEAR(raised(base, power) / std::pow(base, power), 1, 1e-13);
        ASSERT_NEAR(exponential(power * 30) / std::exp(power * 30), 1, 1e-13);
    }
}

TEST(Formulas, RulesReadBackAsTheyArePrinted)
{
    for (const char* preset : {"shooter", "milsim", "stealth", "wot"}) {
        const Rules rules = loadRules(preset);
        EXPECT_THAT(changesBetween(rules, parseRules(printRules(rules), "printed")), IsEmpty()) << preset;
        EXPECT_THAT(changesBetween(rules, parseRules(startingFile(preset), "new")), IsEmpty()) << preset;
    }
    EXPECT_EQ(withValue(loadRules("shooter"), "sense.eyes.interval", "0.5").program().senses[0].interval, 0.5);
    EXPECT_THAT(refusalOf([] { withValue(loadRules("shooter"), "sense.eye.interval", "0.5"); }), HasSubstr("\"eyes\""));
}

} // namespace
} // namespace sightline
