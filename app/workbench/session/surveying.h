#pragma once

#include "app/scene/scenery.h"
#include "app/workbench/session/worker.h"
#include "core/tools/overlays/survey.h"
#include "core/tools/view/view_model.h"

#include <map>

namespace sightline {

/// Keeps the survey that is laid over the ground up to date, for the area that the views show.
class Surveying : public QObject {
    Q_OBJECT

public:
    Surveying();
    SurveyKind kind() const { return m_kind; }
    void setKind(SurveyKind kind);
    using Sceneries = std::array<std::shared_ptr<const Scenery>, 2>;

    /// The sceneries stay the same for as long as each side's map does.
    void setViewModel(std::shared_ptr<const ViewModel> viewModel, TeamIndex knownTo, const Sceneries& sceneries);

    /// Another match is on its way.
    void forget();

    /// Whether the survey is made from where the cursor is.
    bool followsCursor() const;

    /// For the one survey that is slow enough to need a progress bar.
    Worker& ranker() { return m_ranker; }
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
    bool busy() const { return m_worker.busy() || m_ranker.busy(); }

Q_SIGNALS:
    void changed();
    void failed(const QString& message);

private:
    using Surveys = std::array<std::shared_ptr<const Survey>, 2>;

    void refresh();
    void surveyPlace(bool coarsely);
    void rank();
    void show(const Surveys& surveys);

    SurveyKind m_kind = SurveyKind::None;
    std::shared_ptr<const ViewModel> m_viewModel;
    TeamIndex m_knownTo = kNoTeam;
    std::map<const QObject*, Bounds> m_areas;
    std::optional<Vec3> m_cursor;
    Surveys m_surveys;
    Sceneries m_sceneries;
    std::tuple<Sceneries, std::string> m_ranked; ///< What the ranking on screen is of.
    bool m_refining = false;
    std::shared_ptr<const Survey> m_heatMap;
    Worker m_worker;
    Worker m_ranker;
};

} // namespace sightline
