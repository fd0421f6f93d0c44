#pragma once

#include "app/workbench/widgets/question_list.h"

class QLabel;

namespace sightline {

/// How far the server agrees with us, the likeliest causes where it does not, and each claim worth a look.
class AuditPanel : public QWidget {
    Q_OBJECT

public:
    explicit AuditPanel(Session& session);

private:
    void refresh();

    Session& m_session;
    QLabel* m_summary;
    QuestionList* m_remarks;
};

} // namespace sightline
