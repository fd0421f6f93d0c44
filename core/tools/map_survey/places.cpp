#include "core/tools/map_survey/places.h"

#include "core/foundation/math/random.h"

#include <chrono>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace sightline {
namespace {

/// The next of 1, 2, 4, 8, 16… or of their halves, so that the squares of one step nest in those of another.
double roundStep(double least)
{
    double step = 0.125;
    while (step < least)
        step *= 2;
    return step;
}

/// From a sample of pairs that are within reach of each other.
double secondsAPair(const Duel& duel, double window)
{
    constexpr int kTries = 400;
    constexpr double kLongestSampling = 0.25;
    const Bounds& bounds = duel.floors().bounds();
    Random random(0);
    Duel::Trial trial(duel);
    std::chrono::duration<double> taken{};
    int tried = 0;
    for (; tried < kTries && taken.count() < kLongestSampling; ++tried) {
        const Vec3 one{random.between(bounds.low.x, bounds.high.x), random.between(bounds.low.y, bounds.high.y), 0};
        const Vec3 other{
            random.between(std::max(bounds.low.x, one.x - window / 2), std::min(bounds.high.x, one.x + window / 2)),
            random.between(std::max(bounds.low.y, one.y - window / 2), std::min(bounds.high.y, one.y + window / 2)), 0};
        const std::array floors{duel.floors().at(one), duel.floors().at(other)};
        if (!floors[0].isOpen() || !floors[1].isOpen())
            continue;
        trial.place(one + Vec3{0, 0, floors[0].height}, other + Vec3{0, 0, floors[1].height});
        const auto start = std::chrono::steady_clock::now();
        trial.judge();
        taken += std::chrono::steady_clock::now() - start;
    }
    return taken.count() / tried;
}

} // namespace

Places::Places(const Floors& ground, const Squares& given, const Progress& progress)
    : squares(given)
    , floors(given.size())
{
    report(progress, 0);
    tbb::parallel_for(std::size_t{0}, floors.size(),
        [&](std::size_t square) { floors[square] = ground.at(squares.centerOf(square)); });
}

void Areas::add(const Duel::Result& result, double area)
{
    sees += result.sees == Outcome::Passed ? area : 0;
    seenFrom += result.seen == Outcome::Passed ? area : 0;
    seesFirst += result.seesFirst() ? area : 0;
    seenFirst += result.reversed().seesFirst() ? area : 0;
    unknown += result.isKnown() ? 0 : area;
}

std::string areaWords(double squareMetres)
{
    constexpr double kHectare = 10'000;
    if (std::abs(squareMetres) < 1)
        return fmt::format("{:.2g} m²", squareMetres);
    return std::abs(squareMetres) < kHectare ? fmt::format("{:.0f} m²", squareMetres)
                                             : fmt::format("{:.1f} ha", squareMetres / kHectare);
}

std::string placeWords(const Vec3& place)
{
    return fmt::format("{},{}", std::round(place.x * 1000) / 1000 + 0.0, std::round(place.y * 1000) / 1000 + 0.0);
}

Vec3 standingPlace(const Duel& duel, const Vec3& place)
{
    const Floor floor = duel.floors().at(place);
    const Bounds& bounds = duel.floors().bounds();
    const std::string where = placeWords(place);
    if (floor.kind == Floor::Kind::InSolid)
        refuse("{} is inside the solid \"{}\"", where, duel.context().match->map.solids[floor.solid].id);
    if (floor.kind == Floor::Kind::Unknown)
        refuse("the height of the ground at {} is unknown", where);
    if (floor.kind == Floor::Kind::InWater)
        refuse("{} is under water", where);
    if (floor.kind == Floor::Kind::OffMap && bounds.isBeside({place, place}))
        refuse("{} is off the map, which runs from {} to {}", where, placeWords(bounds.low), placeWords(bounds.high));
    if (floor.kind == Floor::Kind::OffMap)
        refuse("{} is off the map: there is no {} there", where, duel.floors().walker().floats ? "water" : "ground");
    return {place.x, place.y, floor.height};
}

double usualStep(const Floors& floors, SurveyExtent extent)
{
    const Vec3 size = floors.bounds().size();
    return roundStep(std::sqrt(size.x * size.y) / (extent == SurveyExtent::OnePlace ? 300 : 80));
}

void checkStep(const Duel& duel, double step, SurveyExtent extent, double surveys)
{
    constexpr double kMostSeconds = 600;
    constexpr double kMostSquares = 4096.0 * 4096;
    const Vec3 size = duel.floors().bounds().size();
    if (step > std::min(size.x, size.y))
        refuse("a step of {:g} m is more than the map, which is {:g} × {:g} m", step, size.x, size.y);
    const double window = std::min(2 * duel.reach(), 2 * std::max(size.x, size.y));
    const double each = secondsAPair(duel, window) * surveys / tbb::this_task_arena::max_concurrency();
    const auto squaresAt = [&](double side) { return size.x * size.y / (side * side); };
    const auto secondsAt = [&](double side) {
        const double inReach = std::min(window, size.x) * std::min(window, size.y) / (side * side);
        return each * inReach * (extent == SurveyExtent::WholeMap ? squaresAt(side) / 2 : 1);
    };
    if (secondsAt(step) <= kMostSeconds && squaresAt(step) <= kMostSquares)
        return;
    // With room to spare, since the sample is small.
    double enough = roundStep(step);
    while (secondsAt(enough) > kMostSeconds / 3 || squaresAt(enough) > kMostSquares)
        enough *= 2;
    refuse("a step of {:g} m would {}; use --step {:g}, which takes about {:.0f} s", step,
        secondsAt(step) > kMostSeconds ? "take over ten minutes"
                                       : fmt::format("make more than {:.0f} places", kMostSquares),
        enough, std::ceil(secondsAt(enough)));
}

} // namespace sightline
