#include "core/data/rules/listing.h"
#include "core/data/rules/rule_file.h"
#include "core/data/rules/values.h"
#include "tests/support/files.h"

namespace sightline {
namespace {

std::string ruleError(const std::string& text)
{
    return refusalOf([&] { parseRules(text, "mine.toml"); });
}

TEST(Formula, FollowsTheUsualOrderOfOperations)
{
    EXPECT_EQ(Formula("2 + 3 * 4 - 6 / 2 - 1")(0, 0), 10);
    EXPECT_EQ(Formula("-(1 − camo) × view_range ÷ 2")(400, 0.5), -100);
    EXPECT_EQ(Formula("max(50, MIN(view_range, 300))")(400, 0), 300);
}

TEST(Formula, SaysWhatIsWrong)
{
    EXPECT_THAT(refusalOf([] { Formula("view_range * 0,5"); }), HasSubstr("write decimals with a point"));
    EXPECT_THAT(refusalOf([] { Formula("viewrange"); }), HasSubstr("did you mean \"view_range\"?"));
    EXPECT_THAT(refusalOf([] { Formula("(1 - camo"); }), HasSubstr("expected \")\" at the end"));
    EXPECT_THAT(refusalOf([] { Formula(std::string(5000, '(')); }), HasSubstr("nested"));
}

TEST(RuleFile, ErrorsNameTheLineAndTheFix)
{
    EXPECT_EQ(ruleError("[foliage]\nbsuh = 0.3"),
        "mine.toml:2: there is no rule \"foliage.bsuh\"; did you mean \"foliage.bush\"?");
    EXPECT_THAT(
        ruleError("\n[foliage]\nbush = 30"), AllOf(HasSubstr("mine.toml:3: "), HasSubstr("for 30 % write 0.30")));
    EXPECT_THAT(ruleError("linger = 3"), HasSubstr("did you mean \"spotting.linger\"?"));
    EXPECT_THAT(ruleError("foliage.past_limit = 'ignor'"), HasSubstr("did you mean \"ignore\"?"));
    EXPECT_THAT(ruleError("foliage.bush = 0,3"), HasSubstr("write decimals with a point"));
    EXPECT_THAT(ruleError("foliage.bush = nan"), HasSubstr("must be a number"));
    EXPECT_THAT(ruleError("extends = 'armoured-0.21'"),
        AllOf(HasSubstr("mine.toml:1: "), HasSubstr("did you mean \"armored-0.21\"?")));
    EXPECT_THAT(ruleError("spotting.intervals = [[500, 1], [50, 1]]"), HasSubstr("from near to far"));
    EXPECT_THAT(ruleError("spotting.distance = 'view_range * (1 + camo)'"), HasSubstr("must not grow with camouflage"));
    EXPECT_THAT(ruleError("spotting.distance = 'view_range * max(1 - camo, camo)'"),
        HasSubstr("must not grow with camouflage"));
}

TEST(RuleFile, ExtendsAnotherFileBesideItAndAddsEquipment)
{
    const Scratch scratch;
    scratch.write("base.toml", "extends = \"wot\"\n[equipment.net]\ncamouflage = 0.1\nwhen = \"still\"\n");
    const Rules rules = loadRules(scratch
            .write("mine.toml",
                "\xEF\xBB\xBF"
                "extends = \"base.toml\"\r\n[Foliage]\r\nCap = 0.6\r\n")
            .string());
    EXPECT_EQ(rules.name, "mine");
    EXPECT_EQ(rules.foliage.cap, 0.6);
    EXPECT_EQ(rules.spotting.maxDistance, 445);
    EXPECT_EQ(rules.equipment.at("net").when, When::Still);
    EXPECT_EQ(rules.standing.at("foliage.cap"), Standing::Custom);
    EXPECT_EQ(rules.standing.at("spotting.linger"), Standing::Assumed);
    EXPECT_EQ(rules.standing.at("spotting.max_distance"), Standing::Published);
}

TEST(RuleFile, RefusesACircleOfFiles)
{
    const Scratch scratch;
    EXPECT_THAT(refusalOf([&] { loadRules(scratch.write("a.toml", "extends = 'a.toml'").string()); }),
        HasSubstr("in a circle"));
}

TEST(Presets, TheRootGivesEveryKeyAndAllMarkEveryValue)
{
    Rules root = loadRules(std::string(kDefaultRules));
    for (const RuleKey& key : keysOf(root))
        EXPECT_TRUE(key.name.starts_with("equipment.") || root.standing.contains(key.name)) << key.name;
    EXPECT_THAT(presetNames(),
        ElementsAre("armored-0.19", "armored-0.20", "armored-0.21", "armored-gunsight-cone", "fcs-next", "milsim",
            "rts-circle", "rts-grid", "rts-terrace", "shooter", "spring", "stealth", "warzone", "wot"));
    for (const std::string& name : presetNames()) {
        for (const ListedRule& rule : listRules(loadRules(name)))
            EXPECT_NE(rule.standing, Standing::Custom) << name << " " << rule.key;
    }
}

TEST(Presets, PrintedRulesReadBackTheSame)
{
    for (const std::string& name : presetNames()) {
        Rules rules = loadRules(name);
        applySetting(rules, "spotting.distance = view_range / (1 + camo)");
        applySetting(rules, "equipment.net.camouflage=0.123456789012");
        const Rules again = parseRules(printRules(rules), "printed");
        EXPECT_EQ(printRules(again), printRules(rules));
        EXPECT_EQ(again.equipment.at("net").camouflage, 0.123456789012);
    }
}

} // namespace
} // namespace sightline
