#include "app/clip/burn_in.h"

#include "app/scene/overlay.h"
#include "app/scene/theme.h"
#include "core/world/words/phrases.h"

#include <QPainter>

namespace sightline {
namespace {

constexpr double kCardPad = 10;
constexpr double kCardRow = 24;
constexpr double kStripRow = 16;

QFont resized(QFont font, int pixels, bool bold = false)
{
    font.setPixelSize(pixels);
    font.setBold(bold);
    return font;
}

/// At the right end of `row`, which it shortens.
void paintReading(QPainter& painter, QRectF& row, const Gauge& gauge, const QString& words)
{
    constexpr double kGaugeScale = 1.8;
    constexpr double kGaugeWidth = 38 * kGaugeScale;
    const double width = QFontMetricsF(painter.font()).horizontalAdvance(words) + kGaugeWidth + 4;
    if (row.width() < width + 250)
        return;
    painter.setPen(theme().dimText);
    painter.drawText(row.adjusted(0, 0, -kGaugeWidth - 4, 0), Qt::AlignRight | Qt::AlignVCenter, words);
    painter.save();
    painter.translate(row.right() - kGaugeWidth / 2, row.center().y());
    painter.scale(kGaugeScale, kGaugeScale);
    painter.fillRect(paintGauge(painter, {}, gauge).adjusted(1, 2, -1, -2), withAlpha(theme().text, 0.15));
    painter.restore();
    row.setRight(row.right() - width - 8);
}

void paintElided(QPainter& painter, const QRectF& area, const QString& text, const QColor& colour)
{
    painter.setPen(colour);
    painter.drawText(area, Qt::AlignVCenter | Qt::TextSingleLine,
        QFontMetricsF(painter.font()).elidedText(text, Qt::ElideRight, area.width()));
}

} // namespace

BurnIn::BurnIn(const ClipPlan& plan, const std::shared_ptr<const Execution>& execution, QString side)
    : m_plan(plan)
    , m_lanes(*execution)
    , m_side(std::move(side))
{
    const ViewModel key(execution, plan.deciding.value_or(plan.from), plan.selection, {}, ViewModel::Depth::Picture);
    const MatchContext& context = execution->context();
    m_headline = key.headline();
    // The cause has a caption of its own, if its take is kept.
    if (const auto cause = key.explanation ? key.explanation->cause : std::nullopt; cause && !cause->words.empty()
        && plan.takes && (*plan.takes)[Take::Cause].kept && m_headline.sentence.starts_with(cause->words)) {
        m_cause = unbroken(qs(cause->words));
        m_causeTick = std::max(plan.causeFrom, std::min(cause->tick, *plan.deciding - context.clock().ticks(0.6)));
        m_headline.sentence.erase(0, cause->words.size() + 1);
    }
    m_sentence = unbroken(qs(m_headline.sentence) + (plan.b || plan.remark.empty() ? "" : "\n" + qs(plan.remark)));
    if (plan.selection.shot)
        m_question = qs(fmt::format("{} pulls the trigger at {}.", context.label(plan.selection.shot->shooter),
            context.clock().format(plan.selection.shot->tick)));
    else if (plan.deciding && key.observer() != kNoUnit)
        m_question = qs(fmt::format("Does {} see {} at {}?", context.label(key.observer()),
            context.label(plan.selection.target), context.clock().format(*plan.deciding)));
}

double BurnIn::fitTo(const QFont& font, const QSizeF& pane)
{
    // A phone shows a clip about 400 points wide, where the largest of these is 10 points.
    constexpr int kLargest = 24;
    constexpr int kSmallest = 13;
    constexpr double kShareOfPane = 0.21;
    if (m_plan.selection.target == kNoUnit)
        return kStripRow + 8;
    double text = kInfinity;
    for (int pixels = kLargest; pixels >= kSmallest && text > kShareOfPane * pane.height(); --pixels) {
        m_captionFont = resized(font, pixels);
        const QFontMetricsF metrics(m_captionFont);
        text = 0;
        for (const QString& caption : {m_sentence, m_question, m_cause})
            text = std::max(text,
                metrics.boundingRect(QRectF(0, 0, pane.width() - 2 * kCardPad - 4, 0), Qt::TextWordWrap, caption)
                    .height());
        text += m_plan.deciding ? 0 : metrics.lineSpacing();
    }
    return kCardRow + text + 2 * kStripRow + 18;
}

void BurnIn::paint(QPainter& painter, const QRectF& area, const ViewModel& now, double tick) const
{
    const bool selected = m_plan.selection.target != kNoUnit;
    const double strip = (selected ? 2 : 1) * kStripRow + 8;
    painter.fillRect(area, theme().panel);
    paintStrip(painter, QRectF(area.left(), area.bottom() - strip, area.width(), strip), now, tick);
    if (!selected)
        return;

    // Until the deciding tick the card asks the question, and from then on it keeps that tick's answer.
    const bool decided = m_plan.deciding && atMost(*m_plan.deciding, tick + 1e-6);
    Headline shown = decided ? m_headline : now.headline();
    if (m_plan.selection.shot && m_plan.deciding && !decided)
        shown = {now.snapshot.tick < m_plan.selection.shot->tick ? "AIMING" : "TRIGGER"};
    if (decided && now.snapshot.tick > *m_plan.deciding && !m_plan.selection.shot)
        shown.word += " at " + now.context().clock().format(*m_plan.deciding);
    const QColor colour = theme().of(shown.tone);
    const QRectF card = area.adjusted(kCardPad + 4, 4, -kCardPad, -strip);
    painter.fillRect(QRectF(area.left(), area.top(), 4, area.height() - strip), colour);
    QRectF row(card.topLeft(), QSizeF(card.width(), kCardRow));
    if (now.explanation && now.explanation->reading)
        paintReading(painter, row, now.explanation->reading->first, qs(now.explanation->reading->second));
    painter.save();
    painter.setFont(resized(painter.font(), 18, true));
    paintElided(painter, row, (m_side.isEmpty() ? "" : m_side + ": ") + qs(shown.word), colour);
    painter.setFont(m_captionFont);
    painter.setPen(theme().text);
    painter.drawText(card.adjusted(0, kCardRow, 0, 0), Qt::TextWordWrap,
        decided                    ? m_sentence
            : tick >= m_causeTick  ? m_cause
            : m_question.isEmpty() ? unbroken(qs(now.headline().sentence))
                                   : m_question);
    painter.restore();
}

void BurnIn::paintStrip(QPainter& painter, const QRectF& area, const ViewModel& now, double tick) const
{
    const UnitIndex target = m_plan.selection.target;
    const double names = target == kNoUnit ? kCardPad : std::min(130.0, area.width() / 4);
    const TimeAxis axis{area.left() + names, area.width() - names - kCardPad, static_cast<double>(m_plan.from),
        std::max(1.0, static_cast<double>(m_plan.to - m_plan.from))};
    const QRectF lanes(axis.left, area.top() + 4, axis.width, area.height() - 8);
    painter.fillRect(area, theme().window);
    painter.save();
    painter.setFont(resized(painter.font(), 11));
    painter.setRenderHint(QPainter::Antialiasing, false);
    if (target == kNoUnit)
        painter.fillRect(lanes.adjusted(0, 6, 0, -6), theme().line);
    for (int row = 0; target != kNoUnit && row < (now.observer() == kNoUnit ? 1 : 2); ++row) {
        const QRectF lane(lanes.left(), lanes.top() + row * kStripRow, lanes.width(), kStripRow - 2);
        painter.setClipRect(area);
        paintElided(painter, QRectF(area.left() + kCardPad, lane.top(), names - kCardPad - 6, lane.height()),
            qs(row == 0 ? now.context().label(target) : "by " + now.context().label(now.observer())), theme().dimText);
        painter.setClipRect(lane.adjusted(-4, -2, 4, 2));
        m_lanes.paint(painter, {target, row == 0 ? kNoUnit : now.observer()}, lane, axis);
    }
    painter.restore();
    if (m_plan.deciding)
        paintGlyph(painter, {axis.x(*m_plan.deciding), area.bottom() - 4}, 4, Glyph::Triangle, theme().note);
    painter.fillRect(QRectF(axis.x(tick) - 1, area.top() + 1, 2, area.height() - 2), theme().text);
}

void paintClipHeader(QPainter& painter, const QRectF& area, const ClipPlan& plan, const Pace::Instant& instant)
{
    const Clock& clock = plan.a->match().clock();
    const std::string pace = instant.speed == 0 ? "held   "
        : instant.speed < 1                     ? fmt::format("{}×   ", instant.speed)
                                                : "";
    const QString time = qs(pace + clock.format(clock.ticks(instant.seconds)));
    const QRectF inside = area.adjusted(kCardPad, 0, -kCardPad, 0);
    painter.fillRect(area, theme().window);
    painter.save();
    painter.setFont(resized(painter.font(), 13, true));
    painter.setPen(instant.speed < 1 ? theme().note : theme().text);
    painter.drawText(inside, Qt::AlignRight | Qt::AlignVCenter, time);
    const double taken = QFontMetricsF(painter.font()).horizontalAdvance("0.25×   00:00.00") + kCardPad;
    painter.restore();

    const QFontMetricsF metrics(painter.font());
    const QString rest = qs(!plan.b ? "  ·  rules " + plan.a->rules().name
            : plan.remark.empty()   ? ""
                                    : "  ·  " + plan.remark);
    const double room = inside.width() - taken;
    paintElided(painter, inside.adjusted(0, 0, -taken, 0),
        metrics.elidedText(
            qs(plan.title), Qt::ElideRight, std::max(room / 4, room - metrics.horizontalAdvance(rest) - 2))
            + rest,
        theme().text);
}

} // namespace sightline
