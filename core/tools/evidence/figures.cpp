#include "core/tools/evidence/figures.h"

#include "core/tools/evidence/markup.h"
#include "core/tools/figures/side_view.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

class Svg {
public:
    Svg(double width, double height, std::string_view title)
        : m_text(fmt::format(R"(<svg viewBox="0 0 {} {}" role="img" aria-label="{}">)", width, height, title))
    {
    }

    void rect(std::string_view style, double x, double y, double width, double height, std::string_view fill = {})
    {
        m_text += fmt::format(R"(<rect class="{}" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"{}/>)", style, x,
            y, width, height, fill.empty() ? "" : fmt::format(R"( fill="{}")", fill));
    }

    void line(std::string_view style, const Vec3& from, const Vec3& to)
    {
        m_text += fmt::format(
            R"(<line class="{}" x1="{:.1f}" y1="{:.1f}" x2="{:.1f}" y2="{:.1f}"/>)", style, from.x, from.y, to.x, to.y);
    }

    void circle(std::string_view style, const Vec3& center, double radius)
    {
        m_text += fmt::format(
            R"(<circle class="{}" cx="{:.1f}" cy="{:.1f}" r="{:.1f}"/>)", style, center.x, center.y, radius);
    }

    void polygon(std::string_view style, const std::vector<Vec3>& points)
    {
        m_text += fmt::format(R"(<polygon class="{}" points=")", style);
        for (const Vec3& point : points)
            m_text += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
        m_text += "\"/>";
    }

    void text(std::string_view style, const Vec3& place, std::string_view words)
    {
        m_text += fmt::format(
            R"(<text class="{}" x="{:.1f}" y="{:.1f}">{}</text>)", style, place.x, place.y, markupText(words));
    }

    std::string finish() const { return m_text + "</svg>"; }

private:
    std::string m_text;
};

constexpr double kMapSide = 480;

/// A square round the pair, north up.
struct MapFrame {
    Vec3 center;
    double scale = 1;

    Vec3 at(const Vec3& place) const
    {
        return {kMapSide / 2 + (place.x - center.x) * scale, kMapSide / 2 - (place.y - center.y) * scale, 0};
    }
    bool shows(const Bounds& bounds) const
    {
        return !Bounds{center, center}.padded(kMapSide / 2 / scale).isBeside({bounds.low, bounds.high});
    }
};

void shadeGround(Svg& svg, const MapFrame& frame, const Surroundings& surroundings)
{
    constexpr int kPixel = 6;
    const double step = kPixel / frame.scale;
    for (int y = 0; y < kMapSide; y += kPixel) {
        for (int x = 0; x < kMapSide; x += kPixel) {
            const Vec3 place = frame.center
                + Vec3{x + kPixel / 2.0 - kMapSide / 2, kMapSide / 2 - y - kPixel / 2.0, 0} / frame.scale;
            const auto ground = surroundings.world.groundAt(place.x, place.y, surroundings.tick);
            if (!ground || std::isnan(*ground))
                continue;
            const double toLight
                = surroundings.world.groundAt(place.x - step, place.y + step, surroundings.tick).value_or(*ground);
            const int light = static_cast<int>(
                std::clamp(196 + (std::isnan(toLight) ? 0 : (*ground - toLight) / step * 130), 120.0, 235.0));
            svg.rect("g", x, y, kPixel, kPixel, fmt::format("#{:02x}{:02x}{:02x}", light, light + 4, light - 28));
        }
    }
}

void drawObjects(Svg& svg, const MapFrame& frame, const Surroundings& surroundings)
{
    const auto outline = [&](std::string_view style, const MapObject& object, const Box& box, bool round) {
        if (!frame.shows(box.bounds()) || !surroundings.world.exists(object, surroundings.tick))
            return;
        std::vector<Vec3> points = box.shadow(round);
        std::ranges::transform(points, points.begin(), [&](const Vec3& point) { return frame.at(point); });
        svg.polygon(style, points);
    };
    for (const Solid& solid : surroundings.map.solids)
        outline(solid.approximate || solid.mesh ? "approximate" : "solid", solid,
            solid.mesh ? Box::turned(solid.bounds().center(), solid.bounds().size()) : solid.box, false);
    for (const Foliage& foliage : surroundings.map.foliage)
        outline("foliage", foliage, foliage.box, foliage.shape == FoliageShape::Ellipsoid);
    for (const Smoke& smoke : surroundings.smoke)
        svg.circle("smoke", frame.at(smoke.center), smoke.radius * frame.scale);
}

