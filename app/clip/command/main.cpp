#include "app/clip/command/clip_command.h"
#include "app/clip/command/survey_picture.h"
#include "app/clip/export.h"
#include "app/clip/private_display.h"
#include "app/options/output.h"
#include "app/options/survey_command.h"
#include "core/foundation/output_file.h"
#include "core/foundation/platform.h"

#include <QGuiApplication>

#include <csignal>

namespace sightline {
namespace {

std::atomic<bool> clipStopWanted = false;

void runSurveyWithPicture(int count, char** arguments)
{
    const SurveyOptions options = parseSurveyOptions(count, arguments);
    paintWithoutDisplay();
    qputenv("QT_LOGGING_RULES", "default.warning=false");
    int ownCount = 1;
    const QGuiApplication application(ownCount, arguments);
    runSurvey(options, [&](const MapSurvey& survey) { saveSurveyPicture(survey, options.output); });
}

void runClip(int count, char** arguments)
{
    keepLineEnds();
    guardFiles();
    if (count > 1 && std::string_view(arguments[1]) == kSurveyArgument)
        return runSurveyWithPicture(count - 1, arguments + 1);
    const ClipOptions options = parseClipOptions(count, arguments);
    const ClipStyle style = options.style();
    for (const int signal : {SIGINT, SIGTERM})
        std::signal(signal, [](int) { clipStopWanted = true; });
    checkEncoder(style.format);

    std::optional<PrivateDisplay> display;
    if (style.layout == Layout::Map) {
        paintWithoutDisplay();
    } else if (!hasDisplay()) {
        display.emplace();
        qputenv("QT_QPA_PLATFORM", "xcb");
    } else if (qgetenv("QT_QPA_PLATFORM") == "offscreen") {
        qunsetenv("QT_QPA_PLATFORM"); // Qt 3D draws nothing there.
    }
    qputenv("QT_LOGGING_RULES", "default.warning=false");
    int ownCount = 1;
    const QGuiApplication application(ownCount, arguments);
    makeClips(options, [] {
        if (clipStopWanted)
            throw Cancelled();
    });
}

} // namespace
} // namespace sightline

int main(int count, char** arguments)
{
    try {
        sightline::runClip(count, arguments);
        return 0;
    } catch (const sightline::Cancelled&) {
        sightline::complain("error: stopped; the unfinished clip was not written");
    } catch (const std::exception& error) {
        sightline::complain(std::string("error: ") + error.what());
    }
    return 2;
}
