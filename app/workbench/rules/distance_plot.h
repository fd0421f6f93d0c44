#pragma once

#include "app/workbench/session/session.h"

#include <QWidget>

namespace sightline {

/// Spotting distance against total camouflage under both rule sets, at the selected observer's view range.
class DistancePlot : public QWidget {
public:
    explicit DistancePlot(Session& session);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Session& m_session;
};

} // namespace sightline
