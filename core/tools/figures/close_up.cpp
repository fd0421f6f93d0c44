#include "core/tools/figures/close_up.h"

#include "core/tools/figures/body_parts.h"
#include "core/tools/figures/silhouette.h"
#include "core/world/words/phrases.h"

namespace sightline {

namespace {

/// What can stand in the picture, in the order of drawing. Each plant has a number of its own after these.
enum Seen : int {
    FarGround,
    FarSolid,
    OtherPlants,
    NearSmoke,
    BoxInDoubt,
    NearSolid,
    NearGround,
    NearWater,
    FirstPlant
};

/// Looks from the observer at the target, just widely enough to hold it.
class Lens {
public:
    Lens(const Vec3& eye, const std::vector<Vec3>& held)
        : m_eye(eye)
    {
        Bounds all;
        for (const Vec3& point : held)
            all.add(point);
        m_depth = std::max(kNearest, distance(eye, all.center()));
        m_basis = basisOf({bearingOf(all.center() - eye), elevationOf(all.center() - eye), 0});
        double reach = 0;
        for (const Vec3& point : held) {
            const Drawing::Point place = at(point);
            reach = std::max({reach, std::abs(place.x - 0.5), std::abs(place.y - 0.5)});
        }
        constexpr double kFilled = 0.68;
        m_height = std::clamp(2 * reach / kFilled, 0.5 / m_depth, 3.0);
    }

    double depth() const { return m_depth; }

    Drawing::Point at(const Vec3& point) const
    {
        const Vec3 way = point - m_eye;
        const double scale = 1 / (std::max(kNearest, dot(way, m_basis.forward)) * m_height);
        return {0.5 + dot(way, m_basis.right) * scale / CloseUp::kAspect, 0.5 - dot(way, m_basis.up) * scale};
    }

    Segment rayThrough(const Drawing::Point& place, double depth) const
    {
        const Vec3 own{(place.x - 0.5) * CloseUp::kAspect * m_height, 1, (0.5 - place.y) * m_height};
        return {m_eye, m_eye + m_basis(own) * depth};
    }

    Outline outlineOf(const BodyPart& part) const
    {
        const auto flattened = [&](const Vec3& point) { return Vec3{at(point).x, at(point).y, 0}; };
        Box seen{flattened(part.box.center)};
        for (std::size_t axis = 0; axis < 3; ++axis)
            seen.axes[axis]
                = (flattened(part.box.center + part.box.axes[axis]) - flattened(part.box.center - part.box.axes[axis]))
                / 2;
        Outline outline;
        for (const Vec3& corner : seen.shadow(part.round))
            outline.push_back({std::clamp(corner.x, 0.0, 1.0), std::clamp(corner.y, 0.0, 1.0)});
        return outline;
    }

private:
    static constexpr double kNearest = 0.2;

    Vec3 m_eye;
    Basis m_basis;
    double m_depth = 1;
    double m_height = 1; ///< Of the view, at a depth of one metre.
};

/// Traces the picture with the rules' own rays, so that it shows what they would meet.
class Photographer {
public:
    Photographer(
        const Lens& lens, const std::vector<BodyPart>& parts, const SightLine& focus, const Surroundings& around)
        : m_lens(lens)
        , m_focus(focus)
        , m_around(around)
    {
        for (const BodyPart& part : parts)
            m_parts.emplace_back(part.box, part.round ? FoliageShape::Ellipsoid : FoliageShape::Box);
    }

    std::vector<int> thingsAt(const Drawing::Point& place)
    {
        // Times the target's distance. Over a round earth, a longer ray would hang lower.
        const double backdrop = m_around.rules.world.earthRadius > 0 ? 1.01 : 3;
        Segment ray = m_lens.rayThrough(place, m_lens.depth() * backdrop);
        double body = kInfinity;
        for (const Volume& part : m_parts)
            body = std::min(body, part.crossing(ray).value_or(Span{kInfinity}).enter);
        const double target = body < kInfinity ? 1 : 1 / backdrop;
        ray.to = ray.at(std::min(body, 1.0));
        m_around.world.trace(m_around.query(ray), m_trace);

        std::vector<int> things;
        const double open = std::min(target, m_trace.blocker ? m_trace.blocker->share : 1);
        if (const auto& blocker = m_trace.blocker) {
            const bool near = blocker->share <= target;
            things.push_back(blocker->kind == ObstacleKind::Water && near ? NearWater
                    : blocker->kind == ObstacleKind::Solid                ? (near ? NearSolid : FarSolid)
                    : near                                                ? NearGround
                                                                          : FarGround);
        }
        if (m_trace.doubt && m_trace.doubt->kind == ObstacleKind::Solid && m_trace.doubt->share < open)
            things.push_back(BoxInDoubt);
        const auto addOnce = [&](int thing) {
            if (std::ranges::count(things, thing) == 0)
                things.push_back(thing);
        };
        for (const FoliageCrossing& crossing : m_trace.foliage) {
            if (crossing.span.enter < open)
                addOnce(decides(crossing.index) ? FirstPlant + static_cast<int>(crossing.index) : OtherPlants);
        }
        m_around.smoke.forEachOn(ray, [&](std::uint32_t, const Span& span) {
            if (span.enter < open)
                addOnce(NearSmoke);
        });
        return things;
    }

private:
    bool decides(std::uint32_t plant) const
    {
        return std::ranges::any_of(
            m_focus.foliage, [&](const Cover& cover) { return cover.crossing.index == plant && cover.counted(); });
    }

