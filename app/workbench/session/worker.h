#pragma once

#include "core/foundation/progress.h"

#include <QObject>

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace sightline {

/// Runs jobs off the UI thread, one at a time.
class Worker : public QObject {
    Q_OBJECT

public:
    /// A job returns what is then to be done on the UI thread.
    using Job = std::function<std::function<void()>(const Progress&)>;

    Worker();
    ~Worker() override;

    /// It takes the place of those that wait. A job that is already running finishes and delivers. Call cancel() first
    /// if it should not.
    void submit(Job job);

    /// The same, but the jobs that wait keep their turn.
    void enqueue(Job job);

    /// Stops the running job at its next progress report, and drops every result not yet delivered.
    void cancel();

    bool busy() const { return m_submitted != m_delivered; }

Q_SIGNALS:
    void progressed(double done);
    void failed(const QString& message);
    void busyChanged(bool busy);

private:
    /// Has the UI thread do it.
    void post(std::function<void()> work);
    void customEvent(QEvent* event) override;

    void work();
    void run(const Job& job, std::uint64_t number);
    void deliver(std::uint64_t number, const std::function<void()>& result);

    std::mutex m_mutex;
    std::condition_variable m_wake;
    std::deque<std::pair<std::uint64_t, Job>> m_waiting;
    std::deque<std::function<void()>> m_posted;
    std::uint64_t m_submitted = 0;
    std::uint64_t m_delivered = 0;
    std::atomic<std::uint64_t> m_cancelled = 0; ///< Jobs up to this number.
    bool m_quitting = false;
    std::thread m_thread;
};

} // namespace sightline
