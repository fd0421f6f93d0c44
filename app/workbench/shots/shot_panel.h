#pragma once

#include "app/workbench/widgets/question_list.h"

class QComboBox;
class QLabel;

namespace sightline {

/// Each shot and refused trigger in a sentence.
class ShotPanel : public QWidget {
    Q_OBJECT

public:
    explicit ShotPanel(Session& session);

private:
    void refresh();

    Session& m_session;
    QComboBox* m_kinds;
    QComboBox* m_shooter;
    QLabel* m_summary;
    QuestionList* m_list;
};

} // namespace sightline
