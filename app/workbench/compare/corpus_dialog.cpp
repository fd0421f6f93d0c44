#include "app/workbench/compare/corpus_dialog.h"

#include "app/scene/theme.h"
#include "app/workbench/widgets/labels.h"
#include "app/workbench/widgets/save_dialog.h"
#include "core/tools/corpus/open_command.h"
#include "core/tools/corpus/page.h"
#include "core/tools/corpus/tables.h"

#include <QDialogButtonBox>
#include <QHeaderView>
#include <QPushButton>
#include <QTabWidget>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace sightline {
namespace {

QTreeWidget* tableOf(const TableRows& rows)
{
    auto* table = new QTreeWidget;
    table->setRootIsDecorated(false);
    table->setAlternatingRowColors(true);
    table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    for (const auto& row : rows) {
        QStringList cells;
        for (const std::string& cell : row)
            cells << qs(cell);
        if (&row == &rows.front())
            table->setHeaderLabels(cells);
        else
            table->addTopLevelItem(new QTreeWidgetItem(cells));
    }
    return table;
}

} // namespace

CorpusDialog::CorpusDialog(Session& session, const Study& study, const Json& report, QWidget* parent)
    : QDialog(parent)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("A folder compared");
    QLabel* summary = plainLabel("corpus summary");
    summary->setText(
        qs(fmt::format("{}\n{} {}", fidelityWords(report), filesWords(report), report["limit"].get<std::string>())));

    TableRows largest{{"match", "time", "double-click to open"}};
    for (const Json& difference : report["differences"])
        largest.push_back(
            {Path(difference["path"].get<std::string>()).filename().string(), difference["at"], difference["summary"]});
    TableRows files{{"file", "status", ""}};
    for (const Json& file : report["files"])
        files.push_back(
            {Path(file["path"].get<std::string>()).filename().string(), file["status"], file.value("message", "")});
    QTreeWidget* differences = tableOf(largest);
    differences->setObjectName("Largest differences");
    auto* tabs = new QTabWidget;
    tabs->addTab(differences, "Largest differences");
    tabs->addTab(tableOf(measureRows(report)), "Measures");
    tabs->addTab(tableOf(ruleRows(report)), "Changed rules");
    tabs->addTab(tableOf(files), "Files");

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton* save = buttons->addButton("Save the report…", QDialogButtonBox::ActionRole);
    auto* column = new QVBoxLayout(this);
    column->addWidget(summary);
    column->addWidget(tabs, 1);
    column->addWidget(buttons);
    resize(860, 460);
    differences->setFocus();

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::close);
    connect(
        differences, &QTreeWidget::itemActivated, this, [&session, study, report, differences](QTreeWidgetItem* item) {
            const Json& difference = report["differences"][differences->indexOfTopLevelItem(item)];
            Source source = study.source;
            source.file = difference["path"].get<std::string>();
            session.open(source, namesIn(difference), study.against);
        });
    connect(save, &QPushButton::clicked, this, [this, &session, study, report] {
        if (const auto path = askWhereToSave(*this, "Save the report", session.source().file.parent_path(),
                "Web page (*.html);;Table (*.csv);;JSON (*.json)"))
            session.saver().enqueue(
                [study, report, path, source = session.source()](const Progress&) -> std::function<void()> {
                    checkStudyOutput(*path, source);
                    saveStudy(report, study, *path);
                    return [] { };
                });
    });
}

} // namespace sightline
