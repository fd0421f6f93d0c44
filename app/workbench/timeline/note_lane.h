#pragma once

#include "app/lanes/time_axis.h"
#include "app/workbench/session/session.h"

#include <QPainter>

namespace sightline {

/// The notes on the timeline: a bar for each that lasts and a mark for each that does not, to click, move and stretch.
class NoteLane {
public:
    explicit NoteLane(Session& session)
        : m_session(session)
    {
    }

    /// Sorts the notes into rows. While one is held they keep their number, so that the lanes below stand still.
    void arrange();
    int rows() const { return m_rows; }
    QRectF areaOf(std::size_t note, const QRectF& lane, const TimeAxis& axis) const;
    void paint(QPainter& painter, const QRectF& lane, const TimeAxis& axis) const;

    /// Selects the note at the point and goes to it. Returns whether there is one.
    bool take(const QPointF& point, const QRectF& lane, const TimeAxis& axis);
    void dragBy(Tick ticks);
    void release();

private:
    struct Held {
        Note note;
        bool start = true;
        bool end = true;
    };

    Session& m_session;
    std::vector<int> m_rowOf;
    int m_rows = 0;
    std::optional<Held> m_held;
};

} // namespace sightline
