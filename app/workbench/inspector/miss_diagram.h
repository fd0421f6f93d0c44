#pragma once

#include "app/workbench/session/session.h"

#include <QWidget>

namespace sightline {

/// The target as the gun faces it, at firing time and as the shell passes, and the parts of the miss end to end.
class MissDiagram : public QWidget {
public:
    explicit MissDiagram(Session& session);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Session& m_session;
};

} // namespace sightline
