#include "core/tools/figures/body_parts.h"
#include "core/tools/figures/close_up.h"
#include "core/tools/figures/silhouette.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

double areaWithin(const Outline& outline)
{
    double twice = 0;
    for (std::size_t index = 0; index < outline.size(); ++index) {
        const Drawing::Point& next = outline[(index + 1) % outline.size()];
        twice += outline[index].x * next.y - next.x * outline[index].y;
    }
    return std::abs(twice) / 2;
}

TEST(Silhouette, OfADiscHasItsArea)
{
    const auto outlines = silhouettesOf(90, [](const Drawing::Point& point) {
        return std::hypot(point.x - 0.5, point.y - 0.5) < 0.3 ? std::vector{7} : std::vector<int>{};
    });
    ASSERT_EQ(outlines.at(7).size(), 1);
    EXPECT_NEAR(areaWithin(outlines.at(7).front()), std::numbers::pi * 0.09, 0.004);
}

// From the south, east is to the right. A wall hides the western point, and a bush covers the middle one.
TEST(CloseUp, MarksEachPointAndCallsOutTheOneThatDecides)
{
    Scenario scenario;
    scenario.observer(R"("spotters":[[0,0,2]])")
        .target(R"("checkPoints":[[-3,0,2],[0,0,2],[3,0,2]])")
        .bush(195, 1.2)
        .record("solid", R"("id":"wall","center":[-4,190,2],"size":[4,1,4])");
    const Execution execution = scenario.run();
    const Explanation explanation = explain(execution, {0, 0, 1});
    const CloseUp closeUp = closeUpOf(explanation, execution.context(), explanation.rays.deciding).value();
    ASSERT_EQ(closeUp.points.size(), 3);
    for (std::size_t point = 0; const char* name : {"blocked", "through foliage", "open"}) {
        EXPECT_STREQ(closeUp.points[point].style->name, name);
        EXPECT_EQ(closeUp.points[point].inFocus, point == 2);
        ++point;
    }
    EXPECT_LT(closeUp.points[0].place.x, 0.4);
    EXPECT_GT(closeUp.points[2].place.x, 0.6);
    EXPECT_EQ(closeUp.callout, "point 3: open");

    const auto outlinedPlants = [&](std::size_t ray) {
        return std::ranges::count(closeUpOf(explanation, execution.context(), ray)->picture.shapes,
            Drawing::Shape::Kind::Line, &Drawing::Shape::kind);
    };
    EXPECT_EQ(outlinedPlants(2), 0);
    EXPECT_EQ(outlinedPlants(1), 1);
}

TEST(CloseUp, ItsHeadingsDoNotOverlapInAWideFont)
{
    const Execution execution = Scenario().run();
    const CloseUp closeUp = closeUpOf(explain(execution, {0, 0, 1}), execution.context(), 0).value();
    const auto wide = [](const std::string& text) { return 20.0 * static_cast<double>(text.size()); };
    const auto hasTitleAt = [&](double width) {
        return std::ranges::count(closeUpFigure(closeUp, width, 20, wide).shapes, closeUp.title, &Drawing::Shape::text)
            > 0;
    };
    const double both = wide(closeUp.verdict.word + ": " + closeUp.verdict.sentence + closeUp.title);
    EXPECT_FALSE(hasTitleAt(both));
    EXPECT_TRUE(hasTitleAt(both + 40));
}

TEST(BodyParts, KeepToTheUnitsSizeAndLieDownWithASoldier)
{
    const auto extentOf = [](const std::string& fields) {
        const Execution execution = Scenario().target(fields).run();
        Bounds all;
        for (const BodyPart& part : bodyPartsOf(execution.context().declaredStats(1), {}))
            all.add(part.box.bounds());
        return all.size();
    };
    const Vec3 jet = extentOf(R"("class":"aircraft","dims":{"length":15,"width":10})");
    EXPECT_NEAR(jet.x, 10, 0.3);
    EXPECT_NEAR(jet.y, 15, 0.8);
    EXPECT_NEAR(extentOf(R"("class":"ship","dims":{"length":80})").y, 80, 0.1);
    EXPECT_NEAR(extentOf(R"("class":"infantry","dims":{"height":1.8})").z, 1.8, 0.05);
    const Vec3 prone = extentOf(R"("class":"infantry","checkPoints":[[0,0,0.2]])");
    EXPECT_LT(prone.z, 0.5);
    EXPECT_GT(prone.y, 1.6);
}

} // namespace
} // namespace sightline
