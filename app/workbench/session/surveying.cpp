#include "app/workbench/session/surveying.h"
#include "core/tools/edits/scene.h"
#include "core/tools/edits/unit_fields.h"
#include "core/tools/map_survey/shading.h"

namespace sightline {
namespace {

/// The selection says who looks and who is looked for; where it does not, the first that fits stands in.
std::optional<SurveyRequest> requestFor(SurveyKind kind, const ViewModel& viewModel, TeamIndex knownTo)
{
    const MatchContext& context = viewModel.context();
    const Teams& teams = viewModel.teams();
    const auto firstThat = [&](const auto& fits) {
        for (const UnitIndex unit : {viewModel.selection.target, viewModel.selection.observer}) {
            if (unit != kNoUnit && fits(unit))
                return unit;
        }
        for (UnitIndex unit = 0; unit < context.unitCount(); ++unit) {
            if (viewModel.snapshot.unitStates[unit].canBeChecked() && fits(unit))
                return unit;
        }
        return kNoUnit;
    };
    SurveyRequest request{kind, {}};
    if (kind == SurveyKind::FromHere)
        request.looker = viewModel.gunner != kNoUnit ? viewModel.gunner : firstThat([](UnitIndex) { return true; });
    else if (kind == SurveyKind::Detection)
        request.looker = firstThat(
            [&](UnitIndex unit) { return meterScaleOf(viewModel.statsOf(unit), *context.rules).has_value(); });
    else if (knownTo != kNoTeam)
        request.looker = firstThat([&](UnitIndex unit) { return teams.ofUnit[unit] == knownTo; });
    else if (viewModel.selection.observer != kNoUnit)
        request.looker = viewModel.selection.observer;
    else
        request.looker = firstThat([&](UnitIndex unit) {
            return viewModel.selection.target == kNoUnit || !teams.allied(unit, viewModel.selection.target);
        });
    if (request.looker == kNoUnit || !isAvailable(kind, context, viewModel.systems))
        return std::nullopt;
    request.team = teams.ofUnit[request.looker];
    request.vehicle = firstThat([&](UnitIndex unit) { return !teams.allied(unit, request.looker); });
    request.place = viewModel.snapshot.unitStates[request.looker].pose.position;
    return request.vehicle != kNoUnit || !needsVehicle(kind, context, viewModel.systems) ? std::optional(request)
                                                                                         : std::nullopt;
}

/// The selected unit, if it stands anywhere.
UnitIndex surveyedIn(const ViewModel& viewModel)
{
    const UnitIndex target = viewModel.selection.target;
    return target != kNoUnit && viewModel.snapshot.unitStates[target].placed ? target : kNoUnit;
}

Unit unitToSurvey(const ViewModel& viewModel)
{
    const UnitIndex selected = surveyedIn(viewModel);
    Unit unit = selected != kNoUnit ? *viewModel.statsOf(selected).record : Unit{};
    if (selected == kNoUnit)
        unit.name = classNameOf(unit.unitClass);
    return ableToSee(viewModel.context(), withTypicalFigures(unit, *viewModel.context().rules));
}

std::shared_ptr<const Survey> outlookIn(const ViewModel& viewModel, const std::optional<Vec3>& cursor, Posture posture,
    bool coarsely, const Progress& progress)
{
    constexpr double kCoarser = 4;
    const Duel duel(viewModel.context(), unitToSurvey(viewModel), &viewModel.snapshot);
    const UnitIndex selected = surveyedIn(viewModel);
    Vec3 place = selected != kNoUnit ? viewModel.snapshot.position(selected)
                                     : cursor.value_or(duel.floors().bounds().center());
    if (selected == kNoUnit) {
        const Floor floor = duel.floors().at(place);
        if (!floor.isOpen())
            return nullptr;
        place.z = floor.height;
    }
    const double step = usualStep(duel.floors(), SurveyExtent::OnePlace) * (coarsely ? kCoarser : 1);
    const Places places(duel.floors(), Squares::over(duel.floors().bounds(), step), progress);
    Survey survey = shadingOf(duel, places, outlookOf(duel, places, {place, posture}, progress));
    if (selected != kNoUnit)
        survey.marks.clear();
    return std::make_shared<const Survey>(std::move(survey));
}

} // namespace

Surveying::Surveying()
{
    for (const Worker* worker : {&m_worker, &m_ranker})
        connect(worker, &Worker::failed, this, &Surveying::failed);
}

void Surveying::setKind(SurveyKind kind)
{
    m_kind = kind;
    m_worker.cancel();
    m_ranker.cancel();
    m_ranked = {};
    show({});
    refresh();
}

void Surveying::forget()
{
    m_viewModel.reset();
    m_cursor.reset();
    setKind(m_kind);
}

void Surveying::show(const Surveys& surveys)
{
    m_surveys = surveys;
    Q_EMIT changed();
}

void Surveying::setViewModel(std::shared_ptr<const ViewModel> viewModel, TeamIndex knownTo, const Sceneries& sceneries)
{
    m_viewModel = std::move(viewModel);
    m_knownTo = knownTo;
    m_sceneries = sceneries;
    refresh();
}

bool Surveying::followsCursor() const
{
    const bool ofOnePlace = m_kind >= SurveyKind::SeesFirst && m_kind < SurveyKind::BestPlaces;
    return m_kind == SurveyKind::FromHere || (ofOnePlace && m_viewModel && surveyedIn(*m_viewModel) == kNoUnit);
}

/// A drag is followed by coarse ones, each of which is let finish. A fine one is dropped as soon as anything moves.
void Surveying::surveyPlace(bool coarsely)
{
    if (std::exchange(m_refining, !coarsely) && coarsely)
        m_worker.cancel();
    const auto posture = static_cast<Posture>(static_cast<int>(m_kind) - static_cast<int>(SurveyKind::SeesFirst));
    m_worker.submit(
        [=, this, viewModel = m_viewModel, cursor = m_cursor](const Progress& progress) -> std::function<void()> {
            const Surveys surveys{outlookIn(*viewModel, cursor, posture, coarsely, progress),
                viewModel->sideB ? outlookIn(*viewModel->sideB, cursor, posture, coarsely, progress) : nullptr};
            return [this, surveys, coarsely] {
                show(surveys);
                if (coarsely && !m_worker.busy())
                    surveyPlace(false);
            };
        });
}

void Surveying::rank()
{
    std::vector<std::pair<MatchContext, Unit>> sides;
    std::string subject;
    for (const ViewModel* side : {m_viewModel.get(), m_viewModel->sideB.get()}) {
        if (side == nullptr)
            continue;
        const Unit& unit = sides.emplace_back(side->context(), unitToSurvey(*side)).second;
        subject += fmt::format("{}|{}{}|", unit.id, fieldsOf(unit), fmt::ptr(side->context().rules.get()));
    }
    if (std::exchange(m_ranked, {m_sceneries, subject}) == std::tuple(m_sceneries, subject))
        return;
    m_ranker.cancel();
    show({}); // The old one would be wrong for seconds.
    m_ranker.submit([this, sides](const Progress& progress) -> std::function<void()> {
        Surveys surveys;
        double top = 0;
        for (std::size_t side = 0; side < sides.size(); ++side) {
            const Duel duel(sides[side].first, sides[side].second);
            const Places places(
                duel.floors(), Squares::over(duel.floors().bounds(), usualStep(duel.floors(), SurveyExtent::WholeMap)));
            const auto share
                = [&](std::size_t done) { return static_cast<double>(done) / static_cast<double>(sides.size()); };
            const PlaceRanking ranking = rankingOf(duel, places, {}, stageOf(progress, share(side), share(side + 1)));
            top = side > 0 || ranking.places.empty() ? top : ranking.places.front().areas.seesFirst;
            surveys[side] = std::make_shared<const Survey>(shadingOf(duel, places, ranking, top));
        }
        return [this, surveys] { show(surveys); };
    });
}

void Surveying::setArea(const QObject* view, const Bounds& area)
{
    const Bounds before = std::exchange(m_areas[view], area);
    if ((before.low != area.low || before.high != area.high) && m_kind < SurveyKind::SeesFirst)
        refresh();
}

void Surveying::setCursor(const Vec3& place)
{
    m_cursor = place;
    if (followsCursor())
        refresh();
}

void Surveying::setHeatMap(std::shared_ptr<const Survey> heatMap)
{
    m_heatMap = std::move(heatMap);
    Q_EMIT changed();
}

void Surveying::refresh()
{
    if (m_kind == SurveyKind::None || m_kind == SurveyKind::Exposure || !m_viewModel)
        return;
    if (m_kind >= SurveyKind::SeesFirst && !isAvailable(m_kind, m_viewModel->context(), m_viewModel->systems))
        return;
    if (m_kind >= SurveyKind::SeesFirst)
        return m_kind == SurveyKind::BestPlaces ? rank() : surveyPlace(true);
    Bounds area;
    for (const auto& [view, shown] : m_areas)
        area.add(shown);
    m_worker.submit([this, area, kind = m_kind, viewModel = m_viewModel, knownTo = m_knownTo, cursor = m_cursor](
                        const Progress& progress) -> std::function<void()> {
        std::array<std::shared_ptr<const Survey>, 2> surveys;
        for (const ViewModel* side : {viewModel.get(), viewModel->sideB.get()}) {
            auto request = side != nullptr ? requestFor(kind, *side, knownTo) : std::nullopt;
            if (!request)
                continue;
            request->area = area;
            request->place = cursor.value_or(request->place);
            surveys[side == viewModel.get() ? 0 : 1] = std::make_shared<Survey>(
                surveyOf(*request, side->context(), side->systems, side->snapshot, progress));
        }
        return [this, surveys] { show(surveys); };
    });
}

} // namespace sightline
