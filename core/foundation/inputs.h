#pragma once

#include "core/foundation/files.h"

#include <map>
#include <string>

namespace sightline {

/// From here on, the program remembers each file that it reads, and no output may replace one.
void protectInputs();

/// A file that is read, is about to be, or would have been if it were there.
void noteInput(const Path& path);

/// Whether it is such a file, by any path or link.
bool isInput(const Path& path);

/// While it lives, it lists the inputs of its thread, so that a result can be held to all that it was made from.
class InputLog {
public:
    /// By path. A file that cannot be read has an empty hash.
    using Hashes = std::map<std::string, std::string>;

    enum class Keep { Hashes, Names };

    /// With Keep::Names, no file is read for it and every hash is empty.
    explicit InputLog(Keep keep = Keep::Hashes);
    ~InputLog();
    InputLog(const InputLog&) = delete;
    InputLog& operator=(const InputLog&) = delete;

    const Hashes& hashes() const { return m_hashes; }
    static bool unchanged(const Hashes& hashes);

private:
    friend void noteInput(const Path& path);

    Hashes m_hashes;
    Keep m_keep;
    InputLog* m_outer;
};

} // namespace sightline
