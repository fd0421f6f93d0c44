#include "core/foundation/references.h"

#include "core/foundation/error.h"
#include "core/foundation/inputs.h"
#include "core/foundation/platform.h"

#include <algorithm>

namespace sightline {

namespace {

/// Merely looking for a file there would have Windows log the user in to it.
bool isOnAnotherMachine(const Path& path, const Path& folder)
{
    return !hostOf(path).empty() && hostOf(path) != hostOf(folder);
}

bool liesWithin(const Path& path, const Path& folder)
{
    if (std::error_code ignored; !std::filesystem::exists(folder, ignored) || isOnAnotherMachine(path, folder))
        return false;
    const Path root = realPath(folder);
    const Path real = realPath(path);
    return !root.empty() && std::mismatch(root.begin(), root.end(), real.begin(), real.end()).first == root.end();
}

} // namespace

References::References(const Path& file, Path mapsFolder)
    : m_own(absolutePath(file).parent_path())
    , m_maps(std::move(mapsFolder))
{
}

Path References::find(const Path& folder, const Path& name) const
{
    std::error_code ignored;
    const bool isOnAShare = !hostOf(name).empty();
    Path path = isOnAShare ? name : folder / name;
    if (!m_maps.empty() && !isOnAShare && !std::filesystem::exists(path, ignored)
        && std::filesystem::exists(m_maps / name, ignored)) {
        noteInput(path); // If it appears, it will be the one.
        path = m_maps / name;
    }
    admit(path);
    return path;
}

void References::admit(const Path& path) const
{
    if (!m_own.empty() && !liesWithin(path, m_own) && !liesWithin(path, m_maps))
        refuse("{} lies outside the folder of the file that names it; if it is meant, give its folder with --maps",
            path.string());
    noteInput(path);
}

} // namespace sightline