/// The ray up to where it is blocked, with a cross there.
void drawRay(Svg& svg, const SightLine& line, const auto& at)
{
    const auto blocker = line.nearestBlocker();
    svg.line(fmt::format("ray {}", rayClassOf(line)), at(0), at(blocker ? blocker->share : 1));
    if (blocker)
        svg.text("middle cross", at(blocker->share) + Vec3{0, 6, 0}, "×");
}

} // namespace

std::string_view rayClassOf(const SightLine& line)
{
    if (line.clearance() == Clearance::Open)
        return line.foliageSum > 0 ? "covered" : "open";
    return line.clearance() == Clearance::Uncertain ? "uncertain" : "blocked";
}

std::string mapFigure(const Explanation& explanation, const MatchContext& context)
{
    const SightLine& line = *explanation.decidingLine();
    const auto& [check, grid] = std::tie(explanation.check, explanation.grid);
    const double limit = check ? check->reach.most : grid->gridObserver.range(Sense::Sight);
    const bool limitKnown = check ? check->spottingDistance.has_value() : limit != GridObserver::kAnyRange;
    const Vec3 observer = explanation.snapshot.unitStates[explanation.question.observer].pose.position;
    const Vec3 target = explanation.snapshot.unitStates[explanation.question.target].pose.position;
    const MapFrame frame{mix(observer, target, 0.5), kMapSide / (distance(observer, target) * 1.3 + 60)};
    const Surroundings surroundings = explanation.snapshot.surroundings(context);
    Svg svg(kMapSide, kMapSide, "The two vehicles from above");
    shadeGround(svg, frame, surroundings);
    drawObjects(svg, frame, surroundings);
    if (check || limitKnown)
        svg.circle("limit", frame.at(observer), limit * frame.scale);
    drawRay(svg, line, [&](double share) { return frame.at(line.ray.at(share)); });
    for (const auto& [unit, place] :
        {std::pair(explanation.question.observer, observer), std::pair(explanation.question.target, target)}) {
        const bool looks = unit == explanation.question.observer;
        const Vec3 point = frame.at(place);
        svg.circle(looks ? "observer" : "target", point, 6);
        svg.text(point.x < kMapSide / 2 ? "halo" : "halo end",
            point
                + Vec3{point.x < kMapSide / 2 ? -20.0 : 20.0,
                    place.y > frame.center.y || (place.y == frame.center.y && looks) ? -13.0 : 23.0, 0},
            fmt::format("{} ({})", context.label(unit), looks ? "observer" : "target"));
    }
    svg.text("halo", {8, kMapSide - 8, 0},
        fmt::format("North is up; {} across.", metres(kMapSide / frame.scale))
            + (check || limitKnown
                    ? fmt::format(" The ring is {} {}.", limitKnown ? "the limit," : "at most", metres(limit))
                    : ""));
    return svg.finish();
}

std::string profileFigure(const Explanation& explanation, const MatchContext& context)
{
    constexpr double kWidth = 960;
    constexpr double kHeight = 170;
    const SightLine& line = *explanation.decidingLine();
    const SideView view = sideViewOf(line.ray, explanation.snapshot.surroundings(context));
    const auto at = [&](double along, double height) {
        return Vec3{10 + (kWidth - 20) * along / std::max(view.length, 0.01),
            kHeight * (view.high - height) / (view.high - view.low), 0};
    };
    Svg svg(kWidth, kHeight + 22, "The ground along the deciding ray");
    for (const SideView::Slab& slab : view.slabs) {
        constexpr std::array kStyles{"solid", "approximate", "foliage", "smoke"};
        const Vec3 corner = at(slab.from, slab.top);
        const Vec3 size = at(slab.to, std::max(slab.bottom, view.low)) - corner;
        svg.rect(kStyles[static_cast<std::size_t>(slab.thing)], corner.x, corner.y, std::max(1.0, size.x),
            std::max(0.0, size.y));
    }
    std::vector<Vec3> ground{at(view.length, view.low), at(0, view.low)};
    for (const SideView::Column& column : view.columns)
        ground.push_back(at(column.along, std::fmax(column.ground.value_or(view.low), view.low)));
    svg.polygon("ground", ground);
    drawRay(svg, line, [&](double share) { return at(share * view.length, line.ray.at(share).z); });
    svg.circle("observer", at(0, line.ray.from.z), 5);
    svg.circle("target", at(view.length, line.ray.to.z), 5);
    svg.text("", {4, kHeight + 16, 0}, "observer");
    svg.text("middle", {kWidth / 2, kHeight + 16, 0},
        fmt::format(
            "{} across, {} high; a gap in the ground is unknown", metres(view.length), metres(view.high - view.low)));
    svg.text("end", {kWidth - 4, kHeight + 16, 0}, "target");
    return svg.finish();
}

