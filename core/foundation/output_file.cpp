#include "core/foundation/output_file.h"

#include "core/foundation/inputs.h"
#include "core/foundation/platform.h"
#include "core/foundation/text.h"

#include <array>
#include <atomic>
#include <cstring>
#include <fstream>
#include <memory>
#include <random>

namespace sightline {

namespace {

/// The names of unfinished files, where a signal handler can reach them.
std::array<std::atomic<const char*>, 1024> partialNames;

[[noreturn]] void refuseOutput(const Path& path, std::string_view cause)
{
    throw OutputError(fmt::format("{}: cannot write: {}", path.string(), lowerAscii(cause)));
}

/// A file beside the output, which goes again unless it has been renamed.
class PartialFile {
public:
    explicit PartialFile(const Path& output)
        : m_name(
              std::make_unique<std::string>(output.string() + fmt::format(".{:08x}.partial", std::random_device{}())))
    {
        for (auto& slot : partialNames) {
            if (const char* free = nullptr; slot.compare_exchange_strong(free, m_name->c_str())) {
                m_slot = &slot;
                break;
            }
        }
    }

    ~PartialFile()
    {
        std::error_code ignored;
        std::filesystem::remove(path(), ignored);
        // A handler that has taken the name may still be reading it, in the last moment of the program.
        if (const char* own = m_name->c_str(); m_slot != nullptr && !m_slot->compare_exchange_strong(own, nullptr))
            std::ignore = m_name.release();
    }

    PartialFile(const PartialFile&) = delete;
    PartialFile& operator=(const PartialFile&) = delete;

    Path path() const { return *m_name; }

private:
    std::unique_ptr<std::string> m_name;
    std::atomic<const char*>* m_slot = nullptr;
};

/// The file that is really replaced.
Path destinationOf(const Path& path, Output kind)
{
    std::error_code ignored;
    if (!std::filesystem::exists(path, ignored))
        return path;
    if (!std::filesystem::is_regular_file(path, ignored))
        refuseOutput(path, "it is not a plain file");
    if (kind == Output::New && isInput(path))
        refuse("{}: is also an input, and Sightline never changes those; choose another name", path.string());
    return kind == Output::Edited ? realPath(path) : path;
}

} // namespace

void guardFiles()
{
    protectInputs();
    beforeFatalSignal([] {
        for (auto& slot : partialNames) {
            if (const char* name = slot.exchange(nullptr))
                removeWithinSignal(name);
        }
    });
}

void checkWritable(const Path& path, Output kind)
{
    const PartialFile partial(destinationOf(path, kind));
    if (!std::ofstream(partial.path()))
        refuseOutput(path, std::strerror(errno));
}

void writeAtomically(const Path& path, const std::function<void(std::ostream&)>& write, Output kind)
{
    using std::filesystem::perms;
    constexpr perms kOwnerOnly = perms::owner_read | perms::owner_write;
    const Path destination = destinationOf(path, kind);
    std::error_code error;
    const perms mode = kind == Output::Private ? kOwnerOnly : std::filesystem::status(destination, error).permissions();
    const PartialFile partial(destination);
    // A file system without modes refuses to set one, and then has none to lose.
    const auto setMode = [&](perms more) {
        if (mode != perms::unknown)
            std::filesystem::permissions(partial.path(), mode | more, error);
    };

    std::ofstream stream(partial.path(), std::ios::binary);
    if (stream) {
        setMode(kOwnerOnly);
        write(stream);
        stream.close();
    }
    if (!stream || !reachedDisk(partial.path()))
        refuseOutput(path, std::strerror(errno));
    setMode(perms::none);
    if (std::filesystem::rename(partial.path(), destination, error); error)
        refuseOutput(path, error.message());
}

void writeText(const Path& path, std::string_view text, Output kind, std::size_t limit)
{
    if (text.size() > limit)
        refuseOutput(path, fmt::format("it would pass the limit for this kind of file, {} megabytes", limit >> 20));
    writeAtomically(path, [&](std::ostream& stream) { stream << text; }, kind);
}

} // namespace sightline
