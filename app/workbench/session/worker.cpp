#include "app/workbench/session/worker.h"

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
            QMetaObject::invokeMethod(this, [this, share = (reported = done)] { Q_EMIT progressed(share); });
    };
    std::function<void()> result;
    try {
        result = job(progress);
    } catch (const Cancelled&) {
        return;
    } catch (const std::exception& error) {
        result = [this, message = QString::fromUtf8(error.what())] { Q_EMIT failed(message); };
    }
    QMetaObject::invokeMethod(this, [this, number, result] { deliver(number, result); });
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
