#pragma once

#include "app/workbench/session/session.h"

#include <QWidget>

class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QListWidget;

namespace sightline {

/// The list of notes, and the fields of the selected one.
class NotePanel : public QWidget {
    Q_OBJECT

public:
    NotePanel(Session& session, const QList<QAction*>& adding);

    /// Puts the cursor in the selected note's text, unless it only sets the pace or the camera.
    void beginTyping();

private:
    QWidget* makeForm();
    void refresh();
    void showFields(const Note& note);
    void change(const std::function<void(Note&)>& edit);

    Session& m_session;
    QLabel* m_hint;
    QListWidget* m_list;
    QFormLayout* m_form;
    QLineEdit* m_text;
    QLineEdit* m_from;
    QLineEdit* m_to;
    QComboBox* m_follows;
    QComboBox* m_side;
    QDoubleSpinBox* m_amount;
};

} // namespace sightline
