#pragma once

#include "app/workbench/session/session.h"

#include <QAbstractTableModel>

namespace sightline {

/// Our events and the server's claims in one list by time.
class EventModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum class Kinds { Main, Claims, Visibility, Combat, FireControl, All };
    enum Column { Time, What, ColumnCount };

    struct Filter {
        Kinds kinds = Kinds::Main;
        QString text; ///< Every word must occur, in any letter case.
    };

    explicit EventModel(Session& session);

    void setFilter(const Filter& filter);

    /// The observer is kNoUnit where no check explains the row.
    Question questionAt(int row) const;
    std::optional<ShotKey> shotAt(int row) const;
    /// The last row at or before a tick; −1 if there is none.
    int rowAt(Tick tick) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Row {
        Tick tick = 0;
        const Event* event = nullptr;
        const Claim* claim = nullptr;
    };

    void rebuild();
    bool isOfKind(const Row& row) const;
    QString textOf(const Row& row) const;

    Session& m_session;
    std::shared_ptr<const Execution> m_execution; ///< Rows point into it.
    Filter m_filter;
    std::vector<Row> m_rows;
};

} // namespace sightline
