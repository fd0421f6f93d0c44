#include "core/tools/overlays/survey.h"

#include "core/systems/grid/neighbours.h"
#include "core/tools/explain/what_if.h"
#include "core/world/words/phrases.h"

#include <tbb/parallel_for.h>

#include <numeric>

namespace sightline {
namespace {

constexpr std::array<std::uint8_t, 4> kWallShade{0, 0, 0, 255};
constexpr std::array<std::uint8_t, 4> kFogShade{6, 8, 16, 165};
constexpr std::array<std::uint8_t, 4> kDoubtShade{170, 130, 255, 120};

class Surveyor {
public:
    Surveyor(
        const SurveyRequest& request, const MatchContext& context, const TickState& moment, const Progress& progress)
        : m_request(request)
        , m_context(context)
        , m_moment(moment)
        , m_surroundings(moment.surroundings(context))
        , m_progress(progress)
        , m_unitStates(moment.unitStates)
    {
        for (const UnitIndex member : context.teams.members[request.team]) {
            if (moment.unitStates[member].canCheck())
                m_lookers.push_back(member);
        }
        if (request.kind == SurveyKind::FromHere) {
            m_lookers = {request.looker};
            m_unitStates[request.looker] = standingAt(request.looker, request.place);
        }
    }

    Survey survey()
    {
        if (m_request.kind == SurveyKind::Detection)
            surveyDetection();
        else if (m_context.grid)
            surveyCells();
        else
            surveyRays();
        m_survey.title += " at " + m_context.clock().format(m_moment.tick);
        if (m_context.grid && m_request.kind != SurveyKind::Detection && m_survey.side > m_context.grid->side())
            m_survey.title += fmt::format(", one cell in {:.0f} each way", m_survey.side / m_context.grid->side());
        return std::move(m_survey);
    }

private:
    Actor looker(UnitIndex unit) const { return {m_context.unitStats[unit], m_unitStates[unit]}; }

    std::string whoLooks() const
    {
        return m_request.kind == SurveyKind::FromHere ? m_context.label(m_request.looker) + " from the cursor"
                                                      : teamWords(m_context, m_request.team);
    }

    /// The unit as it is now, but level and on the ground there. What flies keeps its height.
    UnitState standingAt(UnitIndex unit, const Vec3& place) const
    {
        UnitState state = m_moment.unitStates[unit];
        const double ground = m_context.world->groundAt(place.x, place.y, m_moment.tick).value_or(std::nan(""));
        const bool aloft = m_context.unitStats[unit].flies || std::isnan(ground);
        state.pose.position = {place.x, place.y, aloft ? std::fmax(ground, state.pose.position.z) : ground};
        state.pose.hull.pitch = state.pose.hull.roll = 0;
        state.pose.light.reset();
        state.presence = Presence::Active;
        return state;
    }

    /// The area is cut to the terrain, and to within `reach` of the lookers.
    void layOut(double reach, double finest, std::uint32_t mostAcross)
    {
        Bounds land;
        for (const TerrainTile& tile : m_context.match->map.terrain)
            land.add(tile.bounds());
        Bounds near;
        for (const UnitIndex unit : m_lookers)
            near.add(m_unitStates[unit].pose.position);
        Bounds area = m_request.area;
        for (const Bounds& limit : {land.empty() ? area : land, reach == kInfinity ? area : near.padded(reach)})
            area = {{std::max(area.low.x, limit.low.x), std::max(area.low.y, limit.low.y), 0},
                {std::min(area.high.x, limit.high.x), std::min(area.high.y, limit.high.y), 0}};
        if (!(area.size().x > 0 && area.size().y > 0))
            return;
        const Vec3 anchor = m_context.match->map.terrain.empty() ? Vec3{} : m_context.match->map.terrain.front().origin;
        const double side = m_survey.side
            = finest * std::ceil(std::max(area.size().x, area.size().y) / (mostAcross - 2) / finest);
        m_survey.origin = anchor
            + Vec3{std::floor((area.low.x - anchor.x) / side), std::floor((area.low.y - anchor.y) / side), 0} * side;
        m_survey.columns = static_cast<std::uint32_t>(std::ceil((area.high.x - m_survey.origin.x) / side));
        m_survey.rows = static_cast<std::uint32_t>(std::ceil((area.high.y - m_survey.origin.y) / side));
    }

