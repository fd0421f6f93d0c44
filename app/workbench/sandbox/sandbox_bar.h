#pragma once

#include "app/workbench/session/session.h"

#include <QWidget>

class QLabel;

namespace sightline {

/// Says over the view that it shows the sandbox, and what the mouse does there.
class SandboxBar : public QWidget {
    Q_OBJECT

public:
    explicit SandboxBar(Session& session);

    QAction* toggle() const { return m_toggle; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();

    Session& m_session;
    QAction* m_toggle;
    QLabel* m_hint;
};

} // namespace sightline
