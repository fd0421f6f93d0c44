#include "app/workbench/timeline/transport.h"

#include "app/scene/overlay.h"
#include "app/scene/theme.h"

#include <QEvent>

namespace sightline {
namespace {

/// Drawn, not loaded, so that icons follow the theme and stay sharp at any scale.
QIcon iconOf(const QString& symbol)
{
    constexpr int kSide = 20;
    constexpr int kScale = 4;
    QPixmap picture(kSide * kScale, kSide * kScale);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(kScale, kScale);
    const double pitch = symbol == "||" ? 6 : 8;
    painter.translate(kSide / 2.0 - pitch * static_cast<double>(symbol.size() - 1) / 2, kSide / 2.0);
    for (const QChar shape : symbol) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme().text);
        const double size = symbol.size() == 1 ? 6.5 : 4;
        const double way = shape == '<' ? -1 : 1;
        if (shape == '<' || shape == '>') {
            painter.drawPolygon(
                QPolygonF({{-size * 0.8 * way, -size * 1.1}, {size * way, 0}, {-size * 0.8 * way, size * 1.1}}));
        } else if (shape == '(' || shape == ')') {
            const double toward = shape == '(' ? -1 : 1;
            painter.setPen(QPen(theme().text, 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
            painter.drawPolyline(QPolygonF({{toward, -5}, {6 * toward, 0}, {toward, 5}}));
            painter.drawLine(QPointF(-6, 0), QPointF(6, 0));
        } else if (shape == 'v') {
            painter.setPen(QPen(theme().spotted, 1.8));
            painter.drawPolyline(QPolygonF({{-4, 5}, {0, 5}, {0, -5}, {4, -5}}));
        } else if (shape == '|') {
            painter.drawRect(QRectF(-1.5, -6, 3, 12));
        } else if (shape == '.') {
            painter.drawEllipse(QPointF(), 1.7, 1.7);
        } else if (shape == 'e') {
            painter.drawPolygon(QPolygonF({{0, -4.5}, {4, 0}, {0, 4.5}, {-4, 0}}));
        } else {
            painter.drawPolygon(QPolygonF({{-1, -7.5}, {3.5, -4}, {-1, -0.5}}));
            painter.setPen(QPen(theme().text, 1.6));
            painter.setBrush(Qt::NoBrush);
            painter.drawRoundedRect(QRectF(-8, -4, 16, 9), 4, 4);
        }
        painter.translate(pitch, 0);
    }
    return picture;
}

} // namespace

Transport::Transport(Session& session, Playback& playback)
    : m_session(session)
    , m_playback(playback)
{
    setIconSize({20, 20});
    addStepCommands();
    addLoopCommands();
    addSeparator();
    for (const double speed : Playback::kSpeeds)
        m_speed->addItem(QString("%1×").arg(speed));
    m_speed->setAccessibleName("Speed");
    addWidget(m_speed);
    addSeparator();
    m_time->setAccessibleName("Time");
    m_time->setToolTip("Type the time played (8:05), the time left (-6:55) or a tick (#14550), then Enter");
    m_time->setAlignment(Qt::AlignCenter);
    m_time->setFixedWidth(fontMetrics().horizontalAdvance("000:00.00") + 20);
    addWidget(m_time);
    m_total->setTextFormat(Qt::PlainText);
    m_total->setIndent(8);
    m_total->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    m_total->setMinimumWidth(1);
    addWidget(m_total);

    connect(m_speed, &QComboBox::activated, &playback, &Playback::setSpeedIndex);
    connect(m_time, &QLineEdit::returnPressed, this, &Transport::goToTypedTime);
    connect(&playback, &Playback::changed, this, &Transport::refresh);
    connect(&session, &Session::opened, this, &Transport::refresh);
    connect(&session, &Session::playheadMoved, this, &Transport::showTime);
    refresh();
}

QAction* Transport::addCommand(
    const QString& text, const QKeySequence& key, const QString& symbol, const std::function<void()>& run)
{
    auto* action = new QAction(text, this);
    action->setShortcut(key);
    action->setToolTip(QString("%1 (%2)").arg(action->iconText(), key.toString(QKeySequence::NativeText)));
    action->setData(symbol);
    connect(action, &QAction::triggered, this, run);
    if (!symbol.isEmpty())
        addAction(action);
    m_commands << action;
    return action;
}

void Transport::addStepCommands()
{
    const auto toggle = [this](int direction) { m_playback.play(m_playback.direction() == direction ? 0 : direction); };
    addCommand("Back", Qt::ALT | Qt::Key_Left, "(", [this] { m_session.retrace(-1); });
    addCommand("Forward", Qt::ALT | Qt::Key_Right, ")", [this] { m_session.retrace(1); });
    addCommand("Previous bookmark", Qt::CTRL | Qt::Key_BracketLeft, "", [this] { m_playback.stepBookmark(-1); });
    addCommand("Next bookmark", Qt::CTRL | Qt::Key_BracketRight, "", [this] { m_playback.stepBookmark(1); });
    addSeparator();
    m_commands << nullptr;
    addCommand("Previous change of verdict", Qt::Key_C, "v<", [this] { m_playback.stepVerdict(-1); });
    addCommand("Previous event", Qt::Key_P, "e<", [this] { m_playback.stepEvent(-1); });
    addCommand("Previous check", Qt::Key_BracketLeft, "|<", [this] { m_playback.stepCheck(-1); });
    addCommand("Previous tick", Qt::Key_Comma, ".<", [this] { m_playback.stepTicks(-1); });
    addCommand("Play backward", Qt::Key_J, "<", [toggle] { toggle(-1); });
    m_play = addCommand(
        "Play or pause", Qt::Key_Space, ">", [this] { m_playback.play(m_playback.direction() == 0 ? 1 : 0); });
    addCommand("Next tick", Qt::Key_Period, ">.", [this] { m_playback.stepTicks(1); });
    addCommand("Next check", Qt::Key_BracketRight, ">|", [this] { m_playback.stepCheck(1); });
    addCommand("Next event", Qt::Key_N, ">e", [this] { m_playback.stepEvent(1); });
    addCommand("Next change of verdict", Qt::Key_V, ">v", [this] { m_playback.stepVerdict(1); });
    m_commands << nullptr;
    addCommand("Slower", Qt::Key_K, "", [this] { m_playback.setSpeedIndex(m_playback.speedIndex() - 1); });
    addCommand("Faster", Qt::Key_L, "", [this] { m_playback.setSpeedIndex(m_playback.speedIndex() + 1); });
    addCommand("Go to time", Qt::CTRL | Qt::Key_G, "", [this] {
        m_playback.play(0);
        m_time->setFocus();
        m_time->selectAll();
    });
    m_commands << nullptr;
}

void Transport::addLoopCommands()
{
    addSeparator();
    addCommand("Loop from here", Qt::Key_I, "", [this] {
        const auto& loop = m_playback.loop();
        m_playback.setLoop(Playback::Loop{
            m_session.playhead(), loop && loop->last > m_session.playhead() ? loop->last : m_session.match().end});
    });
    addCommand("Loop to here", Qt::Key_O, "", [this] {
        const auto& loop = m_playback.loop();
        m_playback.setLoop(
            Playback::Loop{loop && loop->first < m_session.playhead() ? loop->first : 0, m_session.playhead()});
    });
    m_loop = addCommand("Loop round this moment", Qt::Key_U, "l", [this] {
        const Tick reach = m_session.match().clock().ticks(3);
        const Playback::Loop around{
            std::max(0, m_session.playhead() - reach), std::min(m_session.match().end, m_session.playhead() + reach)};
        m_playback.setLoop(m_playback.loop() ? std::nullopt : std::optional(around));
    });
    m_loop->setCheckable(true);
}

void Transport::refresh()
{
    m_play->setData(m_playback.direction() == 0 ? ">" : "||");
    for (QAction* action : m_commands) {
        if (action == nullptr)
            continue;
        action->setEnabled(m_session.isOpen());
        if (const QString symbol = action->data().toString(); !symbol.isEmpty())
            action->setIcon(iconOf(symbol));
    }
    m_loop->setChecked(m_playback.loop().has_value());
    m_speed->setCurrentIndex(m_playback.speedIndex());
}

void Transport::showTime()
{
    const Match& match = m_session.match();
    m_time->setText(qs(match.clock().format(m_session.playhead())));
    const std::optional<Tick> end = match.clockEnd();
    const std::string left = end ? match.clock().format(std::max(0, *end - m_session.playhead())) + " left  ·  " : "";
    QString text = qs(fmt::format("of {}  ·  {}tick {}", match.clock().format(match.end), left, m_session.playhead()));
    while (text.contains("  ·") && fontMetrics().horizontalAdvance(text) + m_total->indent() > m_total->width())
        text.truncate(text.lastIndexOf("  ·"));
    m_total->setText(text);
}

void Transport::goToTypedTime()
{
    try {
        m_session.seek(m_session.match().parseTime(m_time->text().toStdString()));
        showTime();
        focusNextChild();
    } catch (const InputError& error) {
        m_total->setText(qs(error.what()));
        m_time->selectAll();
    }
}

void Transport::resizeEvent(QResizeEvent* event)
{
    QToolBar::resizeEvent(event);
    if (m_session.isOpen() && !m_time->hasFocus())
        showTime();
}

void Transport::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange && m_loop != nullptr)
        refresh();
    QToolBar::changeEvent(event);
}

} // namespace sightline
