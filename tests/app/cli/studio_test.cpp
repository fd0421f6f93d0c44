#include "tests/app/cli/program.h"
#include "tests/support/files.h"

namespace sightline {
namespace {

std::string staged(const std::string& name)
{
    return projectFile("replays/staged/" + name + ".jsonl").string();
}

nlohmann::json askOf(
    const Path& file, double t, const std::string& observer, const std::string& target, Words more = {})
{
    more.insert(more.begin(),
        {"explain", file, "--at", std::to_string(t), "--observer", observer, "--target", target, "--json"});
    return runProgram(more).json();
}

/// Without names, which anonymising changes.
std::string eventsFrom(const Path& file, double first = 0, double last = 99)
{
    std::string lines;
    const auto listed = runProgram({"events", file, "--json"}).json();
    for (const auto& event : listed["events"]) {
        if (event["t"] >= first && event["t"] <= last)
            lines += event["kind"].get<std::string>() + "@" + event["tick"].dump() + " ";
    }
    return lines;
}

TEST(StudioRules, EachDisputeOfTheGalleryHasItsRightVerdicts)
{
    struct Case {
        const char* file;
        double t;
        const char* observer;
        const char* target;
        const char* reason;
        const char* says = "";
    };
    for (const auto& [file, t, observer, target, reason, says] :
        std::vector<Case>{{"head-turned", 7, "guard", "shade", "seen", "off_body"},
            {"prone", 1, "scout", "viper", "seen"}, {"prone", 5, "scout", "viper", "blocked", "low-wall"},
            {"prone", 11, "scout", "viper", "seen"}, {"thermal", 2, "gunner", "wisp", "seen", "thermal"},
            {"thermal", 2, "gunner", "pane", "undetected", "window"},
            {"thermal", 2, "rifle", "wisp", "undetected", "smoke"}, {"thermal", 2, "rifle", "pane", "seen", "eyes"},
            {"dusk", 4, "rifle", "viper", "seen"}, {"dusk", 6, "rifle", "viper", "too-far", "night"},
            {"dusk", 6, "owl", "viper", "seen"}, {"footsteps", 3, "bot", "shade", "undetected", "no contact"},
            {"footsteps", 5, "bot", "shade", "undetected", "running_carries 18"},
            {"in-the-way", 0, "bot", "shade", "seen"}, {"in-the-way", 4, "bot", "shade", "undetected", "Mate-2"},
            {"in-the-way", 12, "bot", "shade", "undetected", "truck"}, {"in-the-way", 16, "bot", "shade", "seen"},
            {"in-the-way", 20, "bot", "shade", "undetected", "door"},
            {"jammer", 5, "radar", "viper", "too-far", "no contact"},
            {"jammer", 6, "radar", "viper", "too-far", "A contact"},
            {"cloak", 2, "scout", "ghost", "undetected", "cloak"}, {"cloak", 5.9, "scout", "ghost", "seen"},
            {"cloak", 6, "scout", "ghost", "undetected"}, {"cloak", 20.9, "scout", "ghost", "undetected"},
            {"cloak", 21, "scout", "ghost", "seen"}, {"lose-sight", 5.9, "guard", "shade", "undetected"},
            {"lose-sight", 6, "guard", "shade", "seen"}, {"lose-sight", 15, "guard", "shade", "seen"},
            {"lose-sight", 15.1, "guard", "shade", "undetected"}, {"second-life", 3, "scout", "viper", "too-far"},
            {"second-life", 4, "scout", "viper", "seen"}, {"second-life", 11, "turn", "viper", "seen"},
            {"second-life", 17, "turn", "viper", "destroyed"}, {"second-life", 35, "turn", "viper", "seen"},
            {"tunnel", 1, "scout", "viper", "seen"}, {"horizon", 1, "watch", "raider", "blocked"},
            {"horizon", 1, "watch", "picket", "seen"}}) {
        SCOPED_TRACE(std::string(file) + " at " + std::to_string(t));
        const auto answer = askOf(projectFile("replays/" + std::string(file) + ".slr"), t, observer, target);
        EXPECT_EQ(answer["reason"], reason);
        EXPECT_THAT(answer["summary"].get<std::string>(), HasSubstr(says));
    }
    EXPECT_EQ(askOf(staged("head-turned"), 7, "guard", "shade",
                  {"--set", "sense.eyes.when=off_look <= half_cone"})["spotted"],
        false);
    for (const auto& [at, state] : {std::pair("5", "hidden"), {"6", "spotted"}})
        EXPECT_EQ(runProgram({"state", staged("allies"), "--at", at, "--json"})
                      .json()["units"]["viper"]["visibility"]["blue"],
            state);
}

TEST(StudioRules, SlicesAndAnonymousCopiesKeepEveryEvent)
{
    const Scratch scratch;
    for (const char* name : {"prone", "thermal", "dusk", "in-the-way", "jammer", "cloak", "second-life", "allies"}) {
        const Path copy = scratch / (std::string(name) + ".slr");
        ASSERT_EQ(runProgram({"import", staged(name), "--anonymise", "-o", copy}).status, 0);
        EXPECT_EQ(eventsFrom(copy), eventsFrom(staged(name))) << name;
    }
    runProgram({"slice", staged("in-the-way"), "--from", "10", "--to", "13", "--units", "bot,shade", "-o",
        scratch / "truck.slr"});
    EXPECT_THAT(askOf(scratch / "truck.slr", 12, "bot", "shade")["summary"].get<std::string>(), HasSubstr("truck"));
    runProgram(
        {"slice", staged("jammer"), "--from", "1", "--to", "9", "--units", "radar,viper", "-o", scratch / "jam.slr"});
    EXPECT_EQ(eventsFrom(scratch / "jam.slr", 1, 9), eventsFrom(staged("jammer"), 1, 9));
}

TEST(StudioRules, AnonymisingKeepsOnlyWhatTheRulesReadAndChangesFormulasToMatch)
{
    const Scratch scratch;
    scratch.write("own.toml",
        "extends = \"stealth\"\n[vars.unit]\nmarked_by = \"\"\n[sense.mark]\n"
        "when = \"target.marked_by == 'Heronwing' and observer.team == 'Wolfpack' and has(target, 'Heronwing-bug')\"");
    const Path log = scratch.write("m.jsonl", R"({"type":"match","rules":"own.toml","vars":{"host":"secret-host"}}
{"type":"unit","id":"a","name":"Heronwing","team":"Wolfpack","vars":{"account":987654321},"tags":["secret-clan"]}
{"type":"unit","id":"b","team":"Foxhole","tags":["Heronwing-bug"],"vars":{"marked_by":"secret-mail"}}
{"type":"pose","t":0,"id":"a","pos":[0,0,0]}
{"type":"pose","t":0,"id":"b","pos":[0,9,0]}
{"type":"set","t":1,"id":"b","vars":{"marked_by":"Heronwing","team":"Newcomers"}}
{"type":"share","t":1,"from":"Wolfpack","to":"Foxhole"}
{"type":"end","t":2})");
    runProgram({"export", log, "--anonymise", "-o", scratch / "copy.jsonl"});
    for (const char* secret : {"secret", "987654321", "eronwing", "Wolfpack", "Foxhole", "Newcomers"})
        EXPECT_THAT(contentOf(scratch / "copy.jsonl"), Not(HasSubstr(secret)));
    EXPECT_EQ(eventsFrom(scratch / "copy.jsonl"), "spotted@30 spotted@30 ");
}

TEST(StudioRules, CompareNamesTheKeyAndSweepRuns)
{
    const auto because = [](const std::string& name, const std::string& flag, const std::string& value) {
        return runProgram({"compare", staged(name), flag, value, "--json"}).json()["differences"][0]["because"];
    };
    EXPECT_THAT(because("dusk", "--set-b", "modifier.night.view_range_factor=0.9"),
        ElementsAre("modifier.night.view_range_factor"));
    EXPECT_THAT(because("jammer", "--against", "armored-0.21"), ElementsAre("sense.radar.when"));
    EXPECT_THAT(because("in-the-way", "--against", "shooter"), ElementsAre("sense.eyes.units_block"));
    EXPECT_EQ(
        runProgram({"sweep", staged("lose-sight"), "--key", "sense.sight.terms.radius", "--values", "20,40"}).status,
        0);
}

TEST(StudioRules, TheGamesOwnRaysAndTermsStandBesideOurs)
{
    const Scratch scratch;
    const Path log = scratch.write("m.jsonl",
        contentOf(staged("footsteps"))
            + R"({"type":"claim","t":3,"observer":"bot","target":"shade","spotted":true,"terms":{"mood":3,"Reach":45,"distance":12.43},)"
              R"("rays":[{"from":[0,0,9],"to":[0,12,9],"open":true},{"from":[0,0,1],"to":[0,12,1],"open":true}]})"
              "\n");
    const auto working = askOf(log, 3, "bot", "shade")["serverWorking"];
    EXPECT_EQ(working["firstDifference"], "ray 2");
    EXPECT_THAT(working["rays"][1]["why"].get<std::string>(), HasSubstr("wall"));
    EXPECT_EQ(working["terms"],
        nlohmann::json::parse(R"([{"name":"distance","value":12.43,"ours":)" + working["terms"][0]["ours"].dump()
            + R"(,"differs":false},{"name":"reach","value":45,"ours":30,"differs":true},{"name":"mood","value":3,"ours":null,"differs":false}])"));
    EXPECT_EQ(runProgram({"audit", log, "--json"}).json()["diagnoses"][0]["value"], "reach");
}

TEST(StudioRules, ValidateListsIdleVariablesAndANewFileIsNeverOverwritten)
{
    const ProgramResult result = runProgram({"validate", staged("jammer"), "--rules", "shooter"});
    EXPECT_THAT(result.out,
        AllOf(HasSubstr("no rule reads the unit variable \"jamming\""),
            HasSubstr("never sets the unit variable \"stance\"")));
    EXPECT_EQ(result.status, 0);
    const Scratch scratch;
    for (const int status : {0, 2})
        EXPECT_EQ(runProgram({"rules", "new", "--from", "milsim", "-o", scratch / "mine.toml"}).status, status);
    EXPECT_EQ(askOf(staged("dusk"), 6, "rifle", "viper", {"--rules", scratch / "mine.toml"})["spotted"], false);
}

} // namespace
} // namespace sightline
