#pragma once

#include "core/foundation/files.h"

#include <fstream>

namespace sightline {

/// The records of a replay that is not written yet, as a match log beside it, so that a crash leaves something that
/// opens.
class Journal {
public:
    explicit Journal(Path replay)
        : m_replay(std::move(replay))
    {
    }

    /// Hands the line to the system at once. A journal that cannot be written must not stop the match, so it says
    /// nothing.
    void add(std::string_view type, const std::string& line);

    /// Once the replay is safe.
    void discard();

private:
    Path m_replay;
    Path m_path;
    std::ofstream m_stream;
};

} // namespace sightline
