#pragma once

#include "app/workbench/widgets/question_list.h"

class QLabel;

namespace sightline {

/// Where A and B part, and which rules do it.
class DifferencePanel : public QWidget {
    Q_OBJECT

public:
    /// Each of `commands` gets a button.
    DifferencePanel(Session& session, const QList<QAction*>& commands);

private:
    void refresh();

    Session& m_session;
    QLabel* m_summary;
    QuestionList* m_list;
};

} // namespace sightline
