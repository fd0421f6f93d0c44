#include "core/tools/explain/question.h"

#include "core/tools/explain/exposure.h"
#include "core/tools/explain/rough_time.h"
#include "core/tools/explain/story.h"

namespace sightline {

Question questionFrom(const QuestionOptions& asked, const Execution& execution)
{
    const Match& match = execution.match();
    const UnitIndex target = match.findUnit(asked.target);
    const UnitIndex observer = match.unitOrNone(asked.observer);
    if (asked.at.empty()) {
        for (const Event& event : between(execution.timeline().events(), match.info.opensAt, kNever)) {
            if (event.kind == EventKind::Alert && event.unit == target
                && (observer == kNoUnit || event.other == observer))
                return {event.tick, event.other, target};
        }
        for (const Beat& beat : storyOf(execution, target)) {
            if (beat.tick >= match.info.opensAt && beat.deciding.observer != kNoUnit
                && (observer == kNoUnit || beat.deciding.observer == observer))
                return beat.deciding;
        }
        for (const Event& event : between(execution.timeline().events(), match.info.opensAt, kNever)) {
            if (event.kind == EventKind::Unknown && event.unit == target && event.other != kNoUnit
                && (observer == kNoUnit || event.other == observer))
                return {event.tick, event.other, target};
        }
        refuse(
            "{} has no such spot in this match; give --at to ask about one moment", execution.context().label(target));
    }
    const Tick tick = match.parseTime(asked.at);
    if (observer != kNoUnit)
        return withinSlack({tick, observer, target}, execution);
    const Answer answer = answerFor(execution, target, tick);
    if (!answer.check)
        refuse("there is no check to show. {}", answer.text);
    return *answer.check;
}

} // namespace sightline
