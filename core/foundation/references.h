#pragma once

#include "core/foundation/files.h"

namespace sightline {

/// Where the files that one file names may lie. A stranger's log could otherwise name any file on the disk, and a slice
/// that is sent back would carry it.
class References {
public:
    /// Anywhere, for what the user wrote.
    References() = default;

    /// In and below the folder of `file`, and that of `--maps` if there is one.
    References(const Path& file, Path mapsFolder);

    /// The file that `name` means in a file within `folder`; failing that, among the maps. It need not exist.
    Path find(const Path& folder, const Path& name) const;

    /// Notes a file that is about to be read. Refuses one that lies elsewhere, once links are followed.
    void admit(const Path& path) const;

private:
    Path m_own;
    Path m_maps;
};

} // namespace sightline
