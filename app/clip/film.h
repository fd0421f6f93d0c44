#pragma once

#include "app/clip/burn_in.h"
#include "app/clip/clip_camera.h"
#include "app/scene/map_painter.h"
#include "app/scene/scene_painter.h"

namespace sightline {

/// What the clips of one match share, because it is slow to make.
class Studio {
public:
    explicit Studio(std::shared_ptr<const Scenery> scenery)
        : m_scenery(std::move(scenery))
    {
    }

    /// Each side may have a map of its own.
    const std::shared_ptr<const Scenery>& scenery(NoteSide side, const MatchContext& context);
    MapPainter& map(NoteSide side) { return sideOf(side).map; }

    /// Refuses where there is no OpenGL.
    ScenePainter& scene();

private:
    struct Side {
        std::shared_ptr<const Scenery> scenery;
        MapPainter map;
    };

    Side& sideOf(NoteSide side) { return m_sides[side == NoteSide::B ? 1 : 0]; }

    std::shared_ptr<const Scenery> m_scenery;
    std::array<Side, 2> m_sides;
    std::optional<ScenePainter> m_scene;
};

/// The frames of a clip. Each depends on its own time and on no clock, so any can be drawn at any speed.
class Film {
public:
    Film(ClipPlan plan, const ClipStyle& style, Studio& studio);
    Film(const Film&) = delete;
    Film& operator=(const Film&) = delete;

    const ClipPlan& plan() const { return m_plan; }
    const ClipStyle& style() const { return m_style; }
    int frameCount() const;
    /// The first frame that shows the deciding tick, or else the clip's first.
    int keyFrame() const;
    Pace::Instant instantOf(int frame) const { return m_pace.at(frame / m_style.framesPerSecond); }
    QImage frame(int index);
    /// Where on the last frame's first pane a point of the world lies, in pixels.
    std::optional<QPointF> pixelOf(const Vec3& point) const;
    /// How that frame looks at the match.
    TakeView viewOf(int frame) const;

private:
    void paintPicture(QPainter& painter, ViewModel& viewModel, int frame, NoteSide side);

    ClipPlan m_plan;
    ClipStyle m_style;
    Studio& m_studio;
    Pace m_pace;
    QFont m_font;
    double m_scale; ///< Pixels for each unit of the layout.
    std::vector<BurnIn> m_sides;
    QSizeF m_pane;
    QSizeF m_picture;
    double m_header;
    std::array<QString, 2> m_titles; ///< Of A and of B.
    std::optional<ClipCamera> m_clipCamera;
    bool m_onMap = false;
    Camera m_camera;
    MapProjection m_map;
    QImage m_last;
    std::pair<double, double> m_lastInstant{-1, -1};
};

} // namespace sightline
