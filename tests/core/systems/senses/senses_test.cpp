#include "core/data/rules/rule_file.h"
#include "core/systems/senses/sensing.h"
#include "tests/support/random_match.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

/// With no built-in model, and no indicator among the events.
Scenario sensing(const std::string& tables)
{
    return Scenario{}.ruleFile("extends = \"stealth\"\n[indicator]\ndelay = 60\n" + tables).oneRay();
}

TEST(Senses, HoldTheirVerdictBetweenChecksAndLingerForTheirOwnTime)
{
    // Checks fall on even seconds; it passes at 4 s and 6 s.
    EXPECT_THAT(sensing("[sense.s]\nwhen = \"time > 3 and time < 7\"\ninterval = 2\nlinger = 3").story(),
        ElementsAre("spotted@120", "lingering@240", "fading@330", "hidden@360"));
    EXPECT_THAT(sensing("[sense.s]\nwhen = \"time >= 1 and time < 2\"\ngives = \"contact\"").story(),
        ElementsAre("contact@30", "hidden@60"));
    EXPECT_THAT(sensing("[sense.radar]\ngives = \"contact\"\n[sense.s]\nwhen = \"time < 1\"").story(),
        ElementsAre("spotted@0", "lingering@30", "fading@180", "contact@210"));
    EXPECT_THAT(sensing("").targetAt(10).story(), IsEmpty());
}

TEST(Senses, AddToTheModel)
{
    const Scenario scene = Scenario{}.ruleFile("[sense.sixth]\nwhen = \"time >= 2\"").wall(100);
    EXPECT_EQ(scene.explainAt(1).reason, "blocked");
    EXPECT_EQ(scene.explainAt(2).reason, "seen");
    EXPECT_THAT(scene.explainAt(2).summary, HasSubstr("through sixth"));
    EXPECT_EQ(scene.story().front(), "spotted@60");
}

TEST(Senses, HearEachSoundOnTheNextCheck)
{
    Scenario scene = sensing("[sense.ear]\nwhen = \"distance <= target.loudness\"\ninterval = 1\ngives = \"contact\"");
    scene.record("sound", R"("t":2.2,"id":"target","loudness":250)")
        .record("sound", R"("t":2.5,"id":"target","loudness":10)");
    scene.record("sound", R"("t":6,"id":"target","loudness":199)");
    EXPECT_THAT(scene.story(), ElementsAre("contact@90", "hidden@120"));
}

TEST(Senses, MeasureWhatTheyPassThrough)
{
    Scenario scene = sensing("[sense.s]\nrays = true\nignores = [\"smoke\", \"net\"]\n[sense.s.terms]\n"
                             "a = \"smoke_depth\"\nb = \"foliage_depth\"\nc = \"cover\"");
    scene.wall(50, R"("tags":["net"])").bush(100, 4, R"("tags":["net"])").bush(120, 3);
    for (const char* y : {"150", "160"})
        scene.record("smoke", fmt::format(R"("t":0,"center":[0,{},2],"radius":10,"duration":9)", y));
    const Json terms = scene.jsonAt(1)["senses"][0]["terms"];
    EXPECT_NEAR(terms["a"].get<double>(), 30, 1e-6);
    EXPECT_NEAR(terms["b"].get<double>(), 14, 1e-6);
    EXPECT_NEAR(terms["c"].get<double>(), 0.3, 1e-9);
}

TEST(Senses, NewSmokeCutsOnlyThoseThatItBlocks)
{
    const auto storyWith = [](const std::string& keys) {
        return sensing("[sense.s]\nrays = true\ninterval = 10\n" + keys)
            .record("smoke", R"("t":1,"center":[0,99,2],"radius":9,"duration":5)")
            .story();
    };
    EXPECT_THAT(storyWith(""), ElementsAre("spotted@0", "hidden@30", "spotted@300"));
    EXPECT_THAT(storyWith("ignores = [\"smoke\"]"), ElementsAre("spotted@0"));
}

