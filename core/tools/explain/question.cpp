#include "core/tools/explain/question.h"

#include "core/tools/explain/exposure.h"
#include "core/tools/explain/story.h"

namespace sightline {

Question questionFrom(const QuestionOptions& asked, const Execution& execution)
{
    const Match& match = execution.match();
    const UnitIndex target = match.findUnit(asked.target);
    const UnitIndex observer = match.unitOrNone(asked.observer);
    if (asked.at.empty()) {
        for (const Beat& beat : storyOf(execution, target)) {
            if (beat.tick >= match.info.opensAt && beat.deciding.observer != kNoUnit
                && (observer == kNoUnit || beat.deciding.observer == observer))
                return beat.deciding;
        }
        refuse(
            "{} has no such spot in this match; give --at to ask about one moment", execution.context().label(target));
    }
    const Tick tick = match.parseTime(asked.at);
    if (observer != kNoUnit)
        return withinSlack({tick, observer, target}, execution);
    const Answer answer = answerFor(execution, target, tick);
    if (const auto deciding = exposuresOf(execution, target, tick).front().deciding)
        return deciding->question;
    refuse("there is no check to show. {}", answer.text);
}

Question roughQuestionFrom(const QuestionOptions& asked, const Execution& execution)
{
    if (!asked.observer.empty())
        return questionFrom(asked, execution);
    const UnitIndex target = execution.match().findUnit(asked.target);
    if (asked.at.empty()) {
        for (const Event& event : between(execution.timeline().events(), execution.match().info.opensAt, kNever)) {
            if (event.kind == EventKind::Alert && event.unit == target)
                return {event.tick, event.other, target};
        }
        return questionFrom(asked, execution);
    }
    const Tick tick = execution.match().parseTime(asked.at);
    if (const UnitIndex guard = wariestGuard(execution, execution.snapshotAt(tick), target); guard != kNoUnit)
        return {tick, guard, target};
    const std::optional<Question> spot = answerFor(execution, target, tick).spot;
    return spot ? *spot : questionFrom(asked, execution);
}

} // namespace sightline
