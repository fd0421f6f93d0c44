#include "app/workbench/session/follower.h"
#include "app/workbench/window/map_scale_dialog.h"
#include "tests/app/workbench/fixture.h"

#include <QCheckBox>
#include <QDialog>
#include <QListWidget>
#include <QTimer>

namespace sightline {
namespace {

constexpr std::string_view kTwoOnFlatGround
    = R"({"type":"terrain","origin":[-500,-500],"cell":1000,"heights":[[0,0],[0,0]]}
{"type":"unit","id":"a","team":"blue","viewRange":400,"camo":0.1}
{"type":"unit","id":"b","team":"red","viewRange":400,"camo":0.1}
{"type":"pose","t":0,"id":"a","pos":[0,0,0]}
)";

TEST_F(Workbench, FollowsALogFromBeforeItExistsAndThroughHalfWrittenLines)
{
    Source source;
    source.file = scratch / "live.jsonl";
    window->follower().start(source);
    const auto grow = [&](std::string_view text, Tick end) {
        std::ofstream(source.file, std::ios::app) << text;
        ASSERT_TRUE(QTest::qWaitFor([&] { return session->isOpen() && session->match().end == end; }, 60'000));
        settle();
    };
    grow(std::string(kTwoOnFlatGround) + R"({"type":"pose","t":2,"id":"b","pos":[0,200,0]})" + "\n{\"type\":\"po", 60);
    EXPECT_EQ(session->playhead(), 60);
    grow(R"(se","t":4,"id":"b","pos":[0,210,0]})"
         "\n",
        120);
    EXPECT_EQ(session->playhead(), 120);
    session->seek(30);
    grow(R"({"type":"end","t":6})", 180);
    EXPECT_EQ(session->playhead(), 30);
    EXPECT_EQ(QApplication::activeModalWidget(), nullptr);
}

TEST_F(Workbench, NoPanelHearsOfAChangeWhileOthersStillHaveTheOldMatch)
{
    int changes = 0;
    int changesBeforeOpened = -1;
    const QObject panel;
    QObject::connect(&*session, &Session::viewModelChanged, &panel, [&] { ++changes; });
    QObject::connect(&*session, &Session::opened, &panel, [&] { changesBeforeOpened = changes; });
    open(dispute);
    EXPECT_EQ(changesBeforeOpened, 0);
    EXPECT_GT(changes, 0);
}

TEST_F(Workbench, ListsTheMistakesOfARecordingAndGoesToThem)
{
    open(scratch.write("sunk.jsonl", std::string(kTwoOnFlatGround) + R"({"type":"pose","t":3,"id":"b","pos":[0,200,-9]}
{"type":"end","t":3})"));
    press(Qt::Key_I, Qt::ControlModifier);
    EXPECT_THAT(textOf("steps"), HasSubstr("An audit needs"));
    auto& problems = find<QListWidget>("problems");
    ASSERT_EQ(problems.count(), 1);
    EXPECT_THAT(problems.item(0)->text().toStdString(), HasSubstr("9.0 m under the ground"));
    problems.setCurrentRow(0);
    EXPECT_EQ(session->playhead(), 90);
}

TEST_F(Workbench, PreviewsALevelWithItsUnitsAsItIsPlaced)
{
    const Path level
        = scratch.write("floor.obj", "v -300 -300 0\nv 300 -300 0\nv 300 300 0\nv -300 300 0\nf 1 2 3 4\n");
    std::vector<std::string> words;
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, [&] {
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        const std::string text = dialog != nullptr ? textOf("level") : "";
        if (text.find("triangles") == std::string::npos || (!words.empty() && words.back() == text))
            return;
        words.push_back(text);
        if (words.size() == 1)
            dialog->findChild<QCheckBox*>()->setChecked(true);
        else
            dialog->accept();
    });
    poll.start(50);
    MapOptions options;
    Source source;
    source.file = dispute;
    ASSERT_TRUE(askMapScale(&*window, level, source, options));
    EXPECT_EQ(options.up, UpAxis::Z);
    EXPECT_THAT(words, ElementsAre(HasSubstr("600 m high"), HasSubstr("600 m by 600 m")));
}

} // namespace

} // namespace sightline
