#include "core/tools/compare/heat_map.h"

#include "core/foundation/bytes.h"
#include "core/world/words/phrases.h"

namespace sightline {

namespace {

constexpr int kHeatLevels = 3;

HeatMap::Cell heatCellOf(const Vec3& place, double side)
{
    return {std::llround(std::floor(place.x / side)), std::llround(std::floor(place.y / side))};
}

Vec3 cornerOf(const HeatMap::Cell& cell, double side)
{
    return Vec3{static_cast<double>(cell.first), static_cast<double>(cell.second), 0} * side;
}

void sketchGround(HeatMap& heat, const MatchContext& context, const Bounds& bounds)
{
    const double step = heat.side / 2;
    heat.corner = heatCellOf(bounds.low, heat.side);
    const Vec3 origin = cornerOf(heat.corner, heat.side);
    const auto [columns, rows] = heatCellOf(bounds.high - origin, step);
    heat.ground.assign(rows + 1, std::string(columns + 1, ' '));
    for (std::int64_t row = 0; row <= rows; ++row) {
        for (std::int64_t column = 0; column <= columns; ++column) {
            const Vec3 place = origin + cornerOf({column, row}, step) + Vec3{step, step, 0} / 2;
            const double here = context.world->groundAt(place.x, place.y).value_or(std::nan(""));
            const double toLight = context.world->groundAt(place.x - step, place.y + step).value_or(here);
            if (!std::isnan(here + toLight))
                heat.ground[row][column]
                    = static_cast<char>('0' + std::clamp(4.5 + 14 * (toLight - here) / step, 0.0, 9.0));
        }
    }
    const auto mark = [&](const Bounds& object, char letter) {
        const auto [west, south] = heatCellOf(object.low - origin + Vec3{step, step, 0} / 2, step);
        const auto [east, north] = heatCellOf(object.high - origin - Vec3{step, step, 0} / 2, step);
        for (auto row = std::max<std::int64_t>(0, south); row <= std::min(rows, north); ++row) {
            for (auto column = std::max<std::int64_t>(0, west); column <= std::min(columns, east); ++column)
                heat.ground[row][column] = letter;
        }
    };
    for (const Foliage& foliage : context.match->map.foliage)
        mark(foliage.box.bounds(), '*');
    for (const Solid& solid : context.match->map.solids) {
        // A level that is one mesh would cover everything.
        if (!solid.mesh || length(solid.bounds().size()) < length(bounds.size()) / 4)
            mark(solid.bounds(), '#');
    }
}

/// Three steps each way, each four times the one before.
class HeatScale {
public:
    explicit HeatScale(const HeatMap& heat)
    {
        for (const auto& [cell, milliseconds] : heat.milliseconds) {
            while (std::abs(milliseconds) >= 64 * m_step)
                m_step *= 2;
        }
    }

    /// From −3 to 3.
    int levelOf(std::int64_t milliseconds) const
    {
        const std::int64_t size = std::abs(milliseconds);
        return (milliseconds < 0 ? -1 : 1) * (size >= 16 * m_step ? 3 : size >= 4 * m_step ? 2 : size > 0 ? 1 : 0);
    }