TEST(Senses, AnUncertainRayOrAMisspeltTagLeavesThemUnknown)
{
    const std::string eyes = "[sense.s]\nrays = true\nignores = [\"glass\"]";
    EXPECT_EQ(sensing(eyes).wall(50, R"("approximate":true)").explainAt().spotted, std::nullopt);
    EXPECT_EQ(sensing(eyes).wall(50, R"("tags":["glasss"])").explainAt().spotted, std::nullopt);
    EXPECT_EQ(sensing(eyes).wall(50, R"("tags":["brick"])").explainAt().reason, "undetected");
    EXPECT_THAT(sensing("[sense.s]\nwhen = \"height / height > 0\"").explainAt().summary, HasSubstr("height / height"));
}

TEST(Senses, TheirGainsFillAGuardsMeter)
{
    // 20 + 10 points a second, from behind and in the dark: 40 after 40 ticks, and 100 after 100.
    const Execution execution = sensing("[sense.a]\ngain = 20\n[sense.b]\ngain = \"distance / 20\"")
                                    .match(R"("ambientLight":0)")
                                    .observer(R"("mind":"guard")")
                                    .targetAt(-200)
                                    .run();
    EXPECT_NEAR(execution.timeline().meterAt(0, 1, 29).value, 30, 1e-9);
    EXPECT_EQ(execution.timeline().visibilityAt(0, 1, 98), Visibility::Hidden);
    EXPECT_EQ(execution.timeline().visibilityAt(0, 1, 99), Visibility::Spotted);
}

TEST(Senses, BundlesGiveWhatEveryRayAloneGivesOnAnyNumberOfThreads)
{
    Match match = randomMatch(31);
    match.end = 240;
    for (std::size_t index = 0; index < 60; index += 2)
        match.map.solids[index].tags = match.map.foliage[index * 3].tags = {"glass"};
    for (Tick tick = 0; tick < 240; tick += 40)
        match.inputEvents.push_back({tick, Move{"solid-5", Vec3{200, 1.5 * tick, 2}, 1.0 * tick}});
    match.settle(240);
    const Rules rules = parseRules(R"toml(extends = "stealth"
sense.any = { rays = true, interval = 0.5, units_block = true }
sense.cover = { rays = true, interval = 0.5, ignores = ["glass"], detects = "open_rays > 0 and cover < 0.4" }
sense.count = { rays = true, interval = 0.5, ignores = ["terrain"], detects = "open_rays / rays > if(was_detected, 0.5, 0.8)" }
sense.depth = { rays = true, interval = 0.5, ignores = ["foliage", "smoke"], detects = "open_rays >= 1 and foliage_depth + smoke_depth < 9" }
)toml",
        "rules");
    const MatchContext context(std::make_shared<Match>(match), std::make_shared<Rules>(rules));
    const Execution execution(context, {1});
    EXPECT_TRUE(execution.timeline().events() == Execution(context, {3}).timeline().events());
    std::map<Outcome, int> outcomes;
    execution.sweep(0, 240, [&](const TickState& now) {
        for (std::size_t index = 0; index < std::size_t{81} * 4; ++index) {
            const Pairing pair = Pairing::of(context, now, index % 9, index / 9 % 9);
            const auto made = now.senseLog->latest(pair.observerIndex, pair.targetIndex, index / 81, now.tick);
            if (!made || made->tick != now.tick)
                continue;
            RayTable table;
            ASSERT_EQ(
                senseOf(context.program().senses[index / 81], pair, memoryOf(index / 81, pair), {}, &table).detected,
                made->value);
            ++outcomes[made->value];
        }
    });
    for (const Outcome outcome : {Outcome::Passed, Outcome::Failed, Outcome::Unknown})
        EXPECT_GT(outcomes[outcome], 10);
}

} // namespace
} // namespace sightline
