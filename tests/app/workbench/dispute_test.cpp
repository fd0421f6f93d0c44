#include "app/workbench/timeline/timeline_view.h"
#include "app/workbench/views/map_view.h"
#include "app/workbench/widgets/question_list.h"
#include "app/workbench/window/evidence_commands.h"
#include "tests/app/workbench/fixture.h"

#include <QApplication>
#include <QClipboard>
#include <QTest>

namespace sightline {
namespace {

TEST_F(Workbench, APartOfANameAndEnterLeadToTheDecidingCheck)
{
    open(dispute);
    press(Qt::Key_F, Qt::ControlModifier);
    type("HIDE");
    EXPECT_THAT(textOf("story summary"), HasSubstr("1 spot"));
    press(Qt::Key_Return);
    settle();
    EXPECT_EQ(session->playhead(), 300);
    EXPECT_EQ(session->selection(), (Selection{1, 0}));
    EXPECT_THAT(textOf("sums"), HasSubstr("<b>Hider</b> holding fire"));
    EXPECT_THAT(textOf("notes"), HasSubstr("Indicator lit"));

    press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_THAT(QApplication::clipboard()->text().toStdString(), HasSubstr("%. Spotted by Scout-3"));
    press(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_GT(QApplication::clipboard()->image().width(), 400);
}

TEST_F(Workbench, ADisputedClaimIsListedAndLiesOnTheServersLane)
{
    open(scratch.write("m.jsonl",
        contentOf(dispute) + R"({"type":"claim","t":3,"means":"check","observer":"a","target":"b","spotted":true})"));
    EXPECT_THAT(textOf("audit summary"), HasSubstr("1 agrees and 1 disagrees"));
    EXPECT_EQ(find<QuestionList>("Findings").rowCount(), 1);
    auto& timeline = find<TimelineView>();
    QTest::mouseClick(
        timeline.viewport(), Qt::LeftButton, {}, timeline.placeOf({1, kNoUnit, LaneKind::Server}, 91).toPoint());
    settle();
    EXPECT_EQ(session->playhead(), 90);
    EXPECT_THAT(textOf("verdict"), HasSubstr("Not spotted by Scout-3"));
}

TEST_F(Workbench, NeitherAReloadNorAnotherSaveDropsASave)
{
    open(dispute, {"10", "a", "b"});
    for (const char* name : {"1.html", "2.html", "3.html"})
        find<EvidenceCommands>().save(EvidenceCommands::Kind::Report, scratch / name);
    session->reopen(session->source());
    settle();
    for (const char* name : {"1.html", "2.html", "3.html"})
        EXPECT_THAT(contentOf(scratch / name), HasSubstr("Spotted by Scout-3"));
}

TEST_F(Workbench, APinnedVerdictOpensOnItsCheck)
{
    open(dispute, {"10", "a", "b"});
    find<EvidenceCommands>().save(EvidenceCommands::Kind::Pin, scratch / "pin.slr");
    settle();
    open(scratch / "pin.slr");
    EXPECT_EQ(session->playhead(), 300);
    EXPECT_THAT(textOf("verdict"), HasSubstr("Spotted by Scout-3"));
}

} // namespace
} // namespace sightline
