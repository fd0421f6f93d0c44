#include "core/tools/figures/figures.h"
#include "core/tools/figures/svg.h"
#include "tests/support/files.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

using Kind = Drawing::Shape::Kind;

std::vector<Drawing::Shape> shapesOf(const Drawing& drawing, Kind kind, Tone tone)
{
    std::vector<Drawing::Shape> found;
    std::ranges::copy_if(drawing.shapes, std::back_inserter(found),
        [&](const Drawing::Shape& shape) { return shape.kind == kind && shape.ink.tone == tone; });
    return found;
}

// 200 m over the 400 pixels between the margins. The wall is 2 m thick, round 50 m.
TEST(Figures, TheProfileStopsTheRayAtTheWallAboveTheGround)
{
    const Execution execution = Scenario{}.oneRay().wall(50).run();
    const Explanation explanation = explain(execution, {0, 0, 1});
    const SightLine& line = *explanation.decidingLine();
    const Drawing drawing = profileFigure(
        sideViewOf(line.ray, explanation.snapshot.surroundings(execution.context())), line, 416, 120, 20);

    const auto wall = shapesOf(drawing, Kind::Block, Tone::Solid);
    EXPECT_NEAR(wall.front().points[0].x, 8 + 98, 0.01);
    EXPECT_NEAR(wall.back().points[1].x, 8 + 102, 1);
    const auto ray = shapesOf(drawing, Kind::Line, Tone::Blocked).at(0).points;
    EXPECT_NEAR(ray[0].x, 8, 0.01);
    EXPECT_NEAR(ray[1].x, 8 + 98, 0.01);
    // From 1 m under the ground to 2 m over the ray is 5 m in 100 pixels.
    EXPECT_NEAR(ray[0].y, 40, 0.01);
    EXPECT_NEAR(shapesOf(drawing, Kind::Area, Tone::Ground).at(0).points.back().y, 80, 0.01);
}

// 200 m × 1.3 + 30 m lies over 480 pixels. The limit is 400 − 350 × 0.37 = 270.5 m.
TEST(Figures, TheMapHasNorthUpAndTheLimitToScale)
{
    const Execution execution = Scenario{}.oneRay().target(R"("name":"<b>")").run();
    const Drawing drawing = mapFilm(std::array{explain(execution, {0, 0, 1})}, execution.context())->frames.at(0);
    const auto ring = shapesOf(drawing, Kind::Circle, Tone::Spotted).at(0);
    EXPECT_NEAR(ring.radius, 270.5 * 480 / 290, 0.01);
    EXPECT_NEAR(ring.points[0].y, 405.52, 0.01);
    EXPECT_NEAR(shapesOf(drawing, Kind::Line, Tone::Open).at(0).points[1].y, 74.48, 0.01);
    EXPECT_THAT(
        svgOf(drawing), AllOf(HasSubstr(R"(cx="240.0" cy="405.5" r="447.7")"), HasSubstr("&#60;b&#62; (target)")));
}

// The shot at 2 s is seen until 7 s, and lingers to 12 s. From 0 to 22 s lies on the 810 pixels after the first 130.
TEST(Figures, TheTimelineShowsTheSpotAndTheShotWhenTheyWere)
{
    const Drawing drawing = timelineFigure({60, 0, 1}, Scenario{}.oneRay().bush(190).fires({2}).run());
    const auto at = [](double seconds) { return 130 + 810 * seconds / 22; };
    const auto spotted = shapesOf(drawing, Kind::Block, Tone::Spotted).at(0).points;
    EXPECT_NEAR(spotted[0].x, at(2), 0.01);
    EXPECT_NEAR(spotted[1].x, at(7), 0.01);
    EXPECT_NEAR(shapesOf(drawing, Kind::Block, Tone::Lingering).at(0).points[1].x, at(12), 0.01);
    EXPECT_NEAR(shapesOf(drawing, Kind::Symbol, Tone::Text).at(0).points[0].x, at(2), 0.01);
}

TEST(Figures, TheMeterRisesFromTheFloorToTheTopOnceTheTargetComes)
{
    const Execution execution = Scenario{}
                                    .observer(R"("mind":"guard","viewRange":40)")
                                    .pose(5, "target", {0, 200, 0})
                                    .pose(5.1, "target", {0, 5, 0})
                                    .run();
    const Drawing drawing = meterFigure({0, 0, 1}, execution);
    const auto lines = shapesOf(drawing, Kind::Line, Tone::Text);
    // A pixel is 20 s / 810, and the bands run from 22 to 130 pixels down.
    EXPECT_NEAR(lines.at(0).points.at(200).y, 130, 2);
    EXPECT_NEAR(lines.at(0).points.at(800).y, 22, 2);
    EXPECT_THAT(svgOf(drawing), HasSubstr("investigate to 100"));
}

} // namespace

} // namespace sightline
