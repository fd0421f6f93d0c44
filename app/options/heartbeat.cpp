#include "app/options/heartbeat.h"

#include <fmt/format.h>

#include <condition_variable>

namespace sightline {
namespace {

using SteadyTime = std::chrono::steady_clock;

constexpr std::chrono::seconds kLongestSilence{2};

struct Pulse {
    std::mutex mutex;
    std::condition_variable_any never;
    SteadyTime::time_point due;
    bool silenced = false;
    std::atomic<const char*> doing = nullptr; ///< Null if no stage has reported since the last line.
    std::atomic<double> done = 0;
};

Pulse& pulse()
{
    static Pulse one;
    return one;
}

void beat(const std::stop_token& stop)
{
    const auto start = SteadyTime::now();
    std::unique_lock lock(pulse().mutex);
    for (pulse().due = start + kLongestSilence; !stop.stop_requested() && !pulse().silenced;) {
        const auto now = SteadyTime::now();
        if (now >= pulse().due) {
            const char* doing = pulse().doing.exchange(nullptr);
            const std::string line = fmt::format("{} after {:.0f} s. Ctrl+C stops it.\n",
                doing != nullptr ? fmt::format("{}: {:.0f} % done", doing, 100 * pulse().done) : "Still working",
                std::chrono::duration<double>(now - start).count());
            std::fputs(line.c_str(), stderr);
            pulse().due = now + kLongestSilence;
        }
        pulse().never.wait_until(lock, stop, SteadyTime::time_point(pulse().due), [] { return false; });
    }
}

} // namespace

Heartbeat::Heartbeat()
    : m_thread(beat)
{
}

void Heartbeat::postpone()
{
    const std::scoped_lock lock(pulse().mutex);
    pulse().due = SteadyTime::now() + kLongestSilence;
}

void Heartbeat::silence()
{
    const std::scoped_lock lock(pulse().mutex);
    pulse().silenced = true;
}

Progress progressAloud(const char* doing)
{
    return [doing](double done) {
        pulse().done.store(done, std::memory_order_relaxed);
        pulse().doing.store(doing, std::memory_order_relaxed);
    };
}

} // namespace sightline