    std::string words(int level) const
    {
        const char sign = level > 0 ? '+' : '-';
        const double low = static_cast<double>(4 * m_step) / 1000;
        if (std::abs(level) == 2)
            return fmt::format("{0}{1:g} to {0}{2:g} s", sign, low, 4 * low);
        return std::abs(level) == 1 ? fmt::format("up to {}{:g} s", sign, low)
                                    : fmt::format("{}{:g} s or more", sign, 4 * low);
    }

private:
    std::int64_t m_step = 125;
};

Bounds heatedAreaOf(const HeatMap& heat)
{
    Bounds area;
    for (const auto& [cell, milliseconds] : heat.milliseconds)
        area.add(Bounds{cornerOf(cell, heat.side), cornerOf({cell.first + 1, cell.second + 1}, heat.side)});
    return area;
}

std::string heatTitleOf(const HeatMap& heat)
{
    return fmt::format("Time seen, B less A, by {} square", metres(heat.side));
}

} // namespace

std::string HeatMap::identity() const
{
    return hashOf(fmt::format("{}|{}|{}|{}|{}", name, side, corner.first, corner.second, fmt::join(ground, "|")));
}

HeatMap& HeatMap::operator+=(const HeatMap& other)
{
    matches += other.matches;
    for (const auto& [cell, more] : other.milliseconds)
        milliseconds[cell] += more;
    return *this;
}

HeatMap heatMapOf(const MatchContext& context, std::span<const Difference> differences)
{
    constexpr double kMostAcross = 56;
    constexpr double kSideWithNoMap = 32;
    const Match& match = *context.match;
    HeatMap heat;
    heat.name = match.info.mapName;
    if (const Bounds bounds = match.map.bounds(); bounds.empty()) {
        heat.side = kSideWithNoMap;
    } else {
        while (heat.side * kMostAcross < std::max(bounds.size().x, bounds.size().y))
            heat.side *= 2;
        sketchGround(heat, context, bounds);
    }
    std::map<HeatMap::Cell, Tick> ticks;
    for (const Difference& difference : differences) {
        if (difference.subject.aspect != Aspect::Visibility)
            continue;
        for (Tick tick = difference.from; tick < difference.until; ++tick) {
            if (const auto pose = match.tracks[difference.subject.target].poseAt(tick))
                ticks[heatCellOf(pose->position, heat.side)] += difference.onlyInB ? 1 : -1;
        }
    }
    for (const auto& [cell, count] : ticks)
        heat.milliseconds[cell] = std::llround(1000 * match.clock().seconds(count));
    return heat;
}

Json toJson(const HeatMap& heat)
{
    Json cells = Json::array();
    for (const auto& [cell, milliseconds] : heat.milliseconds)
        cells.push_back(
            {{"east", cell.first}, {"north", cell.second}, {"seconds", static_cast<double>(milliseconds) / 1000}});
    return {{"map", heat.name}, {"matches", heat.matches}, {"side", heat.side}, {"cells", cells},
        {"corner", {heat.corner.first, heat.corner.second}}, {"ground", heat.ground}};
}

HeatMap heatMapFrom(const Json& json)
{
    HeatMap heat{json.at("map"), json.at("side"), {}, json.at("matches"),
        {json.at("corner").at(0).get<std::int64_t>(), json.at("corner").at(1).get<std::int64_t>()},
        json.at("ground").get<std::vector<std::string>>()};
    for (const Json& cell : json.at("cells"))
        heat.milliseconds[{cell.at("east").get<std::int64_t>(), cell.at("north").get<std::int64_t>()}]
            = std::llround(1000 * cell.at("seconds").get<double>());
    return heat;
}

Survey surveyOf(const HeatMap& heat)
{
    const HeatScale scale(heat);
    Survey survey;
    survey.title = heatTitleOf(heat);
    for (int level = -kHeatLevels; level <= kHeatLevels; ++level) {
        const auto alpha = static_cast<std::uint8_t>(level == 0 ? 0 : 65 + 50 * std::abs(level));
        const auto pale = static_cast<std::uint8_t>(215 - 55 * std::abs(level));
        survey.shades.push_back(level > 0 ? Shade{scale.words(level), {255, pale, 40, alpha}}
                : level < 0               ? Shade{scale.words(level), {30, pale, 255, alpha}, true}
                                          : Shade{"0"});
    }
    const Bounds area = heatedAreaOf(heat);
    if (area.empty())
        return survey;
    // Several spots to a cell leave room for the hatching.
    const double cells = std::max(area.size().x, area.size().y) / heat.side;
    const double spots = kMostSpotsAcross - 1;
    survey.side = cells > spots ? heat.side * cells / spots : heat.side / std::min(4.0, std::floor(spots / cells));
    survey.origin = area.low;
    survey.columns = static_cast<std::uint32_t>(std::lround(area.size().x / survey.side));
    survey.rows = static_cast<std::uint32_t>(std::lround(area.size().y / survey.side));
    for (std::uint32_t row = 0; row < survey.rows; ++row) {
        for (std::uint32_t column = 0; column < survey.columns; ++column) {
            const auto found = heat.milliseconds.find(heatCellOf(survey.centerOf(column, row), heat.side));
            survey.spots.push_back(static_cast<std::uint8_t>(
                kHeatLevels + (found == heat.milliseconds.end() ? 0 : scale.levelOf(found->second))));
        }
    }
    return survey;
}

Drawing heatFigure(const HeatMap& heat)
{
    constexpr double kSide = 480;
    const double step = heat.side / 2;
    const Vec3 origin = cornerOf(heat.corner, heat.side);
    Bounds area = heatedAreaOf(heat);
    if (!heat.ground.empty())
        area.add(Bounds{origin, origin + cornerOf({std::ssize(heat.ground.front()), std::ssize(heat.ground)}, step)});
    const double pixels = kSide / std::max(area.size().x, area.size().y);
    Drawing drawing{kSide + 170, kSide + 28, heatTitleOf(heat)};
    const auto block = [&](const Vec3& low, const Vec3& size, const Ink& ink, bool dotted) {
        // On whole pixels, or neighbours would show seams.
        const auto at = [&](const Vec3& place) {
            return Drawing::Point{
                std::round((place.x - area.low.x) * pixels), std::round((area.high.y - place.y) * pixels)};
        };
        drawing.block(at(low + Vec3{0, size.y, 0}), at(low + Vec3{size.x, 0, 0}), ink);
        if (dotted)
            drawing.symbol(at(low + size / 2), Glyph::Dot, Tone::Paper, std::min(2.5, size.x * pixels / 5));
    };
    for (std::int64_t row = 0; row < std::ssize(heat.ground); ++row) {
        const std::string& letters = heat.ground[row];
        for (std::size_t from = 0, to = 0; from < letters.size(); from = to) {
            to = std::min(letters.size(), letters.find_first_not_of(letters[from], from));
            const Ink ink = letters[from] == '#' ? Ink{Tone::Solid, 0.9}
                : letters[from] == '*'           ? Ink{Tone::Foliage, 0.55}
                                                 : Ink{Tone::Ground, 0.15 + 0.06 * (letters[from] - '0')};
            if (letters[from] != ' ')
                block(origin + cornerOf({from, row}, step), cornerOf({to - from, 1}, step), ink, false);
        }
    }
    const HeatScale scale(heat);
    const auto inkOf
        = [](int level) { return Ink{level > 0 ? Tone::Spotted : Tone::Claim, 0.1 + 0.3 * std::abs(level)}; };
    for (const auto& [cell, milliseconds] : heat.milliseconds) {
        if (const int level = scale.levelOf(milliseconds); level != 0)
            block(cornerOf(cell, heat.side), {heat.side, heat.side, 0}, inkOf(level), level < 0);
    }
    for (double y = 12; const int level : {3, 2, 1, -1, -2, -3}) {
        drawing.block({kSide + 14, y - 8}, {kSide + 32, y + 8}, inkOf(level));
        if (level < 0)
            drawing.symbol({kSide + 23, y}, Glyph::Dot, Tone::Paper, 2.5);
        drawing.text({kSide + 40, std::exchange(y, y + 24)}, scale.words(level));
    }
    drawing.text({4, kSide + 16}, fmt::format("{}. North is up; {} across.", drawing.title, metres(kSide / pixels)));
    return drawing;
}

} // namespace sightline
