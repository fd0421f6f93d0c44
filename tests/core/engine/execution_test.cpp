#include "core/data/rules/rule_file.h"
#include "tests/support/random_match.h"
#include "tests/support/scenario.h"

#include <set>

namespace sightline {
namespace {

MatchContext contextFor(Match match, const std::string& rules = "armored-0.21")
{
    return {std::make_shared<Match>(std::move(match)), std::make_shared<Rules>(loadRules(rules))};
}

std::string digestOf(const MatchContext& context, int threads = 0)
{
    return Execution(context, {threads}).timeline().digest(context);
}

TEST(Engine, TheRunAndEverySeekEqualStraightPlay)
{
    for (const char* rules : {"armored-0.21", "wot", "rts-grid"}) {
        const MatchContext context = contextFor(randomMatch(11), rules);
        const Execution execution(context);
        std::vector<EngineState> states;
        EngineState state;
        Timeline straight(context);
        InputReader reader(*context.match);
        for (Tick tick = 0; tick <= context.match->end; ++tick) {
            const TickInputs inputs = reader.next();
            const TickResult result = step(state, inputs, context, execution.systems());
            straight.append(result.now, result.verdicts, result.events, *context.match);
            states.push_back(state);
        }
        EXPECT_GT(straight.events().size(), 200);
        EXPECT_TRUE(execution.timeline().events() == straight.events());
        Dice dice(5);
        for (int seek = 0; seek < 60; ++seek) {
            const Tick tick
                = seek < 2 ? seek * context.match->end : static_cast<Tick>(dice.between(0, context.match->end));
            EXPECT_TRUE(areAlike(execution.stateAt(tick), states[tick])) << tick;
            EXPECT_TRUE(execution.snapshotAt(tick).unitStates == states[tick].simulation.unitStates()) << tick;
        }
    }
}

TEST(Engine, TheDigestIsTheSameForAnyThreadCount)
{
    const MatchContext context = contextFor(randomMatch(12));
    EXPECT_EQ(digestOf(context, 2), digestOf(context, 1));
    EXPECT_EQ(digestOf(context, 7), digestOf(context, 1));
}

TEST(Engine, TheDigestIgnoresNamesButNotAMillimetre)
{
    const std::string plain = digestOf(Scenario{}.run().context());
    EXPECT_EQ(digestOf(Scenario{}.target(R"("name":"Other")").run().context()), plain);
    EXPECT_NE(digestOf(Scenario{}.targetAt(200.001).run().context()), plain);
}

TEST(Engine, TheDigestSurvivesBothFileFormats)
{
    const Match match = randomMatch(13);
    EXPECT_EQ(digestOf(contextFor(matchFromReplay(replayOf(matchFromLog(logOf(match)))))), digestOf(contextFor(match)));
}

// The quick verdict culls by range and stops at the first ray that settles it; the full report does neither.
TEST(Engine, EveryVerdictEqualsItsExplanation)
{
    std::set<Outcome> outcomes;
    for (const std::string& rules : presetNames()) {
        if (!loadRules(rules).studio.senses.empty())
            continue; // The model's check is then only a part of the verdict.
        const Execution execution(contextFor(randomMatch(14), rules));
        forEachDueCheck(execution, execution.match().end, [&](const Pairing& pair) {
            const Tick tick = pair.now.tick;
            if (tick % 7 != 0)
                return;
            const Outcome recorded
                = latestOf(execution.timeline().checks(pair.observerIndex, pair.targetIndex), tick)->value;
            ASSERT_EQ(execution.timeline().turnAt(pair.observerIndex, pair.targetIndex, tick), pair.turn);
            ASSERT_EQ(examineAt(execution, pair.now, pair.observerIndex, pair.targetIndex)->outcome, recorded)
                << rules << " " << tick;
            outcomes.insert(recorded);
        });
    }
    EXPECT_EQ(outcomes.size(), 4);
}

TEST(Engine, StopsWhenItsProgressIsCancelled)
{
    const auto cancelHalfWay = [](double done) {
        if (done > 0.5)
            throw Cancelled();
    };
    EXPECT_THROW(Execution(contextFor(randomMatch(15)), {0, cancelHalfWay}), Cancelled);
}

} // namespace
} // namespace sightline
