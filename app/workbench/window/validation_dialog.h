#pragma once

#include "app/workbench/session/session.h"

class QDialog;

namespace sightline {

/// Says which step of integration the open match has reached, and lists its problems. Choosing one goes there.
QDialog* makeValidationDialog(Session& session, QWidget& window);

} // namespace sightline
