#include "app/workbench/session/follower.h"

#include "core/data/replay/log.h"

namespace sightline {

Follower::Follower(Session& session)
    : QObject(&session)
    , m_session(session)
{
    m_timer.setInterval(500);
    connect(&m_timer, &QTimer::timeout, this, &Follower::poll);
    // Queued, so that every panel has taken the longer match before the playhead moves into it.
    connect(
        &session, &Session::opened, this,
        [this](bool fresh) {
            if (active() && m_session.source().file != m_source.file)
                stop();
            const bool atTheEnd
                = fresh ? m_question.at.empty() && m_question.target.empty() : m_session.playhead() == m_end;
            m_end = m_session.match().end;
            if (active() && atTheEnd)
                m_session.seek(m_end);
        },
        Qt::QueuedConnection);
}

void Follower::start(const Source& source, const QuestionOptions& question, const Against& against)
{
    m_source = source;
    m_question = question;
    m_against = against;
    m_seen.reset();
    m_log = std::make_shared<GrowingLog>();
    m_session.setGrowing(true);
    m_timer.start();
    poll();
    Q_EMIT changed();
}

void Follower::stop()
{
    m_timer.stop();
    m_log.reset();
    m_session.setGrowing(false);
    Q_EMIT changed();
}

void Follower::poll()
{
    std::error_code missing;
    const std::pair now(
        std::filesystem::file_size(m_source.file, missing), std::filesystem::last_write_time(m_source.file, missing));
    // Opening anew would move the moment under the sandbox, and would throw away a load that is under way.
    if (m_session.loader().busy() || m_session.isAltering() || std::exchange(m_seen, now) == now)
        return;
    const bool open = m_session.isOpen() && m_session.source().file == m_source.file;
    // Someone else has read the file since, perhaps because a map that it names has changed.
    if (open && !m_session.wasReadOn())
        m_log = std::make_shared<GrowingLog>();
    Source source = open ? m_session.source() : m_source;
    source.growing = m_log;
    if (open)
        m_session.reopen(source);
    else
        m_session.open(source, m_question, m_against);
}

} // namespace sightline
