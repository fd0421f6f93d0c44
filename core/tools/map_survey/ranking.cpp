#include "core/tools/map_survey/ranking.h"

#include "core/data/import/map_flags.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

namespace sightline {
namespace {

/// For each of a survey's squares, who gets there first.
constexpr std::uint8_t kNobody = 3;
constexpr std::uint8_t kEitherSide = 2;

/// Ways are sought on squares about as wide as the unit. An odd number to a place's side gives both one centre.
Squares finerSquares(const Squares& squares, const Walker& walker)
{
    constexpr double kMostSquares = 1 << 20;
    const double most = std::sqrt(kMostSquares / static_cast<double>(squares.size()));
    const auto parts = static_cast<std::uint32_t>(
        2 * std::floor(std::min(squares.side / std::max(walker.width, 0.5), most) / 2) + 1);
    return {squares.origin, squares.side / parts, squares.columns * parts, squares.rows * parts};
}

std::vector<float> distancesFromStart(const WalkGrid& grid, const StartArea& start)
{
    std::vector<std::size_t> squares;
    const Bounds bounds = start.area.bounds();
    const bool isPoint = start.area.signedVolume() == 0;
    for (std::size_t square = 0; square < grid.squares().size() && !isPoint; ++square) {
        const Vec3 place = grid.squares().centerOf(square);
        if (grid.isOpen(square) && !bounds.isBeside({place, place})
            && Volume(start.area).crossing({place + Vec3{0, 0, bounds.low.z}, place + Vec3{0, 0, bounds.high.z}}))
            squares.push_back(square);
    }
    if (const auto nearest
        = squares.empty() ? grid.openSquareNear(start.area.center, 3 * grid.squares().side) : std::nullopt)
        squares.push_back(*nearest);
    if (squares.empty())
        refuse("the unit could not drive off from the start {}", start.name);
    return grid.distancesFrom(squares);
}

std::vector<std::uint8_t> ownersOf(
    const Duel& duel, const Places& places, std::span<const StartArea> starts, const Progress& progress)
{
    const WalkGrid grid(duel.floors(), finerSquares(places.squares, duel.floors().walker()), progress);
    std::vector<std::vector<float>> distances;
    for (const StartArea& start : starts)
        distances.push_back(distancesFromStart(grid, start));
    const std::vector<std::size_t> mainland = starts.empty() ? grid.mainland() : std::vector<std::size_t>{};
    std::vector<std::uint8_t> owners(places.floors.size(), kNobody);
    for (std::size_t square = 0; square < owners.size(); ++square) {
        const std::size_t fine = grid.squares().at(places.squares.centerOf(square));
        if (!places.floors[square].isOpen() || !duel.floors().hasRoomAt(places.at(square)))
            continue;
        if (starts.empty())
            owners[square] = std::ranges::binary_search(mainland, fine) ? kEitherSide : kNobody;
        else if (const float one = distances.front()[fine], other = distances.back()[fine];
            !std::isinf(std::min(one, other)))
            owners[square] = std::abs(one - other) < grid.squares().side / 2 ? kEitherSide : one < other ? 0 : 1;
    }
    return owners;
}

/// Each pair of places is judged once, and counts for both. Whole numbers add up alike in any order.
class PairCounter {
public:
    PairCounter(const Duel& duel, const Places& places, const std::vector<std::uint8_t>& owners)
        : m_duel(duel)
        , m_places(places)
        , m_owners(owners)
        , m_counts([&] { return Counts{std::vector<Areas>(owners.size())}; })
    {
    }

    struct Counts {
        std::vector<Areas> squares;
        std::array<std::uint64_t, 2> seesFirst{};
    };

    void countFrom(std::size_t square)
    {
        if (!m_places.floors[square].isOpen())
            return;
        Counts& counts = m_counts.local();
        Duel::Trial trial(m_duel);
        const Squares& grid = m_places.squares;
        const Vec3 place = m_places.at(square);
        const double reach = std::min(m_duel.reach() + 1, grid.side * (grid.columns + grid.rows));
        const std::size_t west = grid.at(place - Vec3{reach, 0, 0}) % grid.columns;
        const std::size_t last = grid.at(place + Vec3{reach, reach, 0});
        for (std::size_t row = square / grid.columns; row <= last / grid.columns; ++row) {
            for (std::size_t other = std::max(square + 1, row * grid.columns + west);
                other <= row * grid.columns + last % grid.columns; ++other) {
                if (!m_places.floors[other].isOpen() || (m_owners[square] == kNobody && m_owners[other] == kNobody)
                    || groundDistance(place, m_places.at(other)) > reach)
                    continue;
                trial.place(place, m_places.at(other));
                add(counts, square, other, trial.judge());
            }
        }
    }

