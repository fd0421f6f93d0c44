#pragma once

#include "app/clip/plan.h"
#include "app/lanes/lanes.h"
#include "core/tools/notes/pace.h"

namespace sightline {

/// What a clip shows round the picture of one side: the verdict card with its meter, and the timeline strip.
class BurnIn {
public:
    /// `side` is "A", "B" or empty.
    BurnIn(const ClipPlan& plan, const std::shared_ptr<const Execution>& execution, QString side);

    /// Chooses the largest type in which its longest caption fits a pane, and returns how tall the card then is. So the
    /// picture above it never changes size.
    double fitTo(const QFont& font, const QSizeF& pane);
    void paint(QPainter& painter, const QRectF& area, const ViewModel& now, double tick) const;

private:
    void paintStrip(QPainter& painter, const QRectF& area, const ViewModel& now, double tick) const;

    const ClipPlan& m_plan;
    LanePainter m_lanes;
    QString m_side;
    Headline m_headline;
    QString m_sentence;
    QString m_question;
    QString m_cause;
    Tick m_causeTick = kNever;
    QFont m_captionFont;
};

/// The match and its rules on the left; its time and the clip's speed on the right.
void paintClipHeader(QPainter& painter, const QRectF& area, const ClipPlan& plan, const Pace::Instant& instant);

} // namespace sightline
