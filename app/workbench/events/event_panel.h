#pragma once

#include "app/workbench/events/event_model.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QTableView;

namespace sightline {

/// The filterable list of events. Moving to a row shows its check.
class EventPanel : public QWidget {
    Q_OBJECT

public:
    explicit EventPanel(Session& session);

    QSize sizeHint() const override { return {330, 400}; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showCount();

    EventModel m_model;
    QLineEdit* m_text;
    QComboBox* m_kinds;
    QTableView* m_table;
    QLabel* m_count;
};

} // namespace sightline
