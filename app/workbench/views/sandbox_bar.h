#pragma once

#include "app/workbench/session/session.h"

#include <QWidget>

class QComboBox;
class QDoubleSpinBox;

namespace sightline {

/// Shows while the sandbox is on. It does by keyboard what dragging does in the views.
class SandboxBar : public QWidget {
    Q_OBJECT

public:
    explicit SandboxBar(Session& session);

    QAction* toggle() const { return m_toggle; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void listThings();
    void showMove();
    void applyMove();

    Session& m_session;
    QAction* m_toggle;
    QComboBox* m_thing;
    QDoubleSpinBox* m_east;
    QDoubleSpinBox* m_north;
    QDoubleSpinBox* m_turret;
    std::vector<Movable> m_things;
};

} // namespace sightline
