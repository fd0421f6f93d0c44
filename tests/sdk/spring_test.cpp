#include "tests/app/cli/program.h"

namespace sightline {
namespace {

TEST(SpringGadget, RecordsAMatchInTheEngineItselfWhoseAuditAgrees)
{
    const Scratch scratch;
    const std::string log = (scratch / "shore.jsonl").string();
    const ProgramResult game = runTool(projectFile("sdk/spring/play").string(), {log, "40", "1"});
    constexpr int kCannotIsolate = 77;
    if (game.status == kCannotIsolate)
        GTEST_SKIP() << game.err;
    ASSERT_EQ(game.status, 0) << game.err;
    const auto audit = runProgram({"audit", log, "--json"}).json();
    EXPECT_GT(audit["counts"]["agrees"], 20);
    // The engine's matches do not repeat, and now and then one leaves some claims unknown. A missing map or figure
    // would leave most of them so.
    EXPECT_LT(2 * audit["counts"]["unknown"].get<int>(), audit["counts"]["agrees"].get<int>()) << audit["doubts"];
    EXPECT_GE(audit["agreement"], 0.9);
    EXPECT_THAT(contentOf(log), HasSubstr(R"("type":"remove")"));
}

} // namespace
} // namespace sightline
