#include "app/workbench/tickets/ticket_panel.h"

#include "app/scene/theme.h"
#include "app/workbench/widgets/labels.h"

#include <QApplication>
#include <QClipboard>
#include <QListWidget>
#include <QPushButton>
#include <QVBoxLayout>

namespace sightline {

TicketPanel::TicketPanel(Session& session)
    : m_session(session)
    , m_count(plainLabel("ticket count"))
    , m_list(new QListWidget)
    , m_copy(new QPushButton("Copy the reply"))
{
    m_count->setText("File → Answer tickets lists them here.");
    m_list->setObjectName("Ticket list");
    m_list->setAccessibleName("Tickets");
    m_list->setWordWrap(true);
    m_list->setAlternatingRowColors(true);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setTextElideMode(Qt::ElideNone);
    m_list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_copy->setObjectName("copy ticket reply");
    m_copy->setEnabled(false);
    auto* top = new QHBoxLayout;
    top->addWidget(m_count, 1);
    top->addWidget(m_copy);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(4, 4, 4, 0);
    column->addLayout(top);
    column->addWidget(m_list, 1);
    setFocusProxy(m_list);
    connect(m_list, &QListWidget::currentRowChanged, this, &TicketPanel::showTicket);
    connect(m_copy, &QPushButton::clicked, this,
        [this] { QApplication::clipboard()->setText(qs(m_tickets[m_list->currentRow()].answer.reply)); });
}

void TicketPanel::load(const Path& table)
{
    // The open match's own map and rules are not those of other matches.
    Source overrides;
    overrides.stats = m_session.source().stats;
    overrides.mapsFolder = m_session.source().mapsFolder;
    m_session.loader().submit(
        [=, this, threads = m_session.threads()](const Progress& progress) -> std::function<void()> {
            std::vector<Ticket> tickets = answerTickets(table, overrides, {threads, progress}).tickets;
            if (tickets.empty())
                refuse("{}: holds no tickets", table.string());
            if (std::ranges::count(tickets, "", &Ticket::problem) == 0)
                refuse("no ticket can be answered; {}:{}: {}", table.string(), tickets.front().line,
                    tickets.front().problem);
            return [this, tickets] { list(tickets); };
        });
}

void TicketPanel::list(std::vector<Ticket> tickets)
{
    m_list->clear();
    m_tickets = std::move(tickets);
    for (const Ticket& ticket : m_tickets) {
        constexpr std::array kQuestions{"who saw me?", "why could I not see them?", "where did my shot go?"};
        m_list->addItem(qs(fmt::format("{}, {}: {}\n{}", ticket.complaint.player,
            ticket.complaint.time.empty() ? "at death" : ticket.complaint.time,
            kQuestions[static_cast<std::size_t>(ticket.complaint.question)],
            ticket.problem.empty() ? ticket.answer.reply : "No answer: " + ticket.problem)));
    }
    m_count->setText(
        qs(fmt::format("{} of {} answered", std::ranges::count(m_tickets, "", &Ticket::problem), m_tickets.size())));
    m_list->setCurrentRow(static_cast<int>(std::ranges::find(m_tickets, "", &Ticket::problem) - m_tickets.begin()));
    Q_EMIT listed();
}

void TicketPanel::showTicket(int row)
{
    m_copy->setEnabled(row >= 0 && m_tickets[row].problem.empty());
    if (!m_copy->isEnabled())
        return;
    const Ticket& ticket = m_tickets[row];
    const Source& open = m_session.source();
    if (!m_session.isOpen() || !m_session.idle() || open.file != ticket.source.file || open.maps != ticket.source.maps)
        m_session.open(ticket.source, ticket.moment);
    else if (ticket.answer.shot)
        m_session.showShot(*ticket.answer.shot);
    else
        m_session.show(ticket.answer.moment);
}

} // namespace sightline
