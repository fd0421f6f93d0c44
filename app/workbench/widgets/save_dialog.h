#pragma once

#include "core/foundation/files.h"

#include <QString>
#include <optional>

class QWidget;

namespace sightline {

/// A name that is typed without an extension gets that of the chosen filter.
std::optional<Path> askWhereToSave(QWidget& parent, const QString& title, const Path& folder, const QString& filters);

} // namespace sightline
