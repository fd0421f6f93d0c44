#pragma once

#include "app/workbench/session/session.h"

#include <QTimer>

namespace sightline {

/// Keeps a session up with a file that a server is still writing.
class Follower : public QObject {
    Q_OBJECT

public:
    explicit Follower(Session& session);

    /// Waits until the file holds enough to open.
    void start(const Source& source, const QuestionOptions& question = {}, const Against& against = {});
    void stop();
    bool active() const { return m_timer.isActive(); }

Q_SIGNALS:
    void changed();

private:
    void poll();

    Session& m_session;
    QTimer m_timer;
    Source m_source;
    QuestionOptions m_question;
    Against m_against;
    std::optional<std::pair<std::uintmax_t, std::filesystem::file_time_type>> m_seen;
    Tick m_end = 0;
    std::shared_ptr<GrowingLog> m_log;
};

} // namespace sightline
