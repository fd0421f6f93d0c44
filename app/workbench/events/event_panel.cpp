#include "app/workbench/events/event_panel.h"

#include "app/scene/theme.h"

#include <QComboBox>
#include <QGridLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QTableView>

namespace sightline {

EventPanel::EventPanel(Session& session)
    : m_model(session)
    , m_text(new QLineEdit)
    , m_kinds(new QComboBox)
    , m_table(new QTableView)
    , m_count(new QLabel)
{
    m_text->setPlaceholderText("Filter by player or word");
    m_text->setAccessibleName("Filter events");
    m_text->setClearButtonEnabled(true);
    m_text->installEventFilter(this);
    m_kinds->addItems({"Spots and deaths", "Server's claims", "Visibility changes", "Shots, hits and deaths",
        "Fire control", "Everything"});
    m_kinds->setAccessibleName("Kinds of event");

    m_table->setModel(&m_model);
    m_table->setObjectName("Event list");
    m_table->setAccessibleName("Events");
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->setShowGrid(false);
    m_table->setAlternatingRowColors(true);
    m_table->setTabKeyNavigation(false);
    m_table->setFrameShape(QFrame::NoFrame);
    m_table->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_table->verticalHeader()->hide();
    m_table->verticalHeader()->setDefaultSectionSize(
        2 * fontMetrics().lineSpacing() + 8); // Two nicknames need two lines.
    m_table->horizontalHeader()->hide();
    m_table->horizontalHeader()->setStretchLastSection(true);
    m_table->setColumnWidth(EventModel::Time, fontMetrics().horizontalAdvance("00:00.00") + 34);

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(4, 4, 4, 0);
    layout->setSpacing(4);
    layout->addWidget(m_text, 0, 0, 1, 2);
    layout->addWidget(m_kinds, 1, 0);
    layout->addWidget(m_count, 1, 1, Qt::AlignRight);
    layout->addWidget(m_table, 2, 0, 1, 2);
    setFocusProxy(m_text);

    const auto applyFilter
        = [this] { m_model.setFilter({static_cast<EventModel::Kinds>(m_kinds->currentIndex()), m_text->text()}); };
    const auto showRow = [this, &session](const QModelIndex& index) {
        if (const auto shot = index.isValid() ? m_model.shotAt(index.row()) : std::nullopt)
            session.showShot(*shot);
        else if (index.isValid())
            session.show(m_model.questionAt(index.row()));
    };
    connect(m_text, &QLineEdit::textChanged, this, applyFilter);
    connect(m_kinds, &QComboBox::currentIndexChanged, this, applyFilter);
    connect(&m_model, &EventModel::modelReset, this, &EventPanel::showCount);
    connect(&session, &Session::playheadMoved, this, [this, &session] {
        if (!m_table->hasFocus())
            m_table->scrollTo(m_model.index(std::max(0, m_model.rowAt(session.playhead())), 0));
    });
    connect(m_table, &QTableView::clicked, this, showRow);
    connect(m_table, &QTableView::activated, this, showRow);
    connect(
        m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, [showRow](const QItemSelection& rows) {
            if (!rows.isEmpty())
                showRow(rows.front().topLeft());
        });
}

void EventPanel::showCount()
{
    m_count->setText(m_model.rowCount() == 0 ? "No event matches" : qs(counted(m_model.rowCount(), "event")));
}

/// Enter or Down in the filter goes to the first match.
bool EventPanel::eventFilter(QObject* watched, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key != Qt::Key_Down && key != Qt::Key_Return && key != Qt::Key_Enter)
        return QWidget::eventFilter(watched, event);
    m_table->setFocus();
    m_table->selectRow(0);
    return true;
}

} // namespace sightline
