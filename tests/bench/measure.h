#pragma once

#include "core/data/match/match.h"
#include "core/foundation/files.h"

#include <chrono>

namespace sightline {

inline double secondsFor(const auto& work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

inline double fastestOf(int runs, const auto& work)
{
    double fastest = kInfinity;
    for (int run = 0; run < runs; ++run)
        fastest = std::min(fastest, secondsFor(work));
    return fastest;
}

struct Cost {
    double seconds = kInfinity;
    double megabytes = 0;
};

/// Of a whole shell command, the fastest of three runs.
Cost costOf(const std::string& command);

/// Each prints its tables. They work in the current folder, and find `sightline` on the path.
void benchEngine(const Path& data);
void benchSenses();
void benchCauses();
void benchImporting();
void benchScale();
void benchGrowth();
void benchFollowing();
void benchViewshed(const Path& data);
void benchRecording();
void benchGenerating();
void benchSurveying();
void benchWaiting();

} // namespace sightline
