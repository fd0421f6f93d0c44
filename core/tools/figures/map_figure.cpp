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
            const double opacity = std::round(25 * std::clamp(0.5 + shade, 0.15, 1.0)) / 25;
            // One block for a run of like pixels keeps the page small.
            Drawing::Shape* last = drawing.shapes.empty() ? nullptr : &drawing.shapes.back();
            if (last != nullptr && last->ink.opacity == opacity && last->points[1].x == x && last->points[0].y == y)
                last->points[1].x += kPixel;
            else
                drawing.block({x, y}, {x + kPixel, y + kPixel}, {Tone::Ground, opacity});
        }
    }
}

/// Those that are the same from `first` through `last`, or else those that are not.
void drawObjects(Drawing& drawing, const MapFrame& frame, const Surroundings& surroundings,
    std::pair<Tick, Tick> during, bool changing)
{
    const std::size_t mostShapes = drawing.shapes.size() + (changing ? 60 : 3000);
    const World& world = surroundings.world;
    const auto outline = [&](const Box& box, bool round, const Ink& ink) {
        std::vector<Drawing::Point> points;
        if (!frame.shows(box.bounds()) || drawing.shapes.size() >= mostShapes)
            return;
        std::ranges::transform(
            box.shadow(round), std::back_inserter(points), [&](const Vec3& point) { return frame.at(point); });
        drawing.area(points, ink);
    };
    const auto isWanted = [&](const auto& object, std::size_t index) {
        const auto placeAt = [&](Tick tick) {
            return std::pair(world.exists(object, tick), world.boxOf(object, index, tick).at({1, 1, 1}));
        };
        return world.exists(object, surroundings.tick) && changing == (placeAt(during.first) != placeAt(during.second));
    };
    for (const Smoke& smoke : changing ? surroundings.smoke.all() : std::span<const Smoke>{})
        outline(Box::turned(smoke.center, Vec3{2, 2, 2} * smoke.radius), true, {Tone::Smoke, 0.5});
    for (std::size_t index = 0; index < surroundings.map.solids.size(); ++index) {
        if (const Solid& solid = surroundings.map.solids[index]; isWanted(solid, index))
            outline(solid.mesh ? Box::turned(solid.bounds().center(), solid.bounds().size())
                               : world.boxOf(solid, index, surroundings.tick),
                false, solid.approximate || solid.mesh ? Ink{Tone::Approximate, 0.4} : Ink{Tone::Solid});
    }
    for (std::size_t index = 0; index < surroundings.map.foliage.size(); ++index) {
        if (const Foliage& foliage = surroundings.map.foliage[index]; isWanted(foliage, index))
            outline(world.boxOf(foliage, index, surroundings.tick), foliage.shape == FoliageShape::Ellipsoid,
                {Tone::Foliage, 0.65});
    }
}

void drawRays(Drawing& drawing, const MapFrame& frame, const Explanation& explanation)
{
    constexpr std::size_t kMostRays = 24;
    const auto draw = [&](const SightLine& line, bool decides) {
        const RayStyle& style = styleOf(line);
        const auto blocker = line.nearestBlocker();
        const Drawing::Point end = frame.at(line.ray.at(blocker ? blocker->share : 1));
        drawing.line({frame.at(line.ray.from), end}, {style.tone, decides ? 1 : 0.3, style.dash, decides ? 2.5 : 0.7});
        if (blocker && decides)
            drawing.symbol(end, style.glyph, style.tone, 6);
    };
    const std::vector<ExplainedRay>& rays = explanation.rays.list;
    for (std::size_t index = 0; index < rays.size(); index += (rays.size() - 1) / kMostRays + 1)
        draw(rays[index].line, false);
    if (!rays.empty())
        draw(*explanation.decidingLine(), true);
}

void drawPair(Drawing& drawing, const MapFrame& frame, const Explanation& explanation, const MatchContext& context)
{
    std::string key = fmt::format("North is up; {} across.", metres(kMapSide / frame.scale));
    if (!explanation.markers.rings.empty()) {
        const Markers::Ring& ring = explanation.markers.rings.front();
        drawing.circle(frame.at(ring.center), ring.radius * frame.scale, {ring.ink.tone, 1, ring.ink.dash, 1.5});
        key += fmt::format(" The ring: {}.", ring.caption);
    }
    drawRays(drawing, frame, explanation);
    for (const bool looks : {true, false}) {
        const UnitIndex unit = looks ? explanation.question.observer : explanation.question.target;
        if (!explanation.snapshot.unitStates[unit].placed)
            continue;
        const Vec3& place = explanation.snapshot.position(unit);
        const Drawing::Point point = frame.at(place);
        const bool west = point.x < kMapSide / 2;
        const bool north = place.y > frame.center.y || (place.y == frame.center.y && looks);
        drawing.symbol(point, looks ? Glyph::Dot : Glyph::Diamond, looks ? Tone::Claim : Tone::Spotted, 6);
        drawing.text({point.x + (west ? -20 : 20), point.y + (north ? -18 : 18)},
            fmt::format("{} ({})", context.label(unit), looks ? "observer" : "target"),
            west ? Drawing::Align::Start : Drawing::Align::End);
    }
    drawing.text({8, kMapSide - 12}, key);
}

} // namespace

std::optional<MapFilm> mapFilm(
    std::span<const Explanation> explanations, const MatchContext& context, std::span<const Vec3> shell)
{
    Bounds places;
    for (const Explanation& one : explanations) {
        for (const UnitIndex unit : {one.question.observer, one.question.target}) {
            if (one.snapshot.unitStates[unit].placed)
                places.add(flat(one.snapshot.position(unit)));
        }
    }
    if (places.empty())
        return std::nullopt;
    const MapFrame frame{places.center(), kMapSide / (length(places.size()) * 1.3 + 30)};
    const std::pair during(explanations.front().question.tick, explanations.back().question.tick);
    MapFilm film{{kMapSide, kMapSide, "The ground, from above"}, {}};
    shadeGround(film.ground, frame, explanations.front().snapshot.surroundings(context));
    drawObjects(film.ground, frame, explanations.front().snapshot.surroundings(context), during, false);
    if (!shell.empty()) {
        film.ground.line({frame.at(shell.front()), frame.at(shell.back())}, {Tone::Text, 1, Dash::DashDot, 2});
        film.ground.symbol(frame.at(shell.back()), Glyph::Triangle, Tone::Text, 5);
    }
    for (const Explanation& one : explanations) {
        Drawing& drawing = film.frames.emplace_back(Drawing{kMapSide, kMapSide, "The two units and their rays"});
        drawObjects(drawing, frame, one.snapshot.surroundings(context), during, true);
        drawPair(drawing, frame, one, context);
    }
    return film;
}

} // namespace sightline
