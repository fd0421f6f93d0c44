#pragma once

#include "app/scene/map_painter.h"
#include "app/workbench/session/worker.h"
#include "core/data/import/source.h"
#include "core/data/match/map_options.h"

#include <QWidget>

namespace sightline {

/// A map file from above, with the ways of a match's units on it.
class LevelPreview : public QWidget {
    Q_OBJECT

public:
    /// `recording` may be empty, or a file that does not open; the level then shows alone.
    LevelPreview(Path level, Source recording);

    void place(const MapOptions& options);
    bool busy() const { return m_worker.busy(); }

Q_SIGNALS:
    /// The level's size, and how the units stand on it; or why it does not load.
    void described(const QString& text, bool loads);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Path m_level;
    Source m_recording;
    std::shared_ptr<const Match> m_units; ///< Read once, on the worker's thread.
    std::optional<MapPainter> m_painter;
    DrawList m_ways;
    Bounds m_bounds;
    Worker m_worker;
};

} // namespace sightline
