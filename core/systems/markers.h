#pragma once

#include "core/data/match/teams.h"
#include "core/world/sight/sight_line.h"

namespace sightline {

/// What a system wants shown in the scene, with no word of how it is painted.

/// The meaning of a colour. Each painter has its own palette.
enum class Tone {
    Text,
    Dim,
    Grid,
    Open,
    Covered,
    Spotted,
    Blocked,
    Uncertain,
    Lingering,
    Claim,
    Changed,
    Light,
    Ground,
    Solid,
    Approximate,
    Foliage,
    Smoke,
    Shadow,
    Paper,
    Water
};
constexpr auto namesOf(Tone)
{
    return std::array{"text", "dim", "grid", "open", "covered", "spotted", "blocked", "uncertain", "lingering", "claim",
        "changed", "light", "ground", "solid", "approximate", "foliage", "smoke", "shadow", "paper", "water"};
}

/// For a meter that is over so many of its thresholds.
constexpr Tone alertTone(int level)
{
    return std::array{Tone::Open, Tone::Covered, Tone::Spotted, Tone::Blocked}[level];
}

enum class Dash { Solid, Dashed, Dotted, DashDot };
enum class Glyph { Dot, Ring, Cross, Diamond, Square, Triangle, Question };

struct Ink {
    Tone tone = Tone::Text;
    double opacity = 1;
    Dash dash = Dash::Solid;
    double width = 1; ///< Of a line, or the radius of a glyph, in pixels.
};

/// How one kind of ray is told apart: by colour, dashes and a glyph together.
struct RayStyle {
    Tone tone = Tone::Open;
    Dash dash = Dash::Solid;
    Glyph glyph = Glyph::Dot;
    const char* name = "";
};

inline constexpr std::array<RayStyle, 4> kRayStyles{
    {{Tone::Open, Dash::Solid, Glyph::Dot, "open"}, {Tone::Covered, Dash::Dashed, Glyph::Ring, "through foliage"},
        {Tone::Uncertain, Dash::DashDot, Glyph::Question, "uncertain"},
        {Tone::Blocked, Dash::Dotted, Glyph::Cross, "blocked"}}};

inline const RayStyle& styleOf(const SightLine& line)
{
    if (line.clearance() == Clearance::Open)
        return kRayStyles[line.foliageSum > 0 ? 1 : 0];
    return kRayStyles[line.clearance() == Clearance::Uncertain ? 2 : 3];
}

struct Gauge {
    double filled = 0; ///< From 0 to 1.
    std::array<double, 2> notches{};
    Tone tone = Tone::Text;
};

struct Markers {
    struct Line {
        Segment ends;
        Ink ink;
    };

    struct Point {
        Vec3 position;
        Glyph glyph = Glyph::Dot;
        Ink ink;
        std::string caption = {};
    };

    /// A piece of the ground's surface. Its corners run anticlockwise from above.
    struct Area {
        std::array<Vec3, 4> corners;
        Ink ink;
    };

    struct Ring {
        Vec3 center;
        double radius = 0;
        Ink ink;
        std::string caption;
    };

    struct Block {
        Box box;
        Ink ink;
    };

    /// Where a unit is thought to be.
    struct Ghost {
        UnitIndex unit = kNoUnit;
        Vec3 position;
    };

    /// In place of the usual words on a unit's label.
    struct Status {
        UnitIndex unit = kNoUnit;
        std::string words;
        Gauge gauge;
    };

    std::vector<Line> lines;
    std::vector<Point> points;
    std::vector<Area> areas;
    std::vector<Ring> rings; ///< The first is the one that decides.
    std::vector<Block> blocks;
    std::vector<Ghost> ghosts;
    std::vector<Status> statuses;
    std::vector<CoverSector> cover; ///< Round the selected target.
    bool labelsTellTeamSight = true; ///< Whether labels say "spotted" or "lingering".
};

} // namespace sightline
