#pragma once

#include "core/foundation/files.h"

#include <atomic>
#include <span>
#include <vector>

/// All that differs between Linux, macOS and Windows.
namespace sightline {

Path ownProgram();

/// Whether a window can be shown.
bool hasDisplay();

/// Becomes the program of that name beside this one, with these arguments. What needs Qt is a program of its own, so
/// that the other commands never wait for it to load.
[[noreturn]] void becomeSibling(std::string_view name, std::span<char*> arguments);

/// Runs a program, found on the path, to its end or until `stop` is set. Gives its exit status.
int runToEnd(std::vector<std::string> command, const std::atomic<bool>& stop);

#ifdef _WIN32
#define SIGHTLINE_MODULE_ENTRY __declspec(dllexport)
#else
#define SIGHTLINE_MODULE_ENTRY [[gnu::visibility("default")]]
#endif

/// A function of one of our modules, which stays loaded.
void* moduleFunction(std::string_view module, const char* name);

enum class CommandShell : std::uint8_t { Posix, Windows };
CommandShell ownShell();

/// The machine of a path such as \\server\share\file on Windows, and else nothing.
std::string hostOf(const Path& path);

/// As std::filesystem::absolute, which with MinGW takes another machine for a folder.
inline Path absolutePath(const Path& path)
{
    return hostOf(path).empty() ? std::filesystem::absolute(path) : path;
}

/// The absolute path with links followed, as far as it exists, or nothing if that cannot be told. MinGW's
/// std::filesystem follows none.
Path realPath(const Path& path);

/// Waits until the disk has a file's bytes.
bool reachedDisk(const Path& path);

/// Has `action` run before Ctrl+C or the like ends the program. It may do only what a signal handler may.
void beforeFatalSignal(void (*action)());
void removeWithinSignal(const char* file);

/// Closes the console that Windows makes for a program that was started by a double click.
void closeOwnConsole();

/// Standard output and standard error pass bytes as they are.
void keepLineEnds();

} // namespace sightline
