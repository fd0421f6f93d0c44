#pragma once

#include "app/scene/lamp_light.h"
#include "app/scene/sight_display.h"
#include "core/data/match/map.h"
#include "core/data/match/teams.h"
#include "core/tools/figures/close_up.h"
#include "core/tools/notes/note.h"
#include "core/tools/overlays/survey.h"

#include <QColor>
#include <QString>

/// A moment as plain things to draw. The 3D view and the map both draw from it and know nothing of the rules.
namespace sightline {

struct Shape {
    Box box;
    bool round = false;
    QColor colour; ///< Translucent shapes are drawn after the others.
};

struct PlacedMesh {
    std::shared_ptr<const Mesh> mesh;
    Vec3 position;
    Basis basis;
    QColor colour;
};

/// A unit that foliage or the ground hides from the camera.
struct HiddenBody {
    std::vector<Shape> parts;
    QColor colour;
};

struct Stroke {
    Segment line;
    QColor colour;
    double width = 1;
    Qt::PenStyle style = Qt::SolidLine;
    bool haloed = false;
    bool inDepth = false; ///< In 3D it is part of the scene: solid in the open, and dashed behind anything.
    bool isRay = false;
};

struct Mark {
    Vec3 position;
    Glyph glyph = Glyph::Dot;
    QColor colour;
    double radius = 4; ///< Pixels.
    QString caption = {};
};

/// A flat, translucent piece of the ground's surface. Its corners run anticlockwise from above.
struct Patch {
    std::array<Vec3, 4> corners;
    QColor colour;
};

struct UnitTag {
    UnitIndex unit = kNoUnit;
    Vec3 position;
    double height = 0;
    double yaw = 0;
    double gunBearing = 0;
    Glyph glyph = Glyph::Dot;
    QColor colour;
    QString name;
    QString status;
    bool selected = false;
    bool faint = false;
    std::optional<Gauge> gauge = {};
};

struct RangeRing {
    Vec3 center;
    double radius = 0;
    QColor colour;
    Qt::PenStyle style = Qt::SolidLine;
    QString caption;
};

/// A user's caption, arrow, circle or label.
struct Annotation {
    NoteKind kind = NoteKind::Label;
    QString text;
    Vec3 at;
    Vec3 tail;
    double radius = 0;
    bool selected = false;
    std::optional<std::array<double, 2>> offset = {}; ///< In place of the tail, as a Note has it.
};

enum class Labels { All, Selection, None };

struct DrawList {
    std::vector<Shape> bodies; ///< Only the 3D view draws these; the map has symbols.
    std::vector<PlacedMesh> meshes;
    std::vector<HiddenBody> hiddenBodies;
    std::vector<Shape> volumes;
    double ambientLight = 1;
    std::shared_ptr<const LampLight> lampLight;
    std::optional<CloseUp> closeUp;
    bool closeUpFills = false; ///< It takes the middle of the view, and not a corner.
    Labels labels = Labels::All;
    std::vector<std::uint32_t> crossedFoliage;
    std::vector<Patch> patches;
    std::shared_ptr<const Survey> survey;
    bool hasSurveyKey = true; ///< False where the pane beside it has the same.
    std::vector<Stroke> strokes;
    std::vector<Mark> marks;
    std::vector<Mark> numbered; ///< A gunner's marks: open diamonds, with their numbers as captions.
    std::optional<SightDisplay> sight;
    std::vector<Vec3> interests; ///< Places that are looked at closely, other than the selected units.
    std::vector<UnitTag> tags; ///< The most important first.
    std::vector<RangeRing> rings;
    std::vector<Annotation> annotations;
    Vec3 coverCenter;
    std::vector<CoverSector> cover;
    QString title;
    bool hasRays = false;
    bool hasShot = false;

    std::vector<Mark> key; ///< What the overlays' marks mean; positions do not matter.
};

} // namespace sightline
