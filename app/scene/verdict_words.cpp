#include "app/scene/verdict_words.h"

#include "app/scene/theme.h"

namespace sightline {

namespace {

std::pair<QString, QColor> shotWord(const Insight& insight)
{
    if (!insight.shot)
        return {"NO SUCH SHOT", theme().text};
    const ShotOutcome outcome = insight.shot->outcome;
    return {qs(nameOf(outcome)).toUpper().replace('-', ' '),
        outcome == ShotOutcome::Hit           ? theme().open
            : outcome == ShotOutcome::Refused ? theme().covered
                                              : theme().spotted};
}

} // namespace

std::pair<QString, QColor> verdictWord(const Insight& insight)
{
    if (insight.selection.shot)
        return shotWord(insight);
    if (!insight.exposure && !insight.explanation)
        return {"", theme().text};
    if (insight.exposure) {
        const Visibility visibility = insight.exposure->visibility;
        const QColor colour = isShown(visibility) ? theme().spotted
            : visibility == Visibility::Unknown   ? theme().uncertain
                                                  : theme().open;
        return {qs(nameOf(visibility)).toUpper(), colour};
    }
    const Explanation& explanation = *insight.explanation;
    if (const auto& report = explanation.meter)
        return {qs(nameOf(report->meter.state)).toUpper(), alertColour(levelOf(report->meter.state))};
    if (explanation.grid && explanation.grid->visibility == Visibility::Contact)
        return {"CONTACT", theme().covered};
    if (!explanation.spotted)
        return {insight.check() != nullptr && insight.check()->deciding().line.clearance() == Clearance::Open
                ? "IN LINE OF SIGHT, VERDICT UNKNOWN"
                : "UNKNOWN",
            theme().uncertain};
    const bool stands = explanation.stands;
    if (insight.check() != nullptr && explanation.reason != "asleep" && !explanation.due
        && stands != *explanation.spotted)
        return {"NO CHECK WAS DUE", theme().covered};
    return *explanation.spotted ? std::pair(QString("SPOTTED"), theme().spotted)
                                : std::pair(QString("NOT SPOTTED"), theme().open);
}

QString sentenceOf(const Insight& insight)
{
    if (insight.shot)
        return qs(insight.shot->summary);
    if (!insight.exposure && insight.explanation && insight.explanation->meter)
        return qs(insight.explanation->meter->summary);
    return (insight.alterations.empty() ? "" : "With the changes: ")
        + qs(insight.exposure         ? insight.exposure->summary
                : insight.explanation ? insight.explanation->summary
                                      : "");
}

} // namespace sightline
