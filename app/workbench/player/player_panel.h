#pragma once

#include "app/workbench/widgets/question_list.h"

class QComboBox;
class QLabel;
class QLineEdit;

namespace sightline {

/// Finds a player by part of a name, and lists each time that they were spotted, hit or killed.
class PlayerPanel : public QWidget {
    Q_OBJECT

public:
    explicit PlayerPanel(Session& session);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void listPlayers();
    void followSelection();
    void tellStory();

    Session& m_session;
    QLineEdit* m_search;
    QComboBox* m_players;
    QLabel* m_summary;
    QuestionList* m_story;
};

} // namespace sightline
