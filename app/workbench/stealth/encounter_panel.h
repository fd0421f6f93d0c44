#pragma once

#include "app/workbench/widgets/question_list.h"

class QCheckBox;
class QLabel;

namespace sightline {

/// Each encounter with its stretched second, and what is unfair about it.
class EncounterPanel : public QWidget {
    Q_OBJECT

public:
    explicit EncounterPanel(Session& session);

private:
    void refresh();

    Session& m_session;
    QLabel* m_summary;
    QCheckBox* m_unfairOnly;
    QuestionList* m_list;
};

} // namespace sightline
