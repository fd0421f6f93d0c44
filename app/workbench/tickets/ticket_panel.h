#pragma once

#include "app/workbench/session/session.h"
#include "core/tools/evidence/tickets.h"

#include <QWidget>

class QLabel;
class QListWidget;
class QPushButton;

namespace sightline {

/// A table of tickets with their answers. Moving to one opens its match at its moment.
class TicketPanel : public QWidget {
    Q_OBJECT

public:
    explicit TicketPanel(Session& session);

    /// Answers them in the background, and then opens the first.
    void load(const Path& table);
    bool hasTickets() const { return !m_tickets.empty(); }

Q_SIGNALS:
    void listed();

private:
    void list(std::vector<Ticket> tickets);
    void showTicket(int row);

    Session& m_session;
    QLabel* m_count;
    QListWidget* m_list;
    QPushButton* m_copy;
    std::vector<Ticket> m_tickets;
};

} // namespace sightline
