#include "core/tools/map_survey/map_survey.h"

#include "core/data/import/stats.h"
#include "core/tools/compare/headline.h"
#include "core/tools/edits/scene.h"
#include "core/tools/map_survey/survey_causes.h"
#include "core/tools/map_survey/survey_report.h"

#include <tbb/task_arena.h>

namespace sightline {
namespace {

constexpr const char* kSurveyedId = "surveyed";

Unit rowNamed(const std::string& name, const Source& source)
{
    std::vector<std::string> names;
    for (const std::string& table : source.stats) {
        for (const Unit& row : equalsIgnoringCase(table, kTypicalStats) ? std::vector<Unit>{} : unitsOfTable(table)) {
            if (folded(row.name) == folded(name))
                return row;
            names.push_back(row.name);
        }
    }
    refuse("--vehicle: no table of --stats has a row \"{}\"{}", name, didYouMean(name, names));
}

Unit surveyedUnit(const SurveyQuestion& question, const MatchContext& map)
{
    Unit unit = question.vehicle.empty() ? Unit{} : rowNamed(question.vehicle, question.source);
    unit.id = unit.team = kSurveyedId;
    if (question.mind.empty())
        unit = ableToSee(map, unit);
    const bool isGuard = equalsIgnoringCase(question.mind.empty() ? unit.mind : question.mind, "guard");
    unit.unitClass
        = question.unitClass.value_or(isGuard && question.vehicle.empty() ? UnitClass::Infantry : unit.unitClass);
    if (unit.name.empty())
        unit.name = isGuard ? "Guard" : classNameOf(unit.unitClass);
    Match holder;
    holder.addUnit(unit);
    const auto set = [&](const char* flag, const char* field, const std::string& value) {
        at(flag, [&] { applyUnitSetting(holder, {0, field, value}, *map.world); });
    };
    if (question.viewRange)
        set("--view-range", "viewRange", fmt::to_string(*question.viewRange));
    if (question.camo)
        set("--camo", "camo", fmt::to_string(*question.camo));
    if (!question.mind.empty())
        set("--mind", "mind", question.mind);
    return withTypicalFigures(holder.units.front(), *map.rules);
}

/// The map and the rules, with the unit to be surveyed as the only one.
MatchContext settingOf(const SurveyQuestion& question)
{
    Source source = question.source;
    if (source.maps.empty() && question.matches.empty())
        refuse("say which map to survey, with --map");
    // A replay brings its rules with its map.
    const bool isReplay = !source.maps.empty() && extensionOf(source.maps.front()) == ".slr";
    source.file = source.maps.empty() ? question.matches.front() : isReplay ? source.maps.front() : Path();
    source.maps.erase(source.maps.begin(), source.maps.begin() + (isReplay ? 1 : 0));
    source.stats.clear();
    const Loaded loaded = load(source);
    const auto match = std::make_shared<Match>();
    match->info = loaded.match->info;
    match->info.recorder = kNoUnit;
    match->map = loaded.match->map;
    match->map.guides.clear();
    for (const Doubt& doubt : loaded.match->doubts) {
        if (loaded.match->units.empty() || std::ranges::any_of(doubt.touches, isOfTheMap))
            std::erase_if(match->doubts.emplace_back(doubt).touches, std::not_fn(isOfTheMap));
    }
    std::ranges::copy_if(between(loaded.match->inputEvents, 0, 0), std::back_inserter(match->inputEvents),
        [](const InputEvent& event) { return !event.object().empty(); });
    if (match->map.terrain.empty() && match->map.solids.empty())
        refuse("the map has no terrain and no floor to stand on; add one with --map");
    const MatchContext map(match, loaded.rules);
    return withRoomFor(map, std::array{surveyedUnit(question, map)});
}

class Surveyor {
public:
    Surveyor(const SurveyQuestion& question, const RunOptions& options)
        : m_question(question)
        , m_options(options)
    {
        m_result.sides.push_back({settingOf(question), {}});
        if (question.against.given()) {
            if (!question.against.placedUnits().empty())
                refuse("a survey has no units but its own two, and B's map places some; save its edits without them");
            for (const std::string& setting : question.against.settings) {
                const std::string key = lowerAscii(trimmed(setting));
                if (key.starts_with("unit.") && !key.starts_with(fmt::format("unit.{}.", kSurveyedId)))
                    refuse(
                        "--set-b {}: a survey has no units but its own two; set unit.{}.FIELD", setting, kSurveyedId);
            }
            m_result.sides.push_back({sideB(question.against, m_result.sides.front().context, question.source), {}});
        }
        for (const MapSurvey::Side& side : m_result.sides)
            m_duels.emplace_back(side.context, side.context.match->units.back());
    }

