#include "core/foundation/files.h"

#include "core/foundation/error.h"
#include "core/foundation/inputs.h"
#include "core/foundation/platform.h"
#include "core/foundation/text.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <set>

namespace sightline {

std::ifstream openFile(const Path& path)
{
    noteInput(path);
    std::error_code error;
    const auto status = std::filesystem::status(path, error);
    if (is_directory(status))
        std::ignore = std::filesystem::directory_iterator(path, error);
    if (error)
        refuse("{}: {}", path.string(), lowerAscii(error.message()));
    if (!std::filesystem::is_regular_file(status))
        refuse("{}: is {}, not a file", path.string(), is_directory(status) ? "a folder" : "a pipe or a device");
    std::ifstream stream(path, std::ios::binary);
    if (!stream)
        refuse("{}: {}", path.string(), lowerAscii(std::strerror(errno)));
    return stream;
}

std::size_t checkSize(const Path& path, std::size_t limit)
{
    const std::uintmax_t size = std::filesystem::file_size(path);
    if (size > limit)
        refuse("{}: is larger than {} MB, the limit for this kind of file", path.string(), limit >> 20);
    return size;
}

std::string readFile(const Path& path, std::size_t limit)
{
    std::ifstream stream = openFile(path);
    const std::size_t size = checkSize(path, limit);
    std::string bytes(size, '\0');
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(size)))
        refuse("{}: could not be read to its end", path.string());
    return bytes;
}

Path unusedPath(const std::string& start, std::string_view ending)
{
    Path path = start + std::string(ending);
    std::error_code ignored;
    for (int number = 2; exists(std::filesystem::symlink_status(path, ignored)); ++number)
        path = fmt::format("{}-{}{}", start, number, ending);
    return path;
}

bool isSameFile(const Path& first, const Path& second)
{
    std::error_code ignored;
    return std::filesystem::equivalent(first, second, ignored);
}

std::vector<Path> filesIn(const Path& folder, std::string_view extensions)
{
    std::error_code error;
    if (!std::filesystem::is_directory(folder, error))
        refuse("{}: is not a folder", folder.string());

    std::vector<Path> files;
    std::set<Path> visited;
    // Links come last, so that a folder with two names goes by its own.
    std::set<std::pair<bool, Path>> pending{{false, folder}};
    while (!pending.empty()) {
        const auto [linked, current] = pending.extract(pending.begin()).value();
        if (!visited.insert(realPath(current)).second)
            continue;
        for (std::filesystem::directory_iterator entry(current, error), end; !error && entry != end;
            entry.increment(error)) {
            const Path& path = entry->path();
            std::error_code unknown;
            if (std::filesystem::is_directory(path, unknown))
                pending.emplace(linked || entry->is_symlink(unknown), path);
            else if (hasExtension(path, extensions) || (unknown && !path.has_extension()))
                files.push_back(path);
        }
        if (error)
            files.push_back(current);
    }
    std::ranges::sort(files);
    return files;
}

bool hasExtension(const Path& path, std::string_view extensions)
{
    return std::ranges::count(split(extensions, " "), extensionOf(path)) > 0;
}

std::string extensionOf(const Path& path)
{
    return lowerAscii(path.extension().string());
}

} // namespace sightline
