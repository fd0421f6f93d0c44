#pragma once

#include "app/workbench/session/worker.h"
#include "core/tools/overlays/survey.h"
#include "core/tools/view/view_model.h"

#include <map>

namespace sightline {

/// Keeps the survey that is laid over the ground up to date, for the area that the views show.
class Surveying : public QObject {
    Q_OBJECT

public:
    SurveyKind kind() const { return m_kind; }
    void setKind(SurveyKind kind);
    void setViewModel(std::shared_ptr<const ViewModel> viewModel, TeamIndex knownTo);
    /// What one view shows; an empty area while it is hidden.
    void setArea(const QObject* view, const Bounds& area);
    void setCursor(const Vec3& place);

    /// What SurveyKind::Exposure shows; null while nothing is compared.
    void setHeatMap(std::shared_ptr<const Survey> heatMap);

    /// For side A, or for B. Null when there is none; it can trail the playhead.
    std::shared_ptr<const Survey> survey(bool ofB = false) const
    {
        return m_kind == SurveyKind::Exposure ? m_heatMap : m_surveys[ofB ? 1 : 0];
    }
    bool busy() const { return m_worker.busy(); }

Q_SIGNALS:
    void changed();

private:
    void refresh();

    SurveyKind m_kind = SurveyKind::None;
    std::shared_ptr<const ViewModel> m_viewModel;
    TeamIndex m_knownTo = kNoTeam;
    std::map<const QObject*, Bounds> m_areas;
    std::optional<Vec3> m_cursor;
    std::array<std::shared_ptr<const Survey>, 2> m_surveys;
    std::shared_ptr<const Survey> m_heatMap;
    Worker m_worker;
};

} // namespace sightline
