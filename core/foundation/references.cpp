#include "core/foundation/references.h"

#include "core/foundation/error.h"
#include "core/foundation/inputs.h"

#include <algorithm>

namespace sightline {

namespace {

bool liesWithin(const Path& path, const Path& folder)
{
    std::error_code error;
    const Path root = std::filesystem::canonical(folder, error);
    const Path real = error ? Path() : std::filesystem::weakly_canonical(std::filesystem::absolute(path), error);
    return !error && std::mismatch(root.begin(), root.end(), real.begin(), real.end()).first == root.end();
}

} // namespace

References::References(const Path& file, Path mapsFolder)
    : m_own(std::filesystem::absolute(file).parent_path())
    , m_maps(std::move(mapsFolder))
{
}

Path References::find(const Path& folder, const Path& name) const
{
    std::error_code ignored;
    Path path = folder / name;
    if (!m_maps.empty() && !std::filesystem::exists(path, ignored) && std::filesystem::exists(m_maps / name, ignored)) {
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
