#pragma once

#include "app/workbench/session/session.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLayout;
class QToolButton;

namespace sightline {

/// Why the selected unit is seen, or why not: the sentence first, then its working.
class Inspector : public QWidget {
    Q_OBJECT

public:
    explicit Inspector(Session& session);

    QSize sizeHint() const override { return {430, 700}; }

protected:
    void changeEvent(QEvent* event) override;

private:
    QLayout* makePickers();
    void listUnits();
    void showSelection();
    void showViewModel();

    Session& m_session;
    QComboBox* m_target;
    QComboBox* m_observer;
    QToolButton* m_swap;
    QLabel* m_verdict;
    QLabel* m_sums;
    QWidget* m_rays;
    QLabel* m_ray;
    QLabel* m_notes;
};

} // namespace sightline