    MapSurvey run()
    {
        const Duel& duel = m_duels.front();
        const SurveyExtent extent = m_question.from ? SurveyExtent::OnePlace : SurveyExtent::WholeMap;
        const double step = m_question.step.value_or(usualStep(duel.floors(), extent));
        if (m_question.from)
            standingPlace(duel, *m_question.from);
        checkStep(
            duel, step, extent, static_cast<double>(m_duels.size()) * (m_question.from ? kCountOf<Posture> + 2 : 1));
        for (const Duel& side : m_duels)
            m_places.emplace_back(side.floors(), Squares::over(duel.floors().bounds(), step));
        m_result.report = settingJson(duel, m_places.front());
        m_question.from ? surveyOnePlace() : rankAll();
        if (!m_question.matches.empty())
            layFootprints();
        m_result.report["warnings"] = Json::array();
        for (const Doubt& doubt : m_result.sides.back().context.doubts().all())
            m_result.report["warnings"].push_back(doubt.message());
        noteApproximateSolids();
        if (m_duels.size() > 1)
            m_result.report["b"]["changes"] = editWords(m_result.sides.front().context, m_result.sides.back().context);
        m_result.report["headline"] = surveyHeadline(m_result.report);
        return std::move(m_result);
    }

private:
    /// One of `count` equal parts of the work that comes before the causes and the matches.
    Progress part(std::size_t index, std::size_t count) const
    {
        const double whole = m_question.matches.empty() ? 0.9 : 0.5;
        return stageOf(m_options.progress, whole * static_cast<double>(index) / static_cast<double>(count),
            whole * static_cast<double>(index + 1) / static_cast<double>(count));
    }

    Progress ofCauses() const
    {
        return m_question.matches.empty() ? stageOf(m_options.progress, 0.9, 1)
                                          : stageOf(m_options.progress, 0.5, 0.55);
    }

    Json& reportOf(std::size_t side) { return side == 0 ? m_result.report : m_result.report["b"]; }

    SurveyCauses causes() const
    {
        return {m_result.sides.front().context, m_result.sides.back().context, m_places.front().squares};
    }

    void surveyOnePlace()
    {
        std::vector<Outlook> shown;
        for (std::size_t side = 0; side < m_duels.size(); ++side) {
            const Vec3 place
                = at(side == 0 ? "" : "under B", [&] { return standingPlace(m_duels[side], *m_question.from); });
            Json postures;
            for (const Posture posture : allOf<Posture>()) {
                Outlook outlook = outlookOf(m_duels[side], m_places[side], {place, posture, m_question.facing},
                    part(side * kCountOf<Posture> + static_cast<std::size_t>(posture),
                        m_duels.size() * kCountOf<Posture>));
                postures[std::string(nameOf(posture))] = toJson(outlook.areas);
                if (posture == m_question.posture)
                    shown.push_back(std::move(outlook));
            }
            Json& report = reportOf(side);
            report["pos"] = {place.x, place.y, place.z};
            report["posture"] = nameOf(m_question.posture);
            report.update(toJson(shown.back().areas));
            const std::vector<Debt> debts = debtsOf(m_duels[side], m_places[side], shown.back());
            report.update({{"postures", postures}, {"owes", toJson(debts)}});
            m_result.sides[side].shading = shadingOf(m_duels[side], m_places[side], shown.back());
            addMarks(m_result.sides[side].shading, debts, m_result.sides[side].context.match->map);
        }
        if (shown.size() > 1)
            m_result.report.update(differenceJson(shown[0], shown[1], causes().of(shown[0], shown[1], ofCauses())));
    }

