#pragma once

#include "app/workbench/session/playback.h"

class QAction;
class QMenu;

namespace sightline {

/// Fills the Notes menu. Returns the actions that add a note, one for each kind.
QList<QAction*> addNoteCommands(Session& session, const Playback& playback, QMenu& menu);

} // namespace sightline
