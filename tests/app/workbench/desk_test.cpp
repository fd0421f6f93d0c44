#include "app/workbench/tickets/ticket_panel.h"
#include "tests/app/workbench/fixture.h"

#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QRadioButton>
#include <QTest>

namespace sightline {
namespace {

TEST_F(Workbench, ATicketOpensAtItsMomentAndItsReplyIsCopied)
{
    start(false);
    scratch.write("m.jsonl", contentOf(dispute));
    find<TicketPanel>().load(scratch.write("t.csv", "player,time\nNobody,3\n<b>Hider</b>,0:11\n"));
    ASSERT_TRUE(QTest::qWaitFor([&] { return session->isOpen(); }, 20'000));
    settle();
    EXPECT_TRUE(find<TicketPanel>().isVisible());
    EXPECT_EQ(textOf("ticket count"), "1 of 2 answered");
    EXPECT_EQ(session->playhead(), 300);
    for (const char* button : {"copy ticket reply", "copy reply"}) {
        QApplication::clipboard()->clear();
        find<QPushButton>(button).click();
        EXPECT_THAT(QApplication::clipboard()->text().toStdString(),
            AllOf(HasSubstr("The server recorded"), HasSubstr("You fired")));
    }
}

TEST_F(Workbench, TheAuditPanelOffersAFit)
{
    start(false);
    open(dispute);
    find<QPushButton>("fit").click();
    window->findChildren<QRadioButton*>().back()->click();
    find<QLineEdit>("fit keys").setText("spotting.max_distance");
    find<QPushButton>("start fit").click();
    EXPECT_TRUE(QTest::qWaitFor(
        [&] { return textOf("fit result").find("the claims allow at least 200") != std::string::npos; }, 20'000))
        << textOf("fit result");
}

} // namespace
} // namespace sightline
