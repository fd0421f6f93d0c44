#include "app/workbench/session/surveying.h"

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

} // namespace

void Surveying::setKind(SurveyKind kind)
{
    m_kind = kind;
    m_worker.cancel();
    m_surveys = {};
    Q_EMIT changed();
    refresh();
}

void Surveying::setViewModel(std::shared_ptr<const ViewModel> viewModel, TeamIndex knownTo)
{
    const bool otherMatch = m_viewModel && m_viewModel->execution != viewModel->execution;
    m_viewModel = std::move(viewModel);
    m_knownTo = knownTo;
    otherMatch ? setKind(m_kind) : refresh();
}

void Surveying::setArea(const QObject* view, const Bounds& area)
{
    const Bounds before = std::exchange(m_areas[view], area);
    if (before.low != area.low || before.high != area.high)
        refresh();
}

void Surveying::setCursor(const Vec3& place)
{
    m_cursor = place;
    if (m_kind == SurveyKind::FromHere)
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
        return [this, surveys] {
            m_surveys = surveys;
            Q_EMIT changed();
        };
    });
}

} // namespace sightline
