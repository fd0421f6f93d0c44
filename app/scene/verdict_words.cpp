#include "app/scene/verdict_words.h"

#include "app/scene/theme.h"

namespace sightline {

namespace {

std::pair<QString, QColor> shotWord(const ViewModel& viewModel)
{
    if (!viewModel.shot)
        return {"NO SUCH SHOT", theme().text};
    const ShotOutcome outcome = viewModel.shot->outcome;
    return {qs(nameOf(outcome)).toUpper().replace('-', ' '),
        outcome == ShotOutcome::Hit           ? theme().open
            : outcome == ShotOutcome::Refused ? theme().covered
                                              : theme().spotted};
}

} // namespace

std::pair<QString, QColor> verdictWord(const ViewModel& viewModel)
{
    if (viewModel.selection.shot)
        return shotWord(viewModel);
    if (!viewModel.exposure && !viewModel.explanation)
        return {"", theme().text};
    if (viewModel.exposure) {
        const Visibility visibility = viewModel.exposure->visibility;
        const QColor colour = isShown(visibility) ? theme().spotted
            : visibility == Visibility::Unknown   ? theme().uncertain
                                                  : theme().open;
        return {qs(nameOf(visibility)).toUpper(), colour};
    }
    const Explanation& explanation = *viewModel.explanation;
    if (const auto& report = explanation.meter)
        return {qs(nameOf(report->meter.state)).toUpper(), alertColour(levelOf(report->meter.state))};
    if (explanation.grid && explanation.grid->visibility == Visibility::Contact)
        return {"CONTACT", theme().covered};
    if (!explanation.spotted)
        return {viewModel.check() != nullptr && viewModel.check()->deciding().line.clearance() == Clearance::Open
                ? "IN LINE OF SIGHT, VERDICT UNKNOWN"
                : "UNKNOWN",
            theme().uncertain};
    const bool stands = explanation.stands;
    if (viewModel.check() != nullptr && explanation.reason != "asleep" && !explanation.due
        && stands != *explanation.spotted)
        return {"NO CHECK WAS DUE", theme().covered};
    return *explanation.spotted ? std::pair(QString("SPOTTED"), theme().spotted)
                                : std::pair(QString("NOT SPOTTED"), theme().open);
}

QString sentenceOf(const ViewModel& viewModel)
{
    if (viewModel.shot)
        return qs(viewModel.shot->summary);
    if (!viewModel.exposure && viewModel.explanation && viewModel.explanation->meter)
        return qs(viewModel.explanation->meter->summary);
    return (viewModel.alterations.empty() ? "" : "With the changes: ")
        + qs(viewModel.exposure         ? viewModel.exposure->summary
                : viewModel.explanation ? viewModel.explanation->summary
                                        : "");
}

} // namespace sightline