    void fill(const auto& shadeAt)
    {
        m_survey.spots.resize(std::size_t{m_survey.columns} * m_survey.rows);
        for (std::uint32_t row = 0; row < m_survey.rows; ++row) {
            report(m_progress, static_cast<double>(row) / m_survey.rows);
            tbb::parallel_for(std::uint32_t{0}, m_survey.columns, [&](std::uint32_t column) {
                m_survey.spots[std::size_t{row} * m_survey.columns + column]
                    = static_cast<std::uint8_t>(shadeAt(m_survey.centerOf(column, row)));
            });
        }
    }

    void surveyCells()
    {
        const Grid& grid = *m_context.grid;
        std::vector<GridObserver> observers(m_context.unitCount());
        for (const UnitIndex unit : m_lookers)
            observers[unit] = GridObserver(looker(unit), grid, m_surroundings);
        std::vector<Neighbours> indices;
        for (const Sense sense : allOf<Sense>())
            indices.emplace_back(sense, m_lookers, observers, grid);
        const auto best = [&](Sense sense, const Site& surface) {
            int rank = 0;
            indices[static_cast<std::size_t>(sense)].search(surface.cell, [&](UnitIndex unit) {
                rank = std::max(rank, rankOf(senseCell(sense, observers[unit], surface, grid, m_surroundings).outcome));
                return rank == 2;
            });
            return rank;
        };
        const bool sensors = m_request.kind == SurveyKind::Sensors;
        m_survey.title = (sensors ? "Radar and sonar of " : "Sight of ") + whoLooks();
        m_survey.shades = sensors ? std::vector<Survey::Shade>{{"no cover", kFogShade}, {"radar", {120, 255, 160, 70}},
                                        {"sonar", {90, 200, 255, 170}, true}, {"both", {255, 240, 140, 190}, true}}
                                  : std::vector<Survey::Shade>{{"fog", kFogShade}, {"unknown", kDoubtShade, true},
                                        {"visible", {255, 255, 255, 14}}};
        layOut(kInfinity, grid.side(), Survey::kMostAcross);
        fill([&](const Vec3& place) {
            const Site surface = grid.surfaceOf(grid.cellAt(place), 0, m_moment.tick);
            if (!sensors)
                return best(Sense::Sight, surface);
            return best(Sense::Radar, surface) / 2
                + (surface.height > surface.ground ? best(Sense::Sonar, surface) / 2 * 2 : 0);
        });
    }

    void surveyRays()
    {
        constexpr std::uint32_t kMostAsked = 140;
        const UnitIndex vehicle = m_request.vehicle;
        m_survey.title = fmt::format("Where {} would spot {}", whoLooks(), m_context.label(vehicle));
        m_survey.shades = {{"hidden", kFogShade}, {"unknown", kDoubtShade, true}, {"spotted", {255, 150, 90, 70}}};
        layOut(kInfinity, 1, kMostAsked);
        fill([&](const Vec3& place) {
            const UnitState there = standingAt(vehicle, place);
            int rank = 0;
            for (auto unit = m_lookers.begin(); unit != m_lookers.end() && rank < 2; ++unit) {
                const std::size_t turns = m_surroundings.rules.spotting.spotters == SpotterUse::Alternate
                    ? m_context.unitStats[*unit].body.spotters.size()
                    : 1;
                for (std::uint32_t turn = 0; turn < turns && rank < 2; ++turn)
                    rank = std::max(rank,
                        rankOf(decide({looker(*unit), {m_context.unitStats[vehicle], there}, m_surroundings,
                            m_context.match->info.mode, turn})));
            }
            return rank;
        });
    }