    Counts total() const
    {
        Counts sum{std::vector<Areas>(m_owners.size())};
        for (const Counts& part : m_counts) {
            for (std::size_t square = 0; square < m_owners.size(); ++square) {
                for (const auto field :
                    {&Areas::sees, &Areas::seenFrom, &Areas::seesFirst, &Areas::seenFirst, &Areas::unknown})
                    sum.squares[square].*field += part.squares[square].*field;
            }
            sum.seesFirst = {sum.seesFirst[0] + part.seesFirst[0], sum.seesFirst[1] + part.seesFirst[1]};
        }
        return sum;
    }

private:
    void add(Counts& counts, std::size_t square, std::size_t other, const Duel::Result& result) const
    {
        counts.squares[square].add(result, 1);
        counts.squares[other].add(result.reversed(), 1);
        if (m_owners[square] + m_owners[other] != 1)
            return;
        counts.seesFirst[m_owners[square]] += result.seesFirst() ? 1 : 0;
        counts.seesFirst[m_owners[other]] += result.reversed().seesFirst() ? 1 : 0;
    }

    const Duel& m_duel;
    const Places& m_places;
    const std::vector<std::uint8_t>& m_owners;
    tbb::enumerable_thread_specific<Counts> m_counts;
};

void weighSides(PlaceRanking& ranking, double area)
{
    for (std::size_t index = 0; index < ranking.places.size(); ++index) {
        if (const RankedPlace& place = ranking.places[index]; place.side) {
            ranking.sides[*place.side].ground += area;
            ranking.sides[*place.side].bestPlaces
                += index * 10 < ranking.places.size() && place.areas.seesFirst > 0 ? 1 : 0;
        }
    }
}

} // namespace

StartArea StartArea::parse(const std::string& text, const Duel& duel)
{
    const Map& map = duel.context().match->map;
    if (const auto zone = std::ranges::find(map.zones, text, &Zone::id); zone != map.zones.end())
        return {text, zone->box};
    if (text.find_first_not_of("0123456789.,;+- ") != std::string::npos) {
        std::vector<std::string> ids;
        std::ranges::transform(map.zones, std::back_inserter(ids), &Zone::id);
        refuse("--start is X,Y or a zone, and the map has no zone \"{}\"{}", text, didYouMean(text, ids));
    }
    const std::vector<double> place = numbersIn("--start", text, 2, "500,100");
    return {text, {at("--start", [&] { return standingPlace(duel, {place[0], place[1], 0}); })}};
}

std::vector<std::size_t> leadersAmong(std::span<const std::size_t> squares, const Squares& grid)
{
    constexpr std::size_t kMostLeaders = 10;
    const double apart = std::max(2.5 * grid.side, grid.side * std::max(grid.columns, grid.rows) / 20);
    std::vector<std::size_t> leaders;
    for (std::size_t index = 0; index < squares.size() && leaders.size() < kMostLeaders; ++index) {
        if (std::ranges::all_of(leaders, [&](std::size_t leader) {
                return distance(grid.centerOf(squares[leader]), grid.centerOf(squares[index])) > apart;
            }))
            leaders.push_back(index);
    }
    return leaders;
}

PlaceRanking rankingOf(
    const Duel& duel, const Places& places, std::span<const StartArea> starts, const Progress& progress)
{
    constexpr std::size_t kSquaresAReport = 32;
    const std::vector<std::uint8_t> owners = ownersOf(duel, places, starts, stageOf(progress, 0, 0.05));
    PairCounter counter(duel, places, owners);
    for (std::size_t first = 0; first < owners.size(); first += kSquaresAReport) {
        // A square is paired with those after it, so the first have the most to do.
        const double left = 1 - static_cast<double>(first) / static_cast<double>(owners.size());
        report(progress, 0.05 + 0.9 * (1 - left * std::sqrt(left)));
        tbb::parallel_for(first, std::min(owners.size(), first + kSquaresAReport),
            [&](std::size_t square) { counter.countFrom(square); });
    }
    const PairCounter::Counts counts = counter.total();
    const auto unknownGround
        = static_cast<double>(std::ranges::count(places.floors, Floor::Kind::Unknown, &Floor::kind));
    const double area = places.area();
    PlaceRanking ranking;
    for (std::size_t side = 0; side < starts.size(); ++side)
        ranking.sides.push_back({starts[side], 0, counts.seesFirst[side]});
    for (std::size_t square = 0; square < owners.size(); ++square) {
        const Areas& own = counts.squares[square];
        if (owners[square] != kNobody)
            ranking.places.push_back({square,
                {own.sees * area, own.seenFrom * area, own.seesFirst * area, own.seenFirst * area,
                    (own.unknown + unknownGround) * area},
                owners[square] < kEitherSide ? std::optional<std::size_t>(owners[square]) : std::nullopt});
        else if (places.floors[square].isOpen())
            ranking.unreachable += area;
    }
    std::ranges::stable_sort(ranking.places, std::greater{},
        [](const RankedPlace& place) { return std::pair(place.areas.seesFirst, place.areas.sees); });
    weighSides(ranking, area);
    std::vector<std::size_t> order;
    for (const RankedPlace& place : ranking.places) {
        if (place.areas.seesFirst > 0)
            order.push_back(place.square);
    }
    ranking.leaders = leadersAmong(order, places.squares);
    for (const std::size_t leader : ranking.leaders) {
        report(progress, 0.95);
        RankedPlace& place = ranking.places[leader];
        place.debts = debtsOf(duel, places, outlookOf(duel, places, {places.at(place.square)}));
    }
    return ranking;
}

} // namespace sightline
