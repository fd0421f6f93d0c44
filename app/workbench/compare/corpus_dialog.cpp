#include "app/workbench/compare/corpus_dialog.h"

#include "app/scene/drawing_painter.h"
#include "app/scene/theme.h"
#include "app/workbench/widgets/labels.h"
#include "app/workbench/widgets/save_dialog.h"
#include "core/tools/compare/heat_map.h"
#include "core/tools/corpus/open_command.h"
#include "core/tools/corpus/page.h"
#include "core/tools/corpus/tables.h"

#include <QDialogButtonBox>
#include <QHeaderView>
#include <QPainter>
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

/// As large as fits.
class DrawingView : public QWidget {
public:
    explicit DrawingView(Drawing drawing)
        : m_drawing(std::move(drawing))
    {
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.fillRect(rect(), theme().panel);
        const double scale = std::min((width() - 16) / m_drawing.width, (height() - 16) / m_drawing.height);
        painter.translate((width() - scale * m_drawing.width) / 2, 8);
        painter.scale(scale, scale);
        paintDrawing(painter, m_drawing);
    }

private:
    Drawing m_drawing;
};

} // namespace

CorpusDialog::CorpusDialog(Session& session, const Study& study, const Json& report, QWidget* parent)
    : QDialog(parent)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("A folder compared");
    QLabel* summary = plainLabel("corpus summary");
    summary->setText(qs(fmt::format("{}\n{}\n{} {}", report["headline"].get<std::string>(), fidelityWords(report),
        filesWords(report), report["limit"].get<std::string>())));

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
    if (const Json& heatMaps = report["heatMaps"]; !heatMaps.empty()) {
        auto* maps = new QTabWidget;
        maps->setTabPosition(QTabWidget::South);
        for (const Json& heat : heatMaps)
            maps->addTab(new DrawingView(heatFigure(heatMapFrom(heat))), qs(heatMapWords(heat)).replace('&', "&&"));
        tabs->addTab(maps, "Heat maps");
    }
    tabs->addTab(tableOf(measureRows(report)), "Measures");
    tabs->addTab(tableOf(ruleRows(report)), "Changed rules");
    if (!report["edits"].empty())
        tabs->addTab(tableOf(editRows(report)), "Edits");
    tabs->addTab(tableOf(files), "Files");

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton* save = buttons->addButton("Save the report…", QDialogButtonBox::ActionRole);
    auto* column = new QVBoxLayout(this);
    column->addWidget(summary);
    column->addWidget(tabs, 1);
    column->addWidget(buttons);
    resize(fittedToScreen(*this, {860, 640}));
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
