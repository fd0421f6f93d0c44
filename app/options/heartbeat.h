#pragma once

#include "core/foundation/progress.h"

#include <string_view>
#include <thread>

namespace sightline {

/// While it lives, a command that has been silent for two seconds says on standard error how far it is. It writes whole
/// lines, which read as well in a log as in a terminal.
class Heartbeat {
public:
    Heartbeat();

    /// The command has just said something of its own.
    static void postpone();
    /// Its answer has begun. The wait is then a pager's, and a line would land within the answer.
    static void silence();

private:
    std::jthread m_thread;
};

/// For a stage that can tell its share. `doing` is a literal, such as "Reading". It may be heard on any thread.
Progress progressAloud(const char* doing);

} // namespace sightline
