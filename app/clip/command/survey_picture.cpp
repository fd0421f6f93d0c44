#include "app/clip/command/survey_picture.h"

#include "app/scene/map_painter.h"
#include "app/scene/survey_look.h"
#include "app/scene/theme.h"
#include "core/foundation/output_file.h"
#include "core/tools/map_survey/survey_report.h"

#include <QBuffer>
#include <QGuiApplication>
#include <QPainter>

namespace sightline {
namespace {

constexpr double kSurveyWidth = 1040;
constexpr double kSurveyPad = 12;

Bounds shownPart(const Survey& shading)
{
    return {shading.origin, shading.origin + Vec3{1.0 * shading.columns, 1.0 * shading.rows, 0} * shading.side};
}

void paintSide(QPainter& painter, const MapSurvey::Side& side, const QString& title, const QSizeF& size, double header)
{
    DrawList list;
    addSurvey(list, std::make_shared<const Survey>(side.shading));
    list.title = title;
    MapProjection projection;
    projection.viewport = size - QSizeF(0, header + 2 * kSurveyPad);
    projection.fit(shownPart(side.shading));
    projection.viewport = size;
    projection.center.y += (header / 2 - kSurveyPad) / projection.pixelsPerMetre;
    MapPainter map;
    map.setScenery(std::make_shared<const Scenery>(side.context));
    PickList unused;
    map.paint(painter, list, projection, 0, unused);
}

} // namespace

void saveSurveyPicture(const MapSurvey& survey, const Path& path)
{
    QFont font = QGuiApplication::font();
    font.setPixelSize(15);
    const QFontMetricsF metrics(font);
    const Survey& first = survey.sides.front().shading;
    const bool compared = survey.sides.size() > 1;
    const double header
        = (metrics.height() + 3) * static_cast<double>(std::max<std::size_t>(first.key.size(), compared ? 1 : 0) + 2)
        + 32;
    const Vec3 extent = shownPart(first).size();
    const QSizeF pane(kSurveyWidth, std::round(header + kSurveyWidth * std::clamp(extent.y / extent.x, 0.3, 1.0)));
    const double width = pane.width() * static_cast<double>(survey.sides.size());
    const QString caption
        = qs(survey.report["headline"].get<std::string>() + "\n" + settingWords(survey.report) + " North is up.");
    const QRectF text = metrics.boundingRect(
        {kSurveyPad, pane.height() + kSurveyPad, width - 2 * kSurveyPad, 0}, Qt::TextWordWrap, caption);

    QImage image(QSizeF(width, text.bottom() + kSurveyPad).toSize(), QImage::Format_RGB32);
    image.fill(theme().window);
    QPainter painter(&image);
    painter.setFont(font);
    painter.setPen(theme().text);
    painter.drawText(QRectF(text.topLeft(), QSizeF(width - 2 * kSurveyPad, text.height())), Qt::TextWordWrap, caption);
    for (const MapSurvey::Side& side : survey.sides) {
        const bool isB = &side != &survey.sides.front();
        painter.save();
        painter.translate(isB ? pane.width() : 0, 0);
        painter.setClipRect(QRectF({}, pane));
        paintSide(painter, side,
            qs(isB             ? "B: " + survey.report["b"]["changes"].get<std::string>()
                    : compared ? "A"
                               : ""),
            pane, header);
        painter.restore();
    }
    painter.end();
    QBuffer png;
    image.save(&png, "PNG");
    writeText(path, {png.data().constData(), static_cast<std::size_t>(png.size())});
}

} // namespace sightline
