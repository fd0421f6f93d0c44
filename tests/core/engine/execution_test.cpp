#include "core/data/rules/rule_file.h"
#include "tests/support/random_match.h"
#include "tests/support/scenario.h"

#include <set>

namespace sightline {
namespace {

Stage stageFor(Match match, const std::string& rules = "armored-0.21")
{
    return {std::make_shared<Match>(std::move(match)), std::make_shared<Rules>(loadRules(rules))};
}

std::string digestOf(const Stage& stage, int threads = 0)
{
    return Execution(stage, {threads}).timeline().digest(stage);
}

TEST(Engine, TheRunAndEverySeekEqualStraightPlay)
{
    for (const char* rules : {"armored-0.21", "wot"}) {
        const Stage stage = stageFor(randomMatch(11), rules);
        const Execution execution(stage);
        std::vector<State> states;
        State state;
        Timeline straight(stage);
        InputReader reader(*stage.match);
        for (Tick tick = 0; tick <= stage.match->end; ++tick) {
            const TickInputs inputs = reader.next();
            const TickResult result = step(state, inputs, stage);
            straight.append(result.moment, result, *stage.match);
            states.push_back(state);
        }
        EXPECT_GT(straight.events().size(), 200);
        EXPECT_TRUE(execution.timeline().events() == straight.events());
        Dice dice(5);
        for (int seek = 0; seek < 60; ++seek) {
            const Tick tick = seek < 2 ? seek * stage.match->end : static_cast<Tick>(dice.between(0, stage.match->end));
            EXPECT_TRUE(execution.stateAt(tick) == states[tick]) << tick;
            EXPECT_TRUE(execution.snapshotAt(tick).conditions == states[tick].course.conditions()) << tick;
        }
    }
}

TEST(Engine, TheDigestIsTheSameForAnyThreadCount)
{
    const Stage stage = stageFor(randomMatch(12));
    EXPECT_EQ(digestOf(stage, 2), digestOf(stage, 1));
    EXPECT_EQ(digestOf(stage, 7), digestOf(stage, 1));
}

TEST(Engine, TheDigestIgnoresNamesButNotAMillimetre)
{
    const std::string plain = digestOf(Scenario{}.run().stage());
    EXPECT_EQ(digestOf(Scenario{}.target(R"("name":"Other")").run().stage()), plain);
    EXPECT_NE(digestOf(Scenario{}.targetAt(200.001).run().stage()), plain);
}

TEST(Engine, TheDigestSurvivesBothFileFormats)
{
    const Match match = randomMatch(13);
    EXPECT_EQ(digestOf(stageFor(matchFromReplay(replayOf(matchFromLog(logOf(match)))))), digestOf(stageFor(match)));
}

// The quick verdict culls by range and stops at the first ray that settles it; the full report does neither.
TEST(Engine, EveryVerdictEqualsItsExplanation)
{
    std::set<Outcome> outcomes;
    for (const std::string& rules : presetNames()) {
        const Execution execution(stageFor(randomMatch(14), rules));
        const Stage& stage = execution.stage();
        for (Tick tick = 0; tick <= stage.match->end; tick += 7) {
            const Snapshot snapshot = execution.snapshotAt(tick);
            for (const DueCheck& due : snapshot.checks) {
                const Outcome recorded = latestOf(execution.timeline().checks(due.observer, due.target), tick)->value;
                ASSERT_EQ(examineAt(stage, snapshot, due.observer, due.target)->outcome, recorded)
                    << rules << " " << tick;
                outcomes.insert(recorded);
            }
        }
    }
    EXPECT_EQ(outcomes.size(), 4);
}

TEST(Engine, StopsWhenItsProgressIsCancelled)
{
    const auto cancelHalfWay = [](double done) {
        if (done > 0.5)
            throw Cancelled();
    };
    EXPECT_THROW(Execution(stageFor(randomMatch(15)), {0, cancelHalfWay}), Cancelled);
}

} // namespace
} // namespace sightline
