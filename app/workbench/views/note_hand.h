#pragma once

#include "app/scene/camera.h"
#include "app/workbench/session/session.h"

namespace sightline {

/// What lies under the mouse in one pane of a view.
struct Pointer {
    const Projection& projection;
    QPointF place;
    UnitIndex unit = kNoUnit;
};

/// An arrow, a circle or a label that the mouse is drawing or has hold of. A point dropped on a unit follows it.
class NoteHand {
public:
    /// Begins a drawing with the notebook's tool, or else takes the handle under the pointer.
    static std::optional<NoteHand> take(Session& session, const Pointer& pointer);
    void dragTo(Session& session, const Pointer& pointer) const;

private:
    Note m_note;
    bool m_second = false; ///< It holds an arrow's tail or a circle's rim.
    std::optional<QPointF> m_pressed; ///< Where a new drawing was begun.
};

} // namespace sightline