std::string meterFigure(const MeterReport& meter, Tick tick, const Execution& execution)
{
    constexpr double kLeft = 130;
    constexpr double kWidth = 960;
    const Clock& clock = execution.match().clock();
    const auto& thresholds = thresholdsOf(meter.mind, execution.rules());
    const Tick first = std::max(0, tick - clock.ticks(20));
    const Tick last = std::min(execution.match().end, tick + clock.ticks(20));
    const auto at = [&](Tick then, double value) {
        return Vec3{kLeft + (kWidth - kLeft - 20) * (then - first) / std::max(1, last - first),
            112 - 100 * value / thresholds[2], 0};
    };
    Svg svg(kWidth, 134, "The meter, twenty seconds either side");
    for (int level = 0; level <= 3; ++level) {
        const double value = level == 0 ? 0 : thresholds[level - 1];
        svg.line("grid", at(first, value), at(last, value));
        svg.text("", {4, at(first, value).y + 4, 0}, fmt::format("{} {}", value, nameOf(alertAt(meter.mind, level))));
    }
    const auto curveAt
        = [&](Tick then) { return at(then, execution.timeline().meterAt(meter.guard, meter.target, then).value); };
    for (Tick then = first, stride = std::max(1, (last - first) / 400); then < last; then += stride)
        svg.line("curve", curveAt(then), curveAt(std::min(last, then + stride)));
    svg.line("now", at(tick, 0), at(tick, thresholds[2]));
    svg.text("middle", at(tick, 0) + Vec3{0, 16, 0}, clock.format(tick));
    return svg.finish();
}

std::string timelineFigure(const Question& question, const Execution& execution)
{
    constexpr double kLeft = 130;
    constexpr double kWidth = 960;
    const Clock& clock = execution.match().clock();
    const Timeline& timeline = execution.timeline();
    const Tick first = std::max(0, question.tick - clock.ticks(20));
    const Tick last = std::min(execution.match().end, question.tick + clock.ticks(20));
    const auto x = [&](Tick tick) {
        return kLeft + (kWidth - kLeft - 20) * (std::clamp(tick, first, last) - first) / std::max(1, last - first);
    };
    Svg svg(kWidth, 134, "Twenty seconds either side");
    double y = 42;
    for (const char* name : {"We find", "The server says", "This pair's checks", "The target's shots"})
        svg.text("", {4, std::exchange(y, y + 26), 0}, name);
    for (int seconds = static_cast<int>(std::ceil(clock.seconds(first) / 5)) * 5; clock.ticks(seconds) <= last;
        seconds += 5) {
        svg.line("grid", {x(clock.ticks(seconds)), 20, 0}, {x(clock.ticks(seconds)), 130, 0});
        svg.text("middle", {x(clock.ticks(seconds)), 14, 0}, fmt::format("{}:{:02}", seconds / 60, seconds % 60));
    }
    const auto changes = timeline.visibility(execution.context().teams.ofUnit[question.observer], question.target);
    for (std::size_t index = 0; index < changes.size(); ++index) {
        const double from = x(changes[index].tick);
        const double width = x(index + 1 < changes.size() ? changes[index + 1].tick : last) - from;
        const Visibility state = changes[index].value;
        const double height = state == Visibility::Lingering ? 10 : state == Visibility::Fading ? 5 : 18;
        if (width > 0 && state != Visibility::Hidden)
            svg.rect(nameOf(state), from, 47 - height, width, height);
    }
    for (const Claim& claim : between(execution.match().claims, first, last)) {
        const bool ofTeam
            = claim.means == ClaimKind::Team && claim.team == execution.match().units[question.observer].team;
        if (claim.target == question.target
            && (ofTeam || (claim.means == ClaimKind::Check && !execution.match().info.allChecks)))
            svg.text("middle claim", {x(claim.tick), 69, 0}, claim.spotted ? "◆" : "○");
    }
    for (const auto& check : timeline.checks(question.observer, question.target)) {
        const bool passed = check.value == Outcome::Passed;
        if (check.tick >= first && check.tick <= last)
            svg.rect(passed                           ? "spotted"
                    : check.value == Outcome::Unknown ? "doubted"
                                                      : "failed",
                x(check.tick) - 1, passed || check.value == Outcome::Unknown ? 81 : 93, 2, passed ? 18 : 6);
    }
    for (const Event& event : between(timeline.events(), first, last)) {
        if (event.kind == EventKind::Shot && event.unit == question.target)
            svg.text("middle", {x(event.tick), 120, 0}, "▲");
    }
    svg.line("now", {x(question.tick), 20, 0}, {x(question.tick), 130, 0});
    return svg.finish();
}

} // namespace sightline
