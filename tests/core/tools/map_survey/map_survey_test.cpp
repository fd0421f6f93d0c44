#include "core/tools/map_survey/map_survey.h"

#include "core/data/rules/rule_file.h"
#include "core/foundation/math/random.h"
#include "core/tools/generate/generator.h"
#include "tests/support/files.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

constexpr const char* kFlatKilometre = R"({"type":"terrain","id":"flat","cell":1000,"heights":[[0,0],[0,0]]})"
                                       "\n";
constexpr double kPi = std::numbers::pi;

class SurveyOfAMap : public testing::Test {
protected:
    /// A unit with a view range of 300 m and 0.2 camouflage sees its equal from 50 + 250 × 0.8 = 250 m.
    SurveyQuestion on(const std::string& map, std::optional<Vec3> from = Vec3{500, 500, 0}, double step = 2) const
    {
        SurveyQuestion question;
        question.source.maps = {scratch.write("a.map.jsonl", map + "\n")};
        question.viewRange = 300;
        question.camo = 0.2;
        question.from = from;
        question.step = step;
        return question;
    }

    static Json reportOn(const SurveyQuestion& question) { return surveyMap(question, {}).report; }

    static void expectArea(const Json& area, double expected)
    {
        EXPECT_NEAR(area.get<double>(), expected, 0.01 * expected);
    }

    const Scratch scratch;
    const std::string thicket
        = std::string(kFlatKilometre) + R"({"type":"foliage","id":"thicket","center":[500,500,0],"size":[24,24,24]})";
};

TEST_F(SurveyOfAMap, OnFlatGroundEachAreaIsADisc)
{
    const Json open = reportOn(on(kFlatKilometre));
    expectArea(open["sees"], kPi * 250 * 250);
    expectArea(open["seenFrom"], kPi * 250 * 250);
    EXPECT_EQ(open["seesFirst"], 0);
    // Moving costs 0.10, so it is seen from 50 + 250 × 0.9 = 275 m.
    expectArea(open["postures"]["moving"]["seenFirst"], kPi * (275 * 275 - 250 * 250));
    EXPECT_GT(open["postures"]["fired"]["seenFrom"], open["seenFrom"]);

    // Its own bush hides nothing from it, and gives it 0.30: it is seen from 50 + 250 × 0.5 = 175 m.
    const Json hidden = reportOn(on(thicket));
    expectArea(hidden["sees"], kPi * 250 * 250);
    expectArea(hidden["seesFirst"], kPi * (250 * 250 - 175 * 175));
    EXPECT_EQ(hidden["owes"], Json::array({{{"id", "thicket"}, {"area", hidden["seesFirst"]}}}));
}

TEST_F(SurveyOfAMap, TwoSurveysDifferByTheEditThatCausesIt)
{
    SurveyQuestion question = on(thicket);
    question.against.maps = {scratch.write("b.map.jsonl", R"({"type":"remove","id":"thicket"}
{"type":"solid","id":"far","center":[9,9,1],"size":[2,2,2]})")};
    const Json report = reportOn(question);
    EXPECT_EQ(report["because"], Json::array({"thicket"}));
    EXPECT_EQ(report["change"]["seesFirst"].get<double>(), -report["seesFirst"].get<double>());
    question.from.reset();
    question.step = 40;
    EXPECT_EQ(reportOn(question)["differences"][0]["because"], Json::array({"thicket"}));
}

TEST_F(SurveyOfAMap, TheBestPlaceIsInTheBushAndRanksAsItIsSurveyedAlone)
{
    const Json ranked = reportOn(on(thicket, std::nullopt, 40));
    const Json& best = ranked["positions"][0];
    EXPECT_EQ(best["pos"], Json::array({500.0, 500.0, 0.0}));
    EXPECT_EQ(best["owes"][0]["id"], "thicket");
    for (const Json& place : {best, ranked["positions"][7], ranked["positions"].back()}) {
        const Json alone = reportOn(on(thicket, Vec3{place["pos"][0], place["pos"][1], 0}, 40));
        for (const char* area : {"sees", "seenFrom", "seesFirst"})
            EXPECT_EQ(place[area], alone[area]);
    }
    SurveyQuestion question = on(thicket, std::nullopt, 40);
    EXPECT_EQ(surveyMap(question, {1}).report, ranked);
}

TEST_F(SurveyOfAMap, WalledGroundIsNotRankedAndTheSideWithTheBushIsFavoured)
{
    // A wall shuts off the strip east of x = 900, and the bush stands in the south.
    SurveyQuestion question
        = on(std::string(kFlatKilometre) + R"({"type":"solid","id":"wall","center":[900,500,2],"size":[1,1000,4]}
{"type":"foliage","id":"thicket","center":[475,425,0],"size":[24,24,24]}
{"type":"zone","id":"north","center":[450,940,0],"size":[40,40,10]})",
            std::nullopt, 50);
    question.starts = {"450,80", "north"};
    const Json report = reportOn(question);
    EXPECT_EQ(report["positions"].size(), 18 * 20);
    EXPECT_EQ(report["unreachable"], 100 * 1000);
    EXPECT_EQ(report["balance"]["favours"], "450,80");
    EXPECT_EQ(report["balance"]["sides"][1]["ground"], 900 * 500);
}

