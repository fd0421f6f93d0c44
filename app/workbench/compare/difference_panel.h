#pragma once

#include "app/workbench/widgets/question_list.h"

class QComboBox;
class QLabel;
class QLineEdit;

namespace sightline {

/// Where A and B part, and which rules do it.
class DifferencePanel : public QWidget {
    Q_OBJECT

public:
    /// Each of `commands` gets a button.
    DifferencePanel(Session& session, const QList<QAction*>& commands);

private:
    void refresh();
    void listDifferences();
    /// Under the chosen grouping; empty for none.
    std::string groupOf(const Difference& difference) const;

    Session& m_session;
    QLabel* m_headline;
    QLabel* m_summary;
    QWidget* m_choices;
    QLineEdit* m_filter;
    QComboBox* m_order;
    QComboBox* m_grouping;
    QuestionList* m_list;
};

} // namespace sightline
