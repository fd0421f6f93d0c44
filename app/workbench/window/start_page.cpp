#include "app/workbench/window/start_page.h"

#include "app/scene/theme.h"
#include "app/workbench/window/gallery.h"
#include "app/workbench/window/recent_files.h"

#include <QAction>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace sightline {

StartPage::StartPage(Session& session, const QList<QAction*>& commands)
    : m_list(new QTreeWidget)
{
    auto* title = new QLabel(
        "<h1>Sightline</h1><p><big>How did he see me?</big></p><p>Open or drop a replay (.slr), a match log (.jsonl) "
        "or a World of Tanks replay. Drop its map with it to see what stood in the way.</p>");
    title->setWordWrap(true);
    auto* buttons = new QHBoxLayout;
    for (QAction* command : commands) {
        auto* button = new QPushButton(command->text());
        button->setMinimumSize(140, 32);
        button->setAutoDefault(true);
        connect(button, &QPushButton::clicked, command, &QAction::trigger);
        buttons->addWidget(button);
    }
    buttons->addStretch();

    m_list->setAccessibleName("Matches to open");
    m_list->setObjectName("Matches");
    m_list->setColumnCount(2);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    m_list->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
    const auto openItem = [this, &session](const QTreeWidgetItem* item) {
        if (const QVariant entry = item->data(0, Qt::UserRole); entry.isValid())
            session.open(m_entries[entry.toUInt()].first, m_entries[entry.toUInt()].second);
    };
    connect(m_list, &QTreeWidget::itemClicked, this, openItem);
    connect(m_list, &QTreeWidget::itemActivated, this, openItem);

    auto* page = new QWidget;
    page->setMaximumWidth(fontMetrics().averageCharWidth() * 125);
    auto* column = new QVBoxLayout(page);
    column->setSpacing(16);
    column->addStretch(2);
    column->addWidget(title);
    column->addLayout(buttons);
    column->addWidget(m_list);
    column->addStretch(3);
    (new QHBoxLayout(this))->addWidget(page);
}

void StartPage::addHeading(const QString& title)
{
    auto* item = new QTreeWidgetItem(m_list, {title});
    QFont bold = font();
    bold.setBold(true);
    item->setFont(0, bold);
    item->setFlags(Qt::ItemIsEnabled);
    item->setSizeHint(0, {0, fontMetrics().height() * 2 + 4});
}

void StartPage::addEntry(
    const QString& title, const QString& detail, const Source& source, const QuestionOptions& question)
{
    auto* item = new QTreeWidgetItem(m_list, {"   " + title, detail});
    item->setData(0, Qt::UserRole, static_cast<uint>(m_entries.size()));
    item->setSizeHint(
        0, {std::min(fontMetrics().horizontalAdvance(item->text(0)) + 30, 320), fontMetrics().height() + 12});
    m_entries.emplace_back(source, question);
}

void StartPage::showEvent(QShowEvent* /*event*/)
{
    m_list->clear();
    m_entries.clear();
    addHeading("Examples");
    for (const GalleryEntry& entry : galleryEntries()) {
        Source source;
        source.file = entry.file;
        addEntry(qs(entry.title), qs(entry.lesson), source, entry.question);
    }
    const std::vector<Source> recent = recentSources();
    if (!recent.empty())
        addHeading("Recent");
    for (const Source& source : recent)
        addEntry(qs(source.file.filename().string()), qs(source.file.parent_path().string()), source, {});
}

} // namespace sightline
