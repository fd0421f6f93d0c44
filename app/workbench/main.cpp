#include "app/options/output.h"
#include "app/scene/render/renderer3d.h"
#include "app/workbench/window/main_window.h"
#include "core/foundation/output_file.h"
#include "core/foundation/platform.h"

#include <QApplication>
#include <QBuffer>
#include <QSettings>
#include <QTemporaryDir>

namespace sightline {
namespace {

constexpr int kUnusable = 2;

void savePicture(QWidget& window, const Path& path)
{
    QBuffer png;
    window.grab().save(&png, "PNG");
    writeAtomically(path, [&](std::ostream& stream) { stream.write(png.data().constData(), png.size()); });
}

/// Runs until the window has nothing more to draw.
void takeScreenshot(MainWindow& window, Session& session, const Path& path)
{
    QString failure;
    QObject::connect(&session, &Session::failed, &window, [&](const QString& message) { failure = message; });
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, &window, [&] {
        if (window.settled())
            QApplication::exit();
    });
    poll.start(100);
    QApplication::exec();
    if (!failure.isEmpty())
        refuse("{}", failure.toStdString());
    savePicture(window, path);
}

int runWorkbench(int count, char** arguments)
{
    guardFiles();
    const OpenOptions options = parseOpenOptions(count, arguments);
    if (!hasDisplay() && qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    int ownCount = 1; // Qt would take flags such as --style for itself.
    const QApplication application(ownCount, arguments);

    // A screenshot is the same for everyone: it neither reads the user's layout nor adds to their recent files.
    std::optional<QTemporaryDir> scratch;
    if (!options.screenshot.empty()) {
        QSettings::setDefaultFormat(QSettings::IniFormat);
        QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, scratch.emplace().path());
    }
    prepareApplication();
    Session session(options.common.threads);
    MainWindow window(session, Renderer3D::available());
    window.show();
    if (options.follow && options.screenshot.empty())
        window.follower().start(options.common.source, options.question, options.against);
    else if (!options.common.source.file.empty())
        session.open(options.common.source, options.question, options.against);
    if (!options.screenshot.empty()) {
        takeScreenshot(window, session, options.screenshot);
        return 0;
    }
    QObject::connect(&session, &Session::failed, &window, &MainWindow::showError);
    closeOwnConsole();
    return QApplication::exec();
}

} // namespace
} // namespace sightline

int main(int count, char** arguments)
{
    try {
        return sightline::runWorkbench(count, arguments);
    } catch (const std::exception& error) {
        sightline::complain(std::string("error: ") + error.what());
        return sightline::kUnusable;
    }
}