TEST_F(SurveyOfAMap, ACliffKeepsAPlateauOutOfReach)
{
    const Json report
        = reportOn(on(R"({"type":"terrain","cell":50,"heights":[[0,0,0,0,60,60],[0,0,0,0,60,60],[0,0,0,0,60,60]]})",
            std::nullopt, 10));
    EXPECT_EQ(report["positions"].size(), 15 * 10);
}

TEST_F(SurveyOfAMap, ALevelWithNoTerrainHasItsFloor)
{
    const std::string level = R"({"type":"solid","id":"floor","center":[0,0,2],"size":[40,40,2]}
{"type":"solid","id":"pillar","center":[10,10,6],"size":[4,4,6]})";
    const Json report = reportOn(on(level, Vec3{-5, -5, 0}, 1));
    EXPECT_NEAR(report["pos"][2].get<double>(), 3, 1e-6);
    EXPECT_EQ(report["sees"], 40 * 40 - 4 * 4);
    EXPECT_THAT(refusalOf([&] { reportOn(on(level, Vec3{10, 10, 0}, 1)); }), HasSubstr("inside the solid \"pillar\""));
}

TEST_F(SurveyOfAMap, UnknownGroundIsCountedAndBadInputRefused)
{
    const std::string holed = R"({"type":"terrain","cell":100,"heights":[[0,0,null],[0,0,null]]})";
    const Json report = reportOn(on(holed, Vec3{50, 50, 0}));
    EXPECT_EQ(report["unknownGround"], 100 * 100);
    EXPECT_GE(report["unknown"], 100 * 100);
    const auto refusal = [&](const SurveyQuestion& question) { return refusalOf([&] { reportOn(question); }); };
    EXPECT_THAT(refusal(on(holed, Vec3{150, 50, 0})), HasSubstr("at 150,50 is unknown"));
    EXPECT_THAT(refusal(on(holed, Vec3{-1, 50, 0})), HasSubstr("-1,50 is off the map"));
    EXPECT_THAT(refusal(on(thicket, std::nullopt, 0.3)), AllOf(HasSubstr("over ten minutes"), HasSubstr("use --step")));
    SurveyQuestion question = on(thicket, std::nullopt, 100);
    question.starts = {"camp"};
    EXPECT_THAT(refusal(question), HasSubstr("no zone \"camp\""));
}

