#pragma once

#include "app/workbench/session/session.h"

#include <QTableWidget>

namespace sightline {

/// Sentences by time, each in full. Moving to a row shows its check.
class QuestionList : public QTableWidget {
    Q_OBJECT

public:
    struct Row {
        QIcon icon;
        Tick tick = 0;
        std::string text;
        Question question;
        std::optional<ShotKey> shot = {}; ///< Shown in place of the question.
        bool isHeading = false; ///< It has only its text.
    };

    /// Rows past this many are left out; a last row says so.
    static constexpr std::size_t kMostRows = 400;

    QuestionList(Session& session, const QString& name);

    /// `leftOut` is how many more there are.
    void setRows(std::vector<Row> rows, std::size_t leftOut = 0);
    /// Takes the focus, and shows the row nearest to the playhead.
    void enter();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void showQuestion(int row);

    Session& m_session;
    std::vector<Row> m_rows;
};

} // namespace sightline
