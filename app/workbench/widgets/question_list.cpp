#include "app/workbench/widgets/question_list.h"

#include "app/scene/theme.h"

#include <QHeaderView>

namespace sightline {

QuestionList::QuestionList(Session& session, const QString& name)
    : QTableWidget(0, 2)
    , m_session(session)
{
    setObjectName(name);
    setAccessibleName(name);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setEditTriggers(NoEditTriggers);
    setShowGrid(false);
    setAlternatingRowColors(true);
    setTabKeyNavigation(false);
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    horizontalHeader()->hide();
    horizontalHeader()->setStretchLastSection(true);
    setColumnWidth(0, fontMetrics().horizontalAdvance("00:00.00") + 34);

    connect(this, &QTableWidget::cellClicked, this, &QuestionList::showQuestion);
    connect(this, &QTableWidget::cellActivated, this, &QuestionList::showQuestion);
    connect(this, &QTableWidget::itemSelectionChanged, this, [this] {
        if (!selectedItems().isEmpty())
            showQuestion(selectedItems().front()->row());
    });
}

void QuestionList::setRows(std::vector<Row> rows, std::size_t leftOut)
{
    const QSignalBlocker quiet(this);
    const std::size_t all = rows.size() + leftOut;
    rows.resize(std::min(rows.size(), kMostRows));
    m_rows = std::move(rows);
    clearSpans();
    setRowCount(0);
    const auto append = [this](const QIcon& icon, const std::string& time, const std::string& text) {
        insertRow(rowCount());
        setItem(rowCount() - 1, 0, new QTableWidgetItem(icon, qs(time)));
        setItem(rowCount() - 1, 1, new QTableWidgetItem(unbroken(qs(text))));
    };
    QFont bold = font();
    bold.setBold(true);
    for (const Row& row : m_rows) {
        append(row.icon, row.isHeading ? row.text : m_session.match().clock().format(row.tick),
            row.isHeading ? "" : row.text);
        if (row.isHeading) {
            setSpan(rowCount() - 1, 0, 1, 2);
            item(rowCount() - 1, 0)->setFont(bold);
        }
    }
    if (all > m_rows.size())
        append({}, "", fmt::format("… and {} more, which the command line lists.", all - m_rows.size()));
    resizeRowsToContents();
}

void QuestionList::enter()
{
    if (m_rows.empty())
        return;
    const auto away = [this](const Row& row) { return std::abs(row.tick - m_session.playhead()); };
    const auto nearest = static_cast<int>(std::ranges::min_element(m_rows, {}, away) - m_rows.begin());
    setFocus();
    selectRow(nearest);
    showQuestion(nearest);
}

void QuestionList::showQuestion(int row)
{
    if (row < 0 || row >= std::ssize(m_rows) || m_rows[row].isHeading)
        return;
    if (const auto shot = m_rows[row].shot)
        m_session.showShot(*shot);
    else
        m_session.show(Question(m_rows[row].question));
}

void QuestionList::resizeEvent(QResizeEvent* event)
{
    QTableWidget::resizeEvent(event);
    resizeRowsToContents();
}

} // namespace sightline
