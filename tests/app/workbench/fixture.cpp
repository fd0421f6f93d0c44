#include "tests/app/workbench/fixture.h"

#include "app/scene/theme.h"

#include <QApplication>
#include <QLabel>
#include <QSettings>
#include <QStandardPaths>
#include <QTextDocumentFragment>

namespace sightline {

void Workbench::SetUp()
{
    QSettings::setDefaultFormat(QSettings::IniFormat); // Windows would keep them in the user's registry.
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, qs((scratch / "settings").string()));
    prepareApplication();
    start();
}

void Workbench::start(bool with3D)
{
    window.reset();
    session.emplace();
    window.emplace(*session, with3D);
    QObject::connect(&*session, &Session::failed, &*window, &MainWindow::showError);
    window->show();
    window->activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(&*window));
}

void Workbench::open(const Path& file, const QuestionOptions& question)
{
    Source source;
    source.file = file;
    session->open(source, question);
    settle();
}

void Workbench::settle()
{
    constexpr int kPatienceMilliseconds = 120'000;
    QTest::qWait(20);
    ASSERT_TRUE(QTest::qWaitFor([this] { return window->settled(); }, kPatienceMilliseconds));
    QApplication::processEvents();
}

void Workbench::press(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    QTest::keyClick(window->windowHandle(), key, modifiers);
}

void Workbench::type(const QString& text)
{
    QTest::keyClicks(QApplication::focusWidget(), text);
}

std::string Workbench::textOf(const QString& label)
{
    return QTextDocumentFragment::fromHtml(find<QLabel>(label).text())
        .toPlainText()
        .replace(u'\u00a0', u' ')
        .toStdString();
}

} // namespace sightline

int main(int count, char** arguments)
{
    testing::InitGoogleMock(&count, arguments);
    QStandardPaths::setTestModeEnabled(true); // The user's own kept edits stay as they are.
    const QApplication application(count, arguments);
    return RUN_ALL_TESTS();
}
