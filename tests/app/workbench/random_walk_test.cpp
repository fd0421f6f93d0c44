#include "core/foundation/math/random.h"
#include "tests/app/workbench/fixture.h"

#include <QAbstractItemView>
#include <QAction>
#include <QDialog>
#include <QMenu>
#include <QTimer>

namespace sightline {
namespace {

template <class Object>
Object* anyOf(QList<Object*> objects, Random& random, const auto& usable)
{
    objects.removeIf([&](Object* object) { return !usable(*object); });
    return objects.empty() ? nullptr : objects[static_cast<qsizetype>(random.below(objects.size()))];
}

void useMouse(QWidget& window, Random& random)
{
    const auto place = [&](const QWidget& widget) {
        return QPoint(static_cast<int>(random.below(widget.width())), static_cast<int>(random.below(widget.height())));
    };
    const QPoint from = place(window);
    const Qt::MouseButton button = random.chance(0.8) ? Qt::LeftButton : Qt::RightButton;
    // Dragging a title or a tab would start the window system's own drag, which waits for a real mouse.
    const QWidget* under = window.childAt(from);
    if (under == nullptr || under->inherits("QDockWidget") || under->inherits("QTabBar") || under->inherits("QMenuBar"))
        return;
    const QPoint to = random.chance(0.6) ? from : place(window);
    QTest::mousePress(window.windowHandle(), button, {}, from);
    QTest::mouseMove(window.windowHandle(), to);
    QTest::mouseRelease(window.windowHandle(), button, {}, to);
}

// SIGHTLINE_WALK sets the number of actions, and with it the seed.
TEST_F(Workbench, SurvivesARandomWalk)
{
    const int actions
        = qEnvironmentVariableIsSet("SIGHTLINE_WALK") ? qEnvironmentVariableIntValue("SIGHTLINE_WALK") : 200;
    std::vector<Path> files;
    for (const char* name : {"shot.slr", "override.slr", "far-guard.slr", "fog.slr"})
        files.push_back(scratch.write(name, contentOf(projectFile("replays") / name)));
    QTimer dismisser;
    QObject::connect(&dismisser, &QTimer::timeout, [] {
        for (QWidget* widget : QApplication::topLevelWidgets()) {
            if (widget->isVisible() && (widget->inherits("QDialog") || widget->inherits("QMenu")))
                widget->close();
        }
    });
    dismisser.start(30);
    const auto alive = [&] {
        open(files[0]);
        QTest::qWait(100);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        return QApplication::allWidgets().size();
    };
    const auto widgetsBefore = alive();

    Random random(actions);
    for (int action = 0; action < actions; ++action) {
        const double choice = random.unit();
        if (choice < 0.03) {
            open(random.oneOf(files));
        } else if (choice < 0.15) {
            session->seek(static_cast<Tick>(random.below(session->match().end + 1)));
        } else if (choice < 0.25) {
            session->pick(static_cast<UnitIndex>(random.below(session->match().units.size())), random.chance(0.5));
        } else if (choice < 0.6) {
            useMouse(*window, random);
        } else if (QAction* chosen = anyOf(window->findChildren<QAction*>(), random, [](const QAction& one) {
                       return one.isEnabled() && one.menu() == nullptr && !one.text().remove('&').startsWith("Quit");
                   })) {
            chosen->trigger();
        }
        QTest::qWait(2);
        ASSERT_TRUE(session->playhead() >= 0 && session->playhead() <= session->match().end) << action;
    }
    EXPECT_LT(alive(), widgetsBefore * 2);
}

} // namespace

} // namespace sightline
