#pragma once

#include "app/workbench/session/session.h"

#include <QStatusBar>

namespace sightline {

/// The facts of the open match, and the progress of a long job with its cancel button.
class StatusStrip : public QStatusBar {
    Q_OBJECT

public:
    explicit StatusStrip(Session& session);
};

} // namespace sightline