    void surveyDetection()
    {
        constexpr std::array kSeconds{1.5, 3.0, 6.0, 12.0};
        const StealthRules& rules = m_surroundings.rules.stealth;
        m_lookers.clear();
        double reach = 0;
        for (UnitIndex unit = 0; unit < m_context.unitCount(); ++unit) {
            if (m_context.unitStats[unit].mind != Mind::Guard || m_context.teams.allied(unit, m_request.vehicle)
                || !m_unitStates[unit].canCheck())
                continue;
            m_lookers.push_back(unit);
            reach = std::max(reach, looker(unit).viewRangeFrom(m_context.unitStats[unit].viewRange.value_or(0)));
        }
        m_survey.title
            = fmt::format("Time to combat for {}, with the guards as they stand", m_context.label(m_request.vehicle));
        m_survey.shades = {{"under 1.5 s", {255, 245, 170, 235}}, {"under 3 s", {255, 175, 70, 225}},
            {"under 6 s", {225, 85, 60, 215}}, {"under 12 s", {140, 40, 100, 205}}, {"longer", {55, 25, 95, 190}},
            {"never", {0, 0, 0, 0}}};
        layOut(reach, 0.25, Survey::kMostAcross);
        fill([&](const Vec3& place) {
            const UnitState there = standingAt(m_request.vehicle, place);
            double gain = 0;
            for (const UnitIndex guard : m_lookers)
                gain = std::max(gain,
                    glimpseOf(looker(guard), {m_context.unitStats[m_request.vehicle], there},
                        m_moment.illumination(m_context), m_surroundings, Detail::Verdict)
                        .gain);
            if (gain == 0)
                return kSeconds.size() + 1;
            const double seconds = std::max(rules.thresholds[2] / gain, rules.thresholds[0] / gain + rules.minStretch);
            return static_cast<std::size_t>(std::ranges::upper_bound(kSeconds, seconds) - kSeconds.begin());
        });
    }

    const SurveyRequest& m_request;
    const MatchContext& m_context;
    const TickState& m_moment;
    Surroundings m_surroundings;
    const Progress& m_progress;
    std::vector<UnitState> m_unitStates;
    std::vector<UnitIndex> m_lookers;
    Survey m_survey;
};

} // namespace

Picture Survey::picture(const World& world, Tick tick) const
{
    constexpr int kGround = 96;
    Picture result{columns, rows, {}};
    for (std::uint32_t row = rows; row-- > 0;) {
        for (std::uint32_t column = 0; column < columns; ++column) {
            Vec3 waist = centerOf(column, row);
            waist.z = world.groundAt(waist.x, waist.y, tick).value_or(0) + 1;
            const Vec3 half{side / 2, side / 2, 0};
            const auto colour = !std::isnan(waist.z)
                    && world.trace({.ray = {waist - half, waist + half}, .tick = tick, .withoutTerrain = true}).blocker
                ? kWallShade
                : shades[spots[std::size_t{row} * columns + column]].colour;
            for (std::size_t channel = 0; channel < 3; ++channel)
                result.bytes.push_back(
                    static_cast<std::uint8_t>(kGround + (colour[channel] - kGround) * colour[3] / 255));
        }
    }
    return result;
}

bool isAvailable(SurveyKind kind, const MatchContext& context)
{
    if (kind == SurveyKind::Detection)
        return std::ranges::count(context.unitStats, Mind::Guard, &UnitStats::mind) > 0;
    return kind == SurveyKind::None || (context.teams.count() > 1 && (kind != SurveyKind::Sensors || context.grid));
}

Survey surveyOf(
    const SurveyRequest& request, const MatchContext& context, const TickState& moment, const Progress& progress)
{
    return Surveyor(request, context, moment, progress).survey();
}

} // namespace sightline
