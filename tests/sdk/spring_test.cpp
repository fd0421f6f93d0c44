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
    EXPECT_EQ(audit["counts"]["unknown"], 0);
    EXPECT_GE(audit["agreement"], 0.9); // The engine's matches do not repeat.
    EXPECT_THAT(contentOf(log), HasSubstr(R"("type":"remove")"));
}

} // namespace
} // namespace sightline
