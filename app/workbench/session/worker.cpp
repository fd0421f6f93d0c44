#include "app/workbench/session/worker.h"

#include "app/scene/theme.h"

#include <QCoreApplication>

namespace sightline {

Worker::Worker()
    : m_thread([this] { work(); })
{
}

Worker::~Worker()
{
    {
        const std::lock_guard lock(m_mutex);
        m_quitting = true;
        m_cancelled = m_submitted;
    }
    m_wake.notify_one();
    m_thread.join();
}

void Worker::submit(Job job)
{
    {
        const std::lock_guard lock(m_mutex);
        m_waiting.clear();
    }
    enqueue(std::move(job));
}

void Worker::enqueue(Job job)
{
    {
        const std::lock_guard lock(m_mutex);
        m_waiting.emplace_back(++m_submitted, std::move(job));
    }
    m_wake.notify_one();
    Q_EMIT busyChanged(true);
}

void Worker::cancel()
{
    {
        const std::lock_guard lock(m_mutex);
        m_waiting.clear();
        m_cancelled = m_delivered = m_submitted;
    }
    Q_EMIT busyChanged(false);
}

/// Under our own lock, which ThreadSanitizer can see, where Qt's is hidden from it.
void Worker::post(std::function<void()> work)
{
    const std::lock_guard lock(m_mutex);
    m_posted.push_back(std::move(work));
    QCoreApplication::postEvent(this, new QEvent(QEvent::User));
}

void Worker::customEvent(QEvent* /*event*/)
{
    std::unique_lock lock(m_mutex);
    const std::function<void()> work = std::move(m_posted.front());
    m_posted.pop_front();
    lock.unlock();
    work();
}

void Worker::work()
{
    while (true) {
        std::unique_lock lock(m_mutex);
        m_wake.wait(lock, [this] { return m_quitting || !m_waiting.empty(); });
        if (m_quitting)
            return;
        const auto [number, job] = std::move(m_waiting.front());
        m_waiting.pop_front();
        lock.unlock();
        run(job, number);
    }
}

void Worker::run(const Job& job, std::uint64_t number)
{
    std::atomic<double> reported = -1;
    const auto progress = [&](double done) {
        if (number <= m_cancelled)
            throw Cancelled();
        if (done - reported >= 0.01)
            post([this, share = (reported = done)] { Q_EMIT progressed(share); });
    };
    std::function<void()> result;
    try {
        result = job(progress);
    } catch (const Cancelled&) {
        return;
    } catch (const std::exception& error) {
        result = [this, message = qs(error.what())] { Q_EMIT failed(message); };
    }
    post([this, number, result = std::move(result)] { deliver(number, result); });
}

void Worker::deliver(std::uint64_t number, const std::function<void()>& result)
{
    if (number <= m_cancelled)
        return;
    m_delivered = number;
    result();
    Q_EMIT busyChanged(busy());
}

} // namespace sightline
