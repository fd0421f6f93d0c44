#pragma once

#include "app/scene/overlay.h"
#include "core/tools/notes/note.h"
#include "core/tools/view/view_model.h"

namespace sightline {

/// Where an anchor is drawn; nothing for a unit that has no position.
std::optional<Vec3> placeOf(const Anchor& anchor, const ViewModel& viewModel);

/// The captions, arrows, circles and labels that show on the view model's tick. The selected one gets handles.
void addNotes(
    DrawList& list, const ViewModel& viewModel, const Notes& notes, NoteSide side, const Note* selected = nullptr);

/// Where it can be dragged: its place, then an arrow's tail or a circle's rim.
std::array<std::optional<QPointF>, 2> handlesOf(const Annotation& note, const Projection& projection);
/// Before other labels, which then keep clear of them.
void paintAnnotations(QPainter& painter, const DrawList& list, const Projection& projection, LabelBoard& board);

Glyph glyphOf(NoteKind kind);

} // namespace sightline