TEST_F(SurveyOfAMap, PlayersAreLaidWhereTheyStoodAndWereFirstSpotted)
{
    const auto matchOn = [&](const char* name, const std::string& map) {
        return scratch.write(name, map + R"({"type":"unit","id":"a","team":"x","viewRange":300,"camo":0}
{"type":"unit","id":"b","team":"y","viewRange":0,"camo":0}
{"type":"pose","t":0,"id":"a","pos":[510,510,0],"turret":0}
{"type":"pose","t":0,"id":"b","pos":[510,710,0],"turret":0}
{"type":"end","t":30})");
    };
    SurveyQuestion question = on(kFlatKilometre, std::nullopt, 100);
    question.matches = {matchOn("bare.jsonl", ""), matchOn("same.jsonl", kFlatKilometre),
        matchOn("other.jsonl",
            R"({"type":"terrain","cell":900,"heights":[[0,0],[0,0]]})"
            "\n")};
    const Json players = reportOn(question)["players"];
    EXPECT_EQ(players["leftOut"][0]["message"], "is on another map");
    EXPECT_EQ(players["places"], Json::parse(R"([{"pos":[550.0,550.0,0.0],"stoodSeconds":60.0,"firstSpots":0},
        {"pos":[550.0,750.0,0.0],"stoodSeconds":60.0,"firstSpots":2}])"));
}

/// The same pair as a match of its own, in which the engine has played the run-up.
std::array<std::optional<bool>, 2> explainedPair(
    const MatchContext& setting, const Unit& unit, const Stand& stand, const Vec3& enemy)
{
    const auto match = std::make_shared<Match>();
    match->map = setting.match->map;
    const double bearing = bearingOf(enemy - stand.place);
    const Tick end = 30;
    for (const char* side : {"one", "other"}) {
        Unit& added = match->units[match->addUnit(unit)];
        added.id = added.team = side;
    }
    const Pose own{stand.place, {bearing, 0, 0}, 0.0, 0.0, {}};
    Pose before = own;
    before.position.x -= stand.posture == Posture::Moving ? 10 : 0;
    match->tracks[0].samples = {PoseSample::of(0, before), PoseSample::of(end, own)};
    match->tracks[1].samples = {PoseSample::of(0, {enemy, {compassAngle(bearing + 180), 0, 0}, 0.0, 0.0, {}})};
    if (stand.posture == Posture::Fired)
        match->inputEvents.push_back({end, Fire{0, {}, {}}});
    match->settle(end);
    const Execution execution({match, setting.rules, setting.world});
    return {explainWithoutCause(execution, {end, 0, 1}).spotted, explainWithoutCause(execution, {end, 1, 0}).spotted};
}

TEST(SurveyOfAPlace, EachSquareIsWhatExplainSaysOfAUnitThere)
{
    const auto town = std::make_shared<Match>();
    town->map = generate({3, ScenarioKind::Town, 2, 1}, loadRules("armored-0.21")).map;
    town->map.guides.clear();
    const auto world = std::make_shared<const World>(town->map);
    Random random(23);
    for (const std::string preset : {"armored-0.21", "rts-grid", "rts-terrace", "shooter", "spring", "warzone"}) {
        const MatchContext setting(town, std::make_shared<Rules>(loadRules(preset)), world);
        Unit unit;
        unit.viewRange = 260;
        unit.camo = 0.2;
        const Duel duel(setting, unit);
        const Places places(duel.floors(), Squares::over({{350, 350, 0}, {650, 650, 0}}, 20));
        std::array<int, 2> verdicts{};
        for (const Posture posture : allOf<Posture>()) {
            const auto anyOpen = [&] {
                std::size_t square = random.below(places.floors.size());
                while (!places.floors[square].isOpen())
                    square = random.below(places.floors.size());
                return square;
            };
            const Stand stand{places.at(anyOpen()) + Vec3{0.25, 0, 0}, posture};
            const Outlook outlook = outlookOf(duel, places, stand);
            for (int round = 0; round < 10; ++round) {
                const std::size_t square = anyOpen();
                const auto flag = [](Outcome outcome) {
                    return outcome == Outcome::Unknown ? std::nullopt : std::optional(outcome == Outcome::Passed);
                };
                const Duel::Result& result = outlook.results[square];
                EXPECT_EQ((std::array{flag(result.sees), flag(result.seen)}),
                    explainedPair(setting, unit, stand, places.at(square)))
                    << preset << ", " << nameOf(posture) << ", square " << square;
                ++verdicts[result.sees == Outcome::Passed ? 1 : 0];
            }
        }
        EXPECT_THAT(verdicts, testing::Each(testing::Gt(0))) << preset;
    }
}

} // namespace
} // namespace sightline