    const Lens& m_lens;
    const SightLine& m_focus;
    const Surroundings& m_around;
    std::vector<Volume> m_parts;
    Trace m_trace;
};

void drawSeen(Drawing& picture, int thing, const std::vector<Outline>& outlines)
{
    constexpr std::array kInks{Ink{Tone::Ground, 0.45}, Ink{Tone::Solid, 0.25}, Ink{Tone::Foliage, 0.26},
        Ink{Tone::Smoke, 0.5}, Ink{Tone::Approximate, 0.8}, Ink{Tone::Solid, 0.8}, Ink{Tone::Ground, 0.85},
        Ink{Tone::Water, 0.85}};
    for (const Outline& outline : outlines)
        picture.area(outline, thing < FirstPlant ? kInks[thing] : Ink{Tone::Foliage, 0.36}, thing == BoxInDoubt);
}

std::string calloutFor(const SightLine& line, const Map& map)
{
    if (const auto blocker = line.nearestBlocker())
        return "blocked by " + obstacleWords(*blocker, map);
    if (line.doubt)
        return "uncertain, " + obstacleWords(*line.doubt, map);
    return line.foliageSum > 0 ? "through " + coverWords(line, map) : "open";
}

/// The body of a third unit is no part of the world, so it is drawn from its shape.
void drawBlockingBodies(Drawing& picture, const Lens& lens, std::size_t spotter, const Explanation& explanation,
    const MatchContext& context)
{
    std::set<std::string> ids;
    for (const ExplainedRay& ray : explanation.rays.list) {
        if (ray.spotter == spotter && ray.line.blocker && ray.line.blocker->unit != nullptr)
            ids.insert(ray.line.blocker->unit->id);
    }
    for (UnitIndex unit = 0; !ids.empty() && unit < context.unitCount(); ++unit) {
        if (!ids.contains(context.match->units[unit].id))
            continue;
        const Actor actor = explanation.snapshot.actor(context, unit);
        for (const BodyPart& part : bodyPartsOf(actor.stats, actor.state.pose))
            picture.area(lens.outlineOf(part), {Tone::Solid, 0.72});
    }
}

} // namespace

std::optional<CloseUp> closeUpOf(
    const Explanation& explanation, const MatchContext& context, std::size_t ray, int columns)
{
    const RayTable& rays = explanation.rays;
    if (ray >= rays.list.size())
        return std::nullopt;
    const ExplainedRay& focus = rays.list[ray];
    const Actor target = explanation.snapshot.actor(context, explanation.question.target);
    std::vector<BodyPart> parts = bodyPartsOf(target.stats, target.state.pose);
    std::ranges::sort(
        parts, std::greater{}, [&](const BodyPart& part) { return distance(part.box.center, focus.line.ray.from); });
    std::vector<Vec3> held{target.position()};
    for (const ExplainedRay& one : rays.list)
        held.push_back(one.line.ray.to);
    for (const BodyPart& part : parts)
        held.insert(held.end(), {part.box.at({1, 1, 1}), part.box.at({-1, -1, -1})});
    const Lens lens(focus.line.ray.from, held);

    CloseUp closeUp{{1, 1, "The target as the observer sees it"}, {},
        {explanation.headline.word, explanation.headline.tone, explanation.gist},
        "from " + context.label(explanation.question.observer),
        fmt::format("{}: {}", rays.points[focus.point], calloutFor(focus.line, context.match->map))};
    const Surroundings around = explanation.snapshot.surroundings(context);
    Photographer photographer(lens, parts, focus.line, around);
    const auto seen = silhouettesOf(columns, [&](const Drawing::Point& place) { return photographer.thingsAt(place); });
    const auto front = seen.lower_bound(OtherPlants);
    for (auto thing = seen.begin(); thing != front; ++thing)
        drawSeen(closeUp.picture, thing->first, thing->second);
    for (const BodyPart& part : parts) {
        closeUp.picture.area(lens.outlineOf(part), {Tone::Claim});
        closeUp.picture.area(lens.outlineOf(part), {Tone::Shadow, std::clamp(1.05 - part.brightness, 0.0, 0.7)});
    }
    // Plants go under what blocks, which would otherwise turn green, and their outlines over it.
    const auto plants = seen.lower_bound(FirstPlant);
    for (auto thing = plants; thing != seen.end(); ++thing)
        drawSeen(closeUp.picture, thing->first, thing->second);
    for (auto thing = front; thing != plants; ++thing)
        drawSeen(closeUp.picture, thing->first, thing->second);
    drawBlockingBodies(closeUp.picture, lens, focus.spotter, explanation, context);
    // A ghost of what is hidden.
    for (const BodyPart& part : parts)
        closeUp.picture.area(lens.outlineOf(part), {Tone::Claim, 0.1});
    for (auto thing = plants; thing != seen.end(); ++thing) {
        for (Outline outline : thing->second) {
            outline.push_back(outline.front());
            closeUp.picture.line(std::move(outline), {Tone::Covered, 1, Dash::Solid, 1.6});
        }
    }
    std::set<std::string> blockers;
    for (const ExplainedRay& one : rays.list) {
        if (one.spotter != focus.spotter)
            continue;
        closeUp.points.push_back({lens.at(one.line.ray.to), &styleOf(one.line), &one == &focus});
        if (const auto blocker = one.line.nearestBlocker())
            blockers.insert(obstacleWords(*blocker, context.match->map));
    }
    if (blockers.size() == 1 && !focus.line.nearestBlocker())
        closeUp.blocker = *blockers.begin();
    return closeUp;
}

Drawing closeUpFigure(
    const CloseUp& closeUp, double width, double textRow, const std::function<double(const std::string&)>& measure)
{
    const double high = width / CloseUp::kAspect;
    const auto at
        = [&](const Drawing::Point& place) { return Drawing::Point{place.x * width, textRow + place.y * high}; };
    Drawing drawing{width, high + 3 * textRow, closeUp.picture.title};
    drawing.block(at({0, 0}), at({1, 1}), {Tone::Claim, 0.1});
    for (Drawing::Shape shape : closeUp.picture.shapes) {
        std::ranges::transform(shape.points, shape.points.begin(), at);
        drawing.shapes.push_back(std::move(shape));
    }
    const double radius = textRow * 0.21;
    const auto mark = [&](const Drawing::Point& place, const RayStyle& style) {
        drawing.symbol(place, Glyph::Dot, Tone::Paper, radius * 1.55);
        drawing.symbol(place, style.glyph, style.tone, radius);
    };
    for (const CloseUp::Point& point : closeUp.points)
        mark(at(point.place), *point.style);
    const CloseUp::Point& focus = *std::ranges::find(closeUp.points, true, &CloseUp::Point::inFocus);
    const Drawing::Point place = at(focus.place);
    const double foot = textRow + high;
    drawing.line({{place.x, place.y + radius * 2.4}, {place.x, foot}}, {Tone::Text, 1, Dash::Solid, 1.5});
    drawing.line({{0, foot}, {width, foot}}, {Tone::Text, 1, Dash::Solid, 1.5});
    mark(place, *focus.style);
    drawing.circle(place, radius * 2.4, {Tone::Text, 1, Dash::Solid, 2});
    // Without a font, each letter is allowed a little more than the usual width.
    const auto widthOf = [&](const std::string& text) {
        return measure ? measure(text) : static_cast<double>(displayWidth(text)) * 0.35 * textRow;
    };
    const auto& [word, tone, gist] = closeUp.verdict;
    const std::string heading = gist.empty() ? word : word + ": " + gist;
    drawing.text({6, textRow / 2}, heading, Drawing::Align::Start, tone);
    if (widthOf(heading) + widthOf(closeUp.title) + 20 < width)
        drawing.text({width - 6, textRow / 2}, closeUp.title, Drawing::Align::End, Tone::Dim);
    drawing.text({6, foot + textRow * 0.55}, closeUp.callout, Drawing::Align::Start, focus.style->tone);

    for (double x = 6; const RayStyle& style : kRayStyles) {
        const auto count = std::ranges::count(closeUp.points, &style, &CloseUp::Point::style);
        if (count == 0)
            continue;
        const std::string words = fmt::format("{} {}{}", count, style.tone == Tone::Covered ? "covered" : style.name,
            style.tone == Tone::Blocked && !closeUp.blocker.empty() ? " by " + closeUp.blocker : "");
        drawing.symbol({x + radius, foot + textRow * 1.5}, style.glyph, style.tone, radius);
        drawing.text({x + 2 * radius + 4, foot + textRow * 1.5}, words);
        x += 2 * radius + 12 + widthOf(words);
    }
    return drawing;
}

} // namespace sightline
