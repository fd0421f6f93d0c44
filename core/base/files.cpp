#include "core/base/files.h"

#include "core/base/error.h"
#include "core/base/platform.h"
#include "core/base/text.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <random>

namespace sightline {

std::ifstream openFile(const Path& path)
{
    std::error_code error;
    const auto status = std::filesystem::status(path, error);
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

namespace {

Path partialOf(const Path& path)
{
    if (std::error_code error; std::filesystem::exists(path, error) && !std::filesystem::is_regular_file(path, error))
        refuse("{}: cannot write: it is not a plain file", path.string());
    return path.string() + fmt::format(".{:08x}.partial", std::random_device{}());
}

} // namespace

void checkWritable(const Path& path)
{
    const Path partial = partialOf(path);
    if (!std::ofstream(partial))
        refuse("{}: cannot write: {}", path.string(), lowerAscii(std::strerror(errno)));
    std::filesystem::remove(partial);
}

void writeAtomically(const Path& path, const std::function<void(std::ostream&)>& write)
{
    std::error_code error;
    const Path partial = partialOf(path);
    try {
        std::ofstream stream(partial, std::ios::binary);
        if (stream) {
            write(stream);
            stream.close();
        }
        if (!stream || !reachedDisk(partial))
            refuse("{}: cannot write: {}", path.string(), lowerAscii(std::strerror(errno)));
        std::filesystem::rename(partial, path, error);
        if (error)
            refuse("{}: cannot write: {}", path.string(), lowerAscii(error.message()));
    } catch (...) {
        std::filesystem::remove(partial, error);
        throw;
    }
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
