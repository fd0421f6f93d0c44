#include "core/foundation/error.h"
#include "core/foundation/platform.h"
#include "core/foundation/text.h"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utility>

#ifdef __APPLE__
#include <mach-o/dyld.h>
extern "C" char** environ;
#endif

namespace sightline {

static std::vector<char*> pointersTo(std::vector<std::string>& words)
{
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    return pointers;
}

Path ownProgram()
{
#ifdef __APPLE__
    std::uint32_t size = 0;
    _NSGetExecutablePath(nullptr, &size);
    std::string path(size, '\0');
    _NSGetExecutablePath(path.data(), &size);
    return std::filesystem::canonical(path.c_str());
#else
    return std::filesystem::read_symlink("/proc/self/exe");
#endif
}

bool hasDisplay()
{
#ifdef __APPLE__
    return true;
#else
    const auto isSet = [](const char* name) { return std::getenv(name) != nullptr && *std::getenv(name) != '\0'; };
    return isSet("DISPLAY") || isSet("WAYLAND_DISPLAY");
#endif
}

void becomeSibling(std::string_view name, std::span<char*> arguments)
{
    std::vector command{(ownProgram().parent_path() / name).string()};
    command.insert(command.end(), arguments.begin(), arguments.end());
    execv(command[0].c_str(), pointersTo(command).data());
    refuse("cannot start {}: {}", command[0], lowerAscii(std::strerror(errno)));
}

int runToEnd(std::vector<std::string> command, const std::atomic<bool>& stop)
{
    pid_t child = 0;
    if (const int error
        = posix_spawnp(&child, command[0].c_str(), nullptr, nullptr, pointersTo(command).data(), environ))
        refuse("cannot start {}: {}", command[0], lowerAscii(std::strerror(error)));
    int status = 0;
    for (bool told = false; waitpid(child, &status, WNOHANG) == 0; usleep(50'000)) {
        if (stop && !std::exchange(told, true))
            kill(child, SIGTERM);
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

void* moduleFunction(std::string_view module, const char* name)
{
    // The loader finds it through the program's run path. CMake names modules so on macOS too.
    const std::string file = fmt::format("lib{}.so", module);
    void* loaded
        = dlopen(file.c_str(), RTLD_LAZY); // Binding all of GDAL's hundred libraries takes longer than most maps.
    void* function = loaded != nullptr ? dlsym(loaded, name) : nullptr;
    if (function == nullptr)
        refuse("this needs the module {}, which did not load: {}", file, dlerror());
    return function;
}

CommandShell ownShell()
{
    return CommandShell::Posix;
}

std::string hostOf(const Path& /*path*/)
{
    return {};
}

Path realPath(const Path& path)
{
    std::error_code ignored;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
}

bool reachedDisk(const Path& path)
{
    const int file = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    const bool synced = file >= 0 && fsync(file) == 0;
    return file >= 0 && close(file) == 0 && synced;
}

void beforeFatalSignal(void (*action)())
{
    static void (*lastAction)() = nullptr;
    lastAction = action;
    const auto handler = [](int signal) {
        lastAction();
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    };
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
        if (std::signal(signal, handler) == SIG_IGN)
            std::signal(signal, SIG_IGN); // As under nohup.
    }
    std::signal(SIGXFSZ, SIG_IGN); // A file past its quota is then an error like a full disk.
}

void removeWithinSignal(const char* file)
{
    unlink(file);
}

void closeOwnConsole() { }

void keepLineEnds() { }

} // namespace sightline
