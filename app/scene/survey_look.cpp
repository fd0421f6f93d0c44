#include "app/scene/survey_look.h"
#include "app/scene/theme.h"

namespace sightline {

QImage imageOf(const Survey& survey)
{
    QImage image(2 * static_cast<int>(survey.columns), 2 * static_cast<int>(survey.rows), QImage::Format_RGBA8888);
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const Shade& shade = survey.shades[survey.spots[static_cast<std::size_t>(y / 2) * survey.columns + x / 2]];
            std::array colour = shade.colour;
            colour[3] = shade.hatched && (x + y) % 4 < 2 ? colour[3] / 5 : colour[3];
            std::ranges::copy(colour, image.scanLine(y) + std::ptrdiff_t{4} * x);
        }
    }
    return image;
}

void addSurvey(DrawList& list, const std::shared_ptr<const Survey>& survey)
{
    list.survey = survey;
    if (!survey)
        return;
    const auto markOf = [](const Markers::Point& point) {
        return Mark{point.position, point.glyph, theme().of(point.ink), point.ink.width, qs(point.caption)};
    };
    std::ranges::transform(survey->marks, std::back_inserter(list.marks), markOf);
    std::ranges::transform(survey->key, std::back_inserter(list.key), markOf);
}

} // namespace sightline
