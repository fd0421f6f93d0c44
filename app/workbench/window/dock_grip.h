#pragma once

#include <QDockWidget>

namespace sightline {

/// Gives the panel a thin grip in place of its title bar, whenever its tab already names it. One that `namesItself`
/// has the grip unless it floats.
void useGripWhenTabbed(QDockWidget& dock, bool namesItself);

} // namespace sightline