    void rankAll()
    {
        std::vector<PlaceRanking> rankings;
        double top = 0;
        for (std::size_t side = 0; side < m_duels.size(); ++side) {
            std::vector<StartArea> starts;
            for (const std::string& start : m_question.starts)
                starts.push_back(StartArea::parse(start, m_duels[side]));
            const PlaceRanking& ranking
                = rankings.emplace_back(rankingOf(m_duels[side], m_places[side], starts, part(side, m_duels.size())));
            if (ranking.places.empty())
                refuse("the map has no ground that a unit of the class {} can move on",
                    nameOf(m_duels[side].unit().unitClass));
            top = std::max(top, ranking.places.front().areas.seesFirst);
            reportOf(side).update(toJson(ranking, m_places[side]));
        }
        for (std::size_t side = 0; side < m_duels.size(); ++side)
            m_result.sides[side].shading = shadingOf(m_duels[side], m_places[side], rankings[side], top);
        if (rankings.size() > 1)
            compareRankings(rankings[0], rankings[1]);
    }

    /// The places that gain or lose most, of those that can be reached on both sides.
    void compareRankings(const PlaceRanking& a, const PlaceRanking& b)
    {
        std::map<std::size_t, double> before;
        for (const RankedPlace& place : a.places)
            before[place.square] = place.areas.seesFirst;
        std::map<std::size_t, double> changes;
        std::vector<std::size_t> changed;
        for (const RankedPlace& place : b.places) {
            if (before.contains(place.square) && before[place.square] != place.areas.seesFirst)
                changes[changed.emplace_back(place.square)] = std::abs(place.areas.seesFirst - before[place.square]);
        }
        std::ranges::stable_sort(changed, std::greater{}, [&](std::size_t square) { return changes[square]; });
        SurveyCauses finder = causes();
        m_result.report.update({{"changedPlaces", changed.size()}, {"differences", Json::array()}});
        for (const std::size_t leader : leadersAmong(changed, m_places.front().squares)) {
            const auto outlookOn = [&](std::size_t side) {
                return outlookOf(m_duels[side], m_places[side], {m_places[side].at(changed[leader])});
            };
            const std::array outlooks{outlookOn(0), outlookOn(1)};
            const Vec3& place = outlooks[0].stand.place;
            Json difference{{"pos", {place.x, place.y, place.z}}, {"a", toJson(outlooks[0].areas)},
                {"b", toJson(outlooks[1].areas)}};
            difference.update(differenceJson(
                outlooks[0], outlooks[1], finder.of(outlooks[0], outlooks[1], stageOf(ofCauses(), 0, 0))));
            m_result.report["differences"].push_back(std::move(difference));
        }
    }

    void noteApproximateSolids()
    {
        const Json& report = m_result.report;
        const auto count = static_cast<std::size_t>(
            std::ranges::count(m_result.sides.front().context.match->map.solids, true, &Solid::approximate));
        if (count > 0 && (m_question.from ? report : report["positions"][0])["unknown"] > report["unknownGround"])
            m_result.report["warnings"].push_back(fmt::format("the map has only the rough shapes of {}, so ground "
                                                              "behind them is unknown; give a map with their meshes",
                counted(count, "solid")));
    }

    void layFootprints()
    {
        const Places& places = m_places.front();
        const Footprints footprints
            = footprintsOf(m_question.matches, m_question.source, m_result.sides.front().context.match->map,
                places.squares, {m_options.threads, stageOf(m_options.progress, 0.55, 1)});
        if (footprints.matches == 0)
            refuse("no match could be used; {}: {}", footprints.leftOut.front().first.string(),
                footprints.leftOut.front().second);
        addFootprints(m_result.report, footprints, places);
        for (MapSurvey::Side& side : m_result.sides)
            addMarks(side.shading, footprints, places);
    }

    const SurveyQuestion& m_question;
    const RunOptions& m_options;
    MapSurvey m_result;
    std::vector<Duel> m_duels; ///< These two have one for each side.
    std::vector<Places> m_places;
};

} // namespace

MapSurvey surveyMap(const SurveyQuestion& question, const RunOptions& options)
{
    return tbb::task_arena(options.threads > 0 ? options.threads : tbb::task_arena::automatic).execute([&] {
        return Surveyor(question, options).run();
    });
}

} // namespace sightline
