#include "core/tools/figures/figures.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

constexpr double kMapSide = 480;

/// A square round the pair, north up.
struct MapFrame {
    Vec3 center;
    double scale = 1;

    Drawing::Point at(const Vec3& place) const
    {
        return {kMapSide / 2 + (place.x - center.x) * scale, kMapSide / 2 - (place.y - center.y) * scale};
    }
    bool shows(const Bounds& bounds) const
    {
        return !Bounds{center, center}.padded(kMapSide / 2 / scale).isBeside({bounds.low, bounds.high});
    }
};

/// Lit from the north-west.
void shadeGround(Drawing& drawing, const MapFrame& frame, const Surroundings& surroundings)
{
    constexpr int kPixel = 6;
    const double step = kPixel / frame.scale;
    for (int row = 0; row < kMapSide / kPixel; ++row) {
        for (int column = 0; column < kMapSide / kPixel; ++column) {
            const double x = column * kPixel;
            const double y = row * kPixel;
            const Vec3 place = frame.center
                + Vec3{x + kPixel / 2.0 - kMapSide / 2, kMapSide / 2 - y - kPixel / 2.0, 0} / frame.scale;
            const auto ground = surroundings.world.groundAt(place.x, place.y, surroundings.tick);
            if (!ground || std::isnan(*ground))
                continue;
            const double toLight
                = surroundings.world.groundAt(place.x - step, place.y + step, surroundings.tick).value_or(*ground);
            const double shade = std::isnan(toLight) ? 0 : (toLight - *ground) / step;
            drawing.block({x, y}, {x + kPixel, y + kPixel}, {Tone::Ground, std::clamp(0.5 + shade, 0.15, 1.0)});
        }
    }
}

void drawObjects(Drawing& drawing, const MapFrame& frame, const Surroundings& surroundings)
{
    const auto outline = [&](const Box& box, bool round, const Ink& ink) {
        std::vector<Drawing::Point> points;
        if (!frame.shows(box.bounds()))
            return;
        std::ranges::transform(
            box.shadow(round), std::back_inserter(points), [&](const Vec3& point) { return frame.at(point); });
        drawing.area(points, ink);
    };
    for (std::size_t index = 0; const Solid& solid : surroundings.map.solids) {
        const Box box = surroundings.world.boxOf(solid, index++, surroundings.tick);
        if (surroundings.world.exists(solid, surroundings.tick))
            outline(solid.mesh ? Box::turned(solid.bounds().center(), solid.bounds().size()) : box, false,
                solid.approximate || solid.mesh ? Ink{Tone::Approximate, 0.4} : Ink{Tone::Solid});
    }
    for (std::size_t index = 0; const Foliage& foliage : surroundings.map.foliage) {
        const Box box = surroundings.world.boxOf(foliage, index++, surroundings.tick);
        if (surroundings.world.exists(foliage, surroundings.tick))
            outline(box, foliage.shape == FoliageShape::Ellipsoid, {Tone::Foliage, 0.65});
    }
    for (const Smoke& smoke : surroundings.smoke)
        outline(Box::turned(smoke.center, Vec3{2, 2, 2} * smoke.radius), true, {Tone::Smoke, 0.5});
}

} // namespace

Drawing mapFigure(const Explanation& explanation, const MatchContext& context)
{
    const SightLine& line = *explanation.decidingLine();
    const Vec3 observer = explanation.snapshot.position(explanation.question.observer);
    const Vec3 target = explanation.snapshot.position(explanation.question.target);
    const MapFrame frame{mix(observer, target, 0.5), kMapSide / (distance(observer, target) * 1.3 + 60)};
    const Surroundings surroundings = explanation.snapshot.surroundings(context);

    Drawing drawing{kMapSide, kMapSide, "The two units from above"};
    shadeGround(drawing, frame, surroundings);
    drawObjects(drawing, frame, surroundings);
    std::string key = fmt::format("North is up; {} across.", metres(kMapSide / frame.scale));
    if (!explanation.markers.rings.empty()) {
        const Markers::Ring& ring = explanation.markers.rings.front();
        drawing.circle(frame.at(ring.center), ring.radius * frame.scale, {ring.ink.tone, 1, ring.ink.dash, 1.5});
        key += fmt::format(" The ring: {}.", ring.caption);
    }

    const RayStyle& style = styleOf(line);
    const auto blocker = line.nearestBlocker();
    const Drawing::Point end = frame.at(line.ray.at(blocker ? blocker->share : 1));
    drawing.line({frame.at(line.ray.from), end}, {style.tone, 1, style.dash, 2.5});
    if (blocker)
        drawing.symbol(end, style.glyph, style.tone, 6);

    for (const bool looks : {true, false}) {
        const Vec3& place = looks ? observer : target;
        const Drawing::Point point = frame.at(place);
        const bool west = point.x < kMapSide / 2;
        const bool north = place.y > frame.center.y || (place.y == frame.center.y && looks);
        drawing.symbol(point, looks ? Glyph::Dot : Glyph::Diamond, looks ? Tone::Claim : Tone::Spotted, 6);
        drawing.text({point.x + (west ? -20 : 20), point.y + (north ? -18 : 18)},
            fmt::format("{} ({})", context.label(looks ? explanation.question.observer : explanation.question.target),
                looks ? "observer" : "target"),
            west ? Drawing::Align::Start : Drawing::Align::End);
    }
    drawing.text({8, kMapSide - 12}, key);
    return drawing;
}

} // namespace sightline
