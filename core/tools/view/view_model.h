#pragma once

#include "core/tools/edits/sandbox.h"
#include "core/tools/explain/exposure.h"
#include "core/tools/explain/working.h"
#include "core/tools/figures/close_up.h"
#include "core/tools/figures/side_view.h"
#include "core/tools/shots/gun_state.h"
#include "core/tools/shots/ideal.h"
#include "core/tools/shots/shot_report.h"
#include "core/tools/trace/gun_values.h"
#include "core/tools/trace/pair_values.h"
#include "core/tools/view/contrast.h"

namespace sightline {

struct Selection {
    UnitIndex target = kNoUnit;
    UnitIndex observer = kNoUnit; ///< With none, the question is about the enemy team as a whole.
    std::optional<std::size_t> ray = {}; ///< With none, the deciding ray.

    std::optional<ShotKey> shot = {}; ///< With one, the question is about that shot and not about seeing.

    /// The shooter is the observer, or the target if it fired at no enemy.
    static Selection of(const Shot& shot, const Execution& execution);

    friend bool operator==(const Selection&, const Selection&) = default;
};

/// Everything that the views show of one tick, worked out together so that rays and poses always match.
struct ViewModel {
    std::shared_ptr<const Execution> execution;
    Selection selection;
    Alterations alterations; ///< Already applied to the snapshot and the context.
    std::optional<MatchContext> altered;
    Systems systems;
    Snapshot snapshot;
    std::optional<Exposure> exposure;
    std::optional<Explanation> explanation; ///< It can be of an earlier tick: the check that began an episode.
    std::size_t ray = 0; ///< The one in focus.
    std::optional<SideView> sideView;
    std::optional<CloseUp> closeUp;
    std::optional<PairValues> pairValues; ///< Of this very tick, as recorded.
    Working working;
    std::optional<Section> bothWays;

    UnitIndex gunner = kNoUnit; ///< The observer, or the target where there is none.
    std::optional<Gun> gun;
    std::optional<GunValues> gunValues;
    std::optional<IdealLay> ideal;
    std::optional<ShotReport> shot; ///< The selected one.
    std::vector<GunSample> gunHistory;
    const Shot* flown = nullptr; ///< The selected shell, or else the gunner's latest.
    std::vector<Vec3> shotPath;
    std::shared_ptr<const ViewModel> sideB; ///< The same tick and selection under the rules that are compared.
    std::optional<Question> contrasted;
    std::vector<ContrastRow> contrast;

    /// A picture needs none of what only the inspector shows.
    enum class Depth { Picture, Whole };

    /// In a sandbox, a target with no observer is set against the enemy that comes nearest to seeing it.
    ViewModel(std::shared_ptr<const Execution> given, Tick tick, const Selection& selected,
        const std::optional<Alterations>& sandbox = {}, Depth depth = Depth::Whole);

    /// Moves the units, and the rays with them, a share of the way to the next tick. Verdicts stay this tick's.
    void moveOn(double share);

    void compareWith(std::shared_ptr<const Execution> b);

    const MatchContext& context() const { return altered ? *altered : execution->context(); }
    /// Null where there are none.
    const RayTable* rays() const
    {
        return explanation && !explanation->rays.list.empty() ? &explanation->rays : nullptr;
    }

    /// The ray in focus.
    const SightLine* line() const { return rays() != nullptr ? &rays()->list[ray].line : nullptr; }

    const UnitStats& statsOf(UnitIndex unit) const { return snapshot.stats(context(), unit); }
    const Teams& teams() const { return *snapshot.teams; }

    /// Of the shot, the team's view or the check, whichever is selected. Its word is empty where nothing is.
    Headline headline() const;

    /// The most that any enemy team knows of the unit.
    Visibility exposureOf(UnitIndex unit) const;

    /// What `team` knows of the unit. With kNoTeam, all is known.
    Visibility knownTo(TeamIndex team, UnitIndex unit) const;

    /// What the systems show of the scene as `team` knows it, round `focus`.
    Markers sceneMarkers(TeamIndex team, const Vec3& focus, bool hasSurvey) const;

    UnitIndex observer() const { return explanation ? explanation->question.observer : selection.observer; }

private:
    void inspectGun(Depth depth);
    void explainInSandbox();
};

/// Whether the match is played over a few metres, so that views frame it tightly and from above.
bool isCloseRange(const Execution& execution);

} // namespace sightline
