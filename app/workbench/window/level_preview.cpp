#include "app/workbench/window/level_preview.h"

#include "app/scene/compose.h"
#include "app/scene/theme.h"
#include "app/workbench/widgets/labels.h"
#include "core/data/import/map_files.h"
#include "core/data/import/source.h"
#include "core/tools/validate/ground_contact.h"
#include "core/world/words/phrases.h"

#include <QPainter>

namespace sightline {
namespace {

DrawList waysOf(const Match& match)
{
    constexpr std::size_t kMostPieces = 6000;
    const Teams teams(match.units);
    const std::size_t stride = match.poseCount() / kMostPieces + 1;
    DrawList list;
    for (UnitIndex unit = 0; unit < match.units.size(); ++unit) {
        const std::vector<PoseSample>& samples = match.tracks[unit].samples;
        const QColor colour = theme().team(teams.ofUnit[unit]);
        std::optional<Vec3> last;
        for (std::size_t index = 0; index < samples.size(); ++index) {
            if (samples[index].absent()) {
                last.reset();
            } else if (!last || index % stride == 0 || index + 1 == samples.size()) {
                const Vec3 position = samples[index].pose().position;
                if (last)
                    list.strokes.push_back({{*last, position}, colour, 1.4});
                else
                    list.marks.push_back({position, glyphOf(teams.ofUnit[unit]), colour, 3.5});
                last = position;
            }
        }
    }
    return list;
}

std::string levelWords(const Map& level, const MatchContext& context)
{
    std::size_t triangles = 0;
    for (const Solid& solid : level.solids)
        triangles += solid.mesh ? solid.mesh->triangles.size() : 0;
    const Vec3 size = level.bounds().size();
    std::string text = fmt::format("{} by {}, {} high", metres(size.x), metres(size.y), metres(size.z));
    if (level.terrain.empty())
        text
            += fmt::format(": {}, {}", counted(triangles, "triangle"), counted(level.foliage.size(), "foliage volume"));
    Doubts problems;
    checkGroundContact(context, problems);
    if (!problems.empty())
        return fmt::format("{}.\nWarning: {}.", text, problems.front().message());
    return text + (context.match->poseCount() > 0 ? ".\nNo unit is under or above this ground." : ".");
}

} // namespace

LevelPreview::LevelPreview(Path level, Source recording)
    : m_level(std::move(level))
    , m_recording(std::move(recording))
{
    setMinimumSize(fittedToScreen(*this, {520 + 340, 440 + 120}) - QSize(340, 120)); // The dialog needs the rest.
    setAccessibleName("Preview");
    connect(&m_worker, &Worker::failed, this, [this](const QString& message) {
        m_painter.reset();
        update();
        Q_EMIT described(message, false);
    });
}

void LevelPreview::place(const MapOptions& options)
{
    m_worker.submit([this, options](const Progress& progress) -> std::function<void()> {
        if (!m_units) {
            try {
                m_units = std::make_shared<Match>(readRecording(m_recording, progress));
            } catch (const InputError&) {
                m_units = std::make_shared<Match>(); // Opening the recording itself will say why.
            }
        }
        const Map level = GeometryFiles().read(m_level, options, m_units->info.extraAxes);
        const auto match = std::make_shared<Match>(*m_units);
        mergeMap(match->map, level);
        const MatchContext context(match, std::make_shared<Rules>(rulesOf({})));
        return [this, match, scenery = std::make_shared<const Scenery>(context), text = levelWords(level, context)] {
            m_painter.emplace().setScenery(scenery);
            m_bounds = scenery->bounds();
            m_ways = waysOf(*match);
            update();
            Q_EMIT described(qs(text), true);
        };
    });
}

void LevelPreview::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme().panel);
    if (!m_painter)
        return painter.drawText(rect(), Qt::AlignCenter, busy() ? "Reading the level…" : "No preview");
    MapProjection projection;
    projection.viewport = size();
    projection.fit(m_bounds);
    PickList picks;
    m_painter->paint(painter, m_ways, projection, 0, picks);
}

} // namespace sightline
