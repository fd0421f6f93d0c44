#pragma once

#include "app/scene/compose.h"
#include "app/scene/overlay.h"
#include "app/workbench/views/grab.h"
#include "app/workbench/views/note_hand.h"

#include <QWidget>

namespace sightline {

/// What the 3D view and the map share: a click picks a unit; drags, the wheel and keys move the view.
class PickView : public QWidget {
public:
    explicit PickView(Session& session);

    /// Where the unit is drawn, if it is in view.
    std::optional<QPointF> placeOf(UnitIndex unit) const { return m_picks.placeOf(unit); }

    virtual const Projection& projection() const = 0;

    /// Two while rules are compared, unless it is a small side view: A on the left and B on the right, under one
    /// camera.
    int paneCount() const;

protected:
    /// The user has dragged by so many pixels.
    virtual void dragBy(const QPointF& pixels, bool panning) = 0;

    /// A factor under 1 goes nearer.
    virtual void zoomBy(double factor, const QPointF& around) = 0;

    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void hideEvent(QHideEvent* event) override;

    QSizeF paneSize() const;
    /// False for a view that stands beside the main one, which has the captions and the close-up.
    virtual bool isMain() const { return true; }
    DrawList composePane(int pane, ViewOptions options) const;
    /// Calls `paint(pane)` with the painter moved and clipped to each pane.
    void paintPanes(QPainter& painter, int count, const std::function<void(int)>& paint);

    Session& session() const { return m_session; }
    PickList& picks() { return m_picks; }

private:
    Pointer pointerAt(const QPointF& place) const;
    Segment rayAt(const QPointF& place) const { return projection().rayThrough(pointerAt(place).place); }
    bool hasTool() const { return m_session.notebook().tool() || m_session.sandbox().inHand(); }
    void putDownAt(const QPointF& place);
    void grabAt(const QMouseEvent& event);
    Session& m_session;
    PickList m_picks;
    QPointF m_lastMouse;
    bool m_dragged = false;
    std::optional<Grab> m_grab;
    std::optional<NoteHand> m_hand;
};

} // namespace sightline
