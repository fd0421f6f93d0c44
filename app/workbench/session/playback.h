#pragma once

#include "app/workbench/session/session.h"

#include <QElapsedTimer>
#include <QTimer>

namespace sightline {

/// Moves a session's playhead: by the clock, or by steps.
class Playback : public QObject {
    Q_OBJECT

public:
    static constexpr std::array kSpeeds{0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0};

    struct Loop {
        Tick first = 0;
        Tick last = 0;
    };

    explicit Playback(Session& session);

    /// 1 forward, −1 backward, 0 paused.
    int direction() const { return m_direction; }
    void play(int direction);

    double speed() const { return kSpeeds[m_speed]; }
    int speedIndex() const { return m_speed; }
    void setSpeedIndex(int index);

    const std::optional<Loop>& loop() const { return m_loop; }
    void setLoop(const std::optional<Loop>& loop);

    /// Each step pauses. `way` is 1 or −1.
    void stepTicks(Tick ticks);

    /// To the selected pair's next check; with no observer, any enemy's check of the target.
    void stepCheck(int way);

    /// To the next event or claim that concerns the target, or anyone when there is none.
    void stepEvent(int way);

    void stepVerdict(int way);
    void stepBookmark(int way);

    /// Plays as much as `seconds` of real time would.
    void advance(double seconds);

Q_SIGNALS:
    void changed();

private:
    void goTo(std::optional<Tick> tick);
    double pacedTicks(double seconds);

    Session& m_session;
    QTimer m_timer;
    QElapsedTimer m_clock;
    int m_direction = 0;
    int m_speed = 3;
    double m_owed = 0; ///< The part of a tick that has been played but not yet shown.
    std::optional<std::pair<Tick, double>> m_paced; ///< The tick last reached under the notes' pace, and its clip time.
    std::optional<Loop> m_loop;
};

} // namespace sightline
