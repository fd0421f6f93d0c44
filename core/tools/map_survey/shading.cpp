#include "core/tools/map_survey/shading.h"

namespace sightline {
namespace {

constexpr std::uint8_t kNoShade = 0;

/// Its first shade is for where nobody can stand, and is left out of the key.
Survey blankSurvey(const Places& places, std::string title)
{
    const Squares& grid = places.squares;
    return {std::move(title), grid.origin, grid.side, grid.columns, grid.rows,
        std::vector<std::uint8_t>(grid.size(), kNoShade), {{}}};
}

std::uint8_t addShade(Survey& survey, Shade shade)
{
    survey.shades.push_back(std::move(shade));
    return static_cast<std::uint8_t>(survey.shades.size() - 1);
}

/// Only where some spot has it.
void shadeWhere(Survey& survey, Shade shade, const std::function<bool(std::size_t)>& applies)
{
    const std::uint8_t index = addShade(survey, std::move(shade));
    bool used = false;
    for (std::size_t square = 0; square < survey.spots.size(); ++square) {
        if (applies(square)) {
            survey.spots[square] = index;
            used = true;
        }
    }
    if (!used)
        survey.shades.pop_back();
}

} // namespace

std::string_view postureWords(Posture posture)
{
    return TableBy<Posture, std::string_view>{{"still", "moving", "just after firing"}}[posture];
}

Survey shadingOf(const Duel& duel, const Places& places, const Outlook& outlook)
{
    const Areas& areas = outlook.areas;
    Survey survey = blankSurvey(places,
        fmt::format(
            "{}, {}, against its equal on each place", duel.unit().label(), postureWords(outlook.stand.posture)));
    const std::uint8_t first = addShade(survey, {"sees first, " + areaWords(areas.seesFirst), {70, 235, 200, 190}});
    const std::uint8_t both = addShade(survey, {"both see", {255, 235, 170, 70}});
    const std::uint8_t second
        = addShade(survey, {"is seen first, " + areaWords(areas.seenFirst), {255, 80, 60, 230}, true});
    const std::uint8_t neither = addShade(survey, {"neither sees", {6, 8, 16, 135}});
    for (std::size_t square = 0; square < survey.spots.size(); ++square) {
        const Duel::Result& result = outlook.results[square];
        const bool isOwn = groundDistance(places.at(square), outlook.stand.place) < kTolerance;
        if (places.floors[square].isOpen() && !isOwn)
            survey.spots[square] = result.seesFirst() ? first
                : result.reversed().seesFirst()       ? second
                : result.sees == Outcome::Passed      ? both
                                                      : neither;
    }
    shadeWhere(survey, {"unknown, " + areaWords(areas.unknown), {170, 130, 255, 150}, true},
        [&](std::size_t square) { return !outlook.results[square].isKnown(); });
    survey.marks.push_back({outlook.stand.place, Glyph::Diamond, {Tone::Text, 1, Dash::Solid, 6}});
    return survey;
}

Survey shadingOf(const Duel& duel, const Places& places, const PlaceRanking& ranking, double top)
{
    constexpr std::array<std::array<std::uint8_t, 4>, 5> kHeat{
        {{10, 10, 40, 130}, {95, 40, 135, 170}, {205, 70, 90, 200}, {255, 160, 55, 220}, {255, 250, 170, 240}}};
    constexpr std::array kShares{1.0 / 16, 1.0 / 8, 1.0 / 4, 1.0 / 2};
    top = std::max(top, 16 * places.area());
    Survey survey = blankSurvey(places,
        fmt::format("{}: the ground that it sees first from each place, against its equal", duel.unit().label()));
    for (std::size_t level = 0; level < kHeat.size(); ++level)
        addShade(survey, {level < kShares.size() ? "under " + areaWords(top * kShares[level]) : "more", kHeat[level]});
    for (const RankedPlace& place : ranking.places)
        survey.spots[place.square] = static_cast<std::uint8_t>(
            1 + (std::ranges::upper_bound(kShares, place.areas.seesFirst / top) - kShares.begin()));
    shadeWhere(survey, {"out of reach", {200, 200, 200, 110}, true},
        [&](std::size_t square) { return places.floors[square].isOpen() && survey.spots[square] == kNoShade; });
    shadeWhere(survey, {"unknown ground", {170, 130, 255, 150}, true},
        [&](std::size_t square) { return places.floors[square].kind == Floor::Kind::Unknown; });
    for (const std::size_t leader : ranking.leaders)
        survey.marks.push_back({places.at(ranking.places[leader].square), Glyph::Diamond,
            {Tone::Text, 1, Dash::Solid, 5}, std::to_string(survey.marks.size() + 1)});
    if (!ranking.leaders.empty())
        survey.key.push_back({{}, Glyph::Diamond, {Tone::Text, 1, Dash::Solid, 5}, "the best places, in order"});
    for (const SideBalance& side : ranking.sides)
        survey.marks.push_back(
            {side.start.area.center, Glyph::Square, {Tone::Open, 1, Dash::Solid, 6}, "start " + side.start.name});
    return survey;
}

void addMarks(Survey& survey, std::span<const Debt> debts, const Map& map)
{
    for (const Debt& debt : debts) {
        const auto mark = [&](const Vec3& place) {
            survey.marks.push_back({place, Glyph::Dot, {Tone::Shadow, 1, Dash::Solid, 3}, debt.object});
        };
        if (const auto plant = std::ranges::find(map.foliage, debt.object, &Foliage::id); plant != map.foliage.end())
            mark(plant->box.center);
        else if (const auto solid = std::ranges::find(map.solids, debt.object, &Solid::id); solid != map.solids.end())
            mark(solid->bounds().center());
    }
}

void addMarks(Survey& survey, const Footprints& footprints, const Places& places)
{
    constexpr std::size_t kMostMarks = 400;
    std::vector<std::pair<std::size_t, Footprints::Square>> squares(
        footprints.squares.begin(), footprints.squares.end());
    std::vector<Markers::Point> marks;
    const auto markMost = [&](auto amount, Glyph glyph, Tone tone, const char* meaning) {
        std::ranges::stable_sort(squares, std::greater{}, [&](const auto& entry) { return entry.second.*amount; });
        for (const auto& [square, prints] : std::span(squares).first(std::min(squares.size(), kMostMarks))) {
            const double share = static_cast<double>(prints.*amount)
                / std::max(4.0, static_cast<double>(squares.front().second.*amount));
            if (prints.*amount == 0)
                break;
            // On a dark spot, to show on the palest shade too.
            const double radius = 2 + 4 * std::sqrt(share);
            marks.insert(
                marks.begin(), {places.at(square), Glyph::Dot, {Tone::Shadow, 0.7, Dash::Solid, radius + 1.5}});
            marks.push_back({places.at(square), glyph, {tone, 1, Dash::Solid, radius}});
        }
        survey.key.push_back({{}, glyph, {tone, 1, Dash::Solid, 4},
            fmt::format("{} in {}; larger is more", meaning, counted(footprints.matches, "match", "matches"))});
    };
    markMost(&Footprints::Square::milliseconds, Glyph::Ring, Tone::Claim, "where players stood");
    markMost(&Footprints::Square::firstSpots, Glyph::Cross, Tone::Text, "where they were first spotted");
    survey.marks.insert(survey.marks.begin(), marks.begin(), marks.end());
}

} // namespace sightline
