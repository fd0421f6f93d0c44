#pragma once

#include <exception>
#include <functional>

namespace sightline {

class Cancelled : public std::exception { };

/// Hears how much of a long job is done, from 0 to 1. It stops the job by throwing Cancelled.
using Progress = std::function<void(double)>;

inline void report(const Progress& progress, double done)
{
    if (progress)
        progress(done);
}

/// The progress of one stage, which fills `from` to `to` of the whole.
inline Progress stageOf(const Progress& whole, double from, double to)
{
    return [whole, from, to](double done) { report(whole, from + (to - from) * done); };
}

} // namespace sightline
