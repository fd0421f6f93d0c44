#include "app/workbench/window/validation_dialog.h"

#include "app/scene/theme.h"
#include "app/workbench/widgets/labels.h"
#include "core/data/import/variable_doubts.h"
#include "core/engine/system_list.h"
#include "core/tools/validate/steps.h"
#include "core/world/words/phrases.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QListWidget>
#include <QStyle>
#include <QVBoxLayout>

namespace sightline {

QDialog* makeValidationDialog(Session& session, QWidget& window)
{
    auto* dialog = new QDialog(&window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Check the recording");
    QLabel* steps = richLabel("steps");
    QLabel* verdict = plainLabel("problemCount");
    auto* list = new QListWidget;
    list->setObjectName("problems");
    list->setWordWrap(true);
    list->setSpacing(4);
    list->setTextElideMode(Qt::ElideNone);
    list->setResizeMode(QListView::Adjust);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    auto* column = new QVBoxLayout(dialog);
    for (QWidget* part : std::initializer_list<QWidget*>{steps, verdict, list, buttons})
        column->addWidget(part);
    column->setSpacing(12);
    dialog->setMinimumWidth(620);

    const auto refresh = [=, &session] {
        constexpr std::array kSteps{"Poses: a viewer", "Map and figures: re-execution", "Claims: an audit",
            "Check times and terms: a diagnosis"};
        const IntegrationStep step = integrationStepOf(session.context());
        QString html = "<table cellpadding='2'>";
        for (int number = 1; number <= IntegrationStep::kLast; ++number) {
            const bool reached = number <= step.number;
            html += QString("<tr><td style='color:%1; padding-right:12px'>%2</td><td>%3. %4</td></tr>")
                        .arg((reached ? theme().open : theme().dimText).name(),
                            reached                         ? "✓ reached"
                                : number == step.number + 1 ? "next"
                                                            : "later",
                            QString::number(number), kSteps[number - 1]);
        }
        steps->setText(html + "</table>" + (step.next.empty() ? "" : "<p>" + qs(step.next).toHtmlEscaped() + "</p>"));
        list->clear();
        for (const Doubt& problem : session.doubts())
            list->addItem(new QListWidgetItem(
                dialog->style()->standardIcon(
                    problem.severity == Severity::Error ? QStyle::SP_MessageBoxCritical : QStyle::SP_MessageBoxWarning),
                qs(sentence(fmt::format(
                    "{}: {}", problem.severity == Severity::Error ? "Error" : "Warning", problem.message())))));
        for (const std::string& note :
            idleVariables(session.match(), session.context().program(), variablesReadBy(*session.context().rules)))
            list->addItem(new QListWidgetItem(
                dialog->style()->standardIcon(QStyle::SP_MessageBoxInformation), qs(sentence("Note: " + note))));
        list->setVisible(list->count() > 0);
        verdict->setText(session.doubts().empty()
                ? "No problem found in its axes, scale, angles, footing, ids or probes."
                : qs(counted(session.doubts().size(), "problem") + ":"));
    };
    refresh();
    QObject::connect(&session, &Session::opened, dialog, refresh);
    QObject::connect(list, &QListWidget::currentRowChanged, dialog, [&session](int row) {
        if (row < 0 || row >= std::ssize(session.doubts()))
            return;
        if (const Doubt& problem = session.doubts()[row]; problem.tick)
            session.show({*problem.tick, kNoUnit, problem.unit});
    });
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::close);
    return dialog;
}

} // namespace sightline
