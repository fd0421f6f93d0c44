#include "app/workbench/session/opening.h"

#include "core/foundation/inputs.h"
#include "core/tools/edits/scene.h"
#include "core/tools/explain/episodes.h"
#include "core/tools/explain/rough_time.h"
#include "core/tools/validate/validate.h"

namespace sightline {
namespace {

/// Without a time, the target's first spot; without a target, the first moment at which anyone is there.
Question startingPoint(const Execution& execution, const QuestionOptions& asked)
{
    const Match& match = execution.match();
    Question question{asked.at.empty() ? kNever : match.parseTime(asked.at), match.unitOrNone(asked.observer),
        match.unitOrNone(asked.target)};
    if (question.tick == kNever && question.target == kNoUnit && !match.expectations.empty()) {
        const Expectation& pinned = match.expectations.front();
        return {pinned.tick, pinned.observer, pinned.target};
    }
    if (question.tick == kNever && question.target != kNoUnit) {
        for (const Episode& episode : episodesOf(execution, question.target)) {
            if (episode.from >= match.info.opensAt)
                question.tick = std::min(question.tick, episode.from);
        }
    }
    for (UnitIndex unit = 0; unit < match.units.size() && asked.at.empty() && question.target == kNoUnit; ++unit) {
        if (const auto presence = execution.timeline().presence(unit); !presence.empty())
            question.tick = std::min(question.tick, presence.front().tick);
    }
    if (asked.at.empty())
        question.tick = std::max(match.info.opensAt, question.tick == kNever ? 0 : question.tick);
    else if (question.observer == kNoUnit && question.target != kNoUnit && execution.context().teamCount() > 1)
        question.tick = answerFor(execution, question.target, question.tick).tick;
    return question.observer != kNoUnit ? withinSlack(question, execution) : question;
}

bool continues(const Match& later, const Match& earlier)
{
    const auto same = [](const Unit& a, const Unit& b) { return a.id == b.id && a.team == b.team; };
    return std::ranges::mismatch(earlier.units, later.units, same).in1 == earlier.units.end();
}

std::shared_ptr<const ViewModel> firstViewModel(
    const std::shared_ptr<const Execution>& execution, const std::optional<QuestionOptions>& asked)
{
    const Question start = asked ? startingPoint(*execution, *asked) : Question{};
    if (!asked || asked->shooter.empty())
        return std::make_shared<const ViewModel>(execution, start.tick, Selection{start.target, start.observer});
    const Shot& shot = nearestShot(*execution, execution->match().findUnit(asked->shooter), start.tick);
    return std::make_shared<const ViewModel>(
        execution, asked->at.empty() ? shot.tick : start.tick, Selection::of(shot, *execution));
}

} // namespace

MatchContext staged(const MatchContext& asRead, std::span<const Unit> room, const Alterations& edits)
{
    const MatchContext roomy = withRoomFor(asRead, room);
    return asRead.unitCount() > 0 || edits.empty() ? roomy : contextOfEdited(roomy, alteredMatch(roomy, edits));
}

Opened openMatch(const Opening& opening, int threads, const Progress& progress)
{
    const auto& [source, question, against, earlier, room, edits, unasked] = opening;
    Opened opened;
    if (question && !question->overlay.empty())
        opened.survey = parseName<SurveyKind>(question->overlay, "--overlay");
    if (question && !question->view.empty())
        opened.view = parseName<CameraMode>(question->view, "--view");
    std::optional<InputLog> inputs(std::in_place, InputLog::Keep::Names);
    const MatchContext asRead = opened.asRead.emplace(inspected(loadMatchOrMap(source, stageOf(progress, 0, 0.3))));
    for (const auto& [file, hash] : inputs->hashes()) {
        if (asRead.unitCount() == 0 || !isSameFile(file, source.file))
            opened.mapFiles.emplace_back(file);
    }
    inputs.reset();
    sideB(against, withRoomFor(asRead, against.placedUnits()), source); // A mistake in B is refused like one in A.
    opened.execution = std::make_shared<const Execution>(
        staged(asRead, room, edits), RunOptions{threads, stageOf(progress, 0.3, 0.95), Purpose::Browsing});
    const std::shared_ptr<const Match>& match = opened.execution->context().match;
    opened.scenery = std::make_shared<const Scenery>(opened.execution->context(),
        modelsFor(*match, source, [&](const std::string& why) { opened.warnings.push_back(why); }));
    opened.fresh = question || !earlier || !continues(*match, earlier->execution->match());
    opened.viewModel = opened.fresh ? firstViewModel(opened.execution, question)
                                    : std::make_shared<const ViewModel>(opened.execution,
                                          std::min(earlier->snapshot.tick, match->end), earlier->selection);
    return opened;
}

} // namespace sightline
