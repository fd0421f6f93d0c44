#pragma once

#include "app/scene/camera_rig.h"
#include "app/scene/scenery.h"
#include "core/data/import/source.h"
#include "core/tools/compare/comparison.h"
#include "core/tools/explain/question.h"
#include "core/tools/overlays/survey.h"

namespace sightline {

/// What the workbench is to open, and where.
struct Opening {
    Source source;
    std::optional<QuestionOptions> question; ///< Nothing to stay where the user is.
    Against against = {};
    std::shared_ptr<const ViewModel> earlier = {}; ///< Where that is.
    std::vector<Unit> room = {}; ///< The units that the user has placed so far, whether or not they still stand.
    Alterations edits = {}; ///< Those that make a scene of a map.
    bool unasked = false; ///< A file has changed, and the user is at work in another window.
};

struct Opened {
    std::optional<MatchContext> asRead;
    std::vector<Path> mapFiles; ///< All that it was made from, but for a recording.
    std::shared_ptr<const Execution> execution;
    std::shared_ptr<const Scenery> scenery;
    std::vector<std::string> warnings;
    std::shared_ptr<const ViewModel> viewModel;
    std::optional<CameraMode> view;
    std::optional<SurveyKind> survey;
    bool fresh = true; ///< False where every unit of the earlier match has kept its place, so that a selection holds.
};

/// What is played: a recording with room for the units that the user places, or a map with the user's edits.
MatchContext staged(const MatchContext& asRead, std::span<const Unit> room, const Alterations& edits);

/// All of the slow work, for any thread.
Opened openMatch(const Opening& opening, int threads, const Progress& progress);

} // namespace sightline
