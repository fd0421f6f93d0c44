#include "core/foundation/error.h"
#include "core/foundation/platform.h"

#include <fcntl.h>
#include <io.h>
#include <system_error>
#include <windows.h>

namespace sightline {

static std::string lastError()
{
    return std::system_category().message(static_cast<int>(GetLastError()));
}

/// As the C runtime reads a command line: backslashes count double only before a quotation mark.
static std::string quotedWord(std::string_view word)
{
    std::string quoted = "\"";
    std::size_t backslashes = 0;
    for (const char letter : word) {
        quoted.append(letter == '"' ? backslashes + 1 : 0, '\\') += letter;
        backslashes = letter == '\\' ? backslashes + 1 : 0;
    }
    return quoted.append(backslashes, '\\') + "\" ";
}

int runToEnd(std::vector<std::string> command, const std::atomic<bool>& stop)
{
    std::string line;
    for (const std::string& word : command)
        line += quotedWord(word);
    STARTUPINFOA startup{};
    startup.cb = sizeof startup;
    PROCESS_INFORMATION child{};
    if (CreateProcessA(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup, &child) == 0)
        refuse("cannot start {}: {}", command[0], lastError());
    while (WaitForSingleObject(child.hProcess, 50) == WAIT_TIMEOUT) {
        if (stop)
            TerminateProcess(child.hProcess, 1);
    }
    DWORD code = 1;
    GetExitCodeProcess(child.hProcess, &code);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    return static_cast<int>(code);
}

static Path fileOf(HMODULE module)
{
    constexpr DWORD kLongestPath = 32'768;
    std::wstring path(kLongestPath, L'\0');
    path.resize(GetModuleFileNameW(module, path.data(), kLongestPath));
    return path;
}

/// The program or, within someone else's, our library.
static HMODULE ownModule()
{
    static const wchar_t within = 0;
    HMODULE module = nullptr;
    GetModuleHandleExW(
        GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT, &within, &module);
    return module;
}

Path ownProgram()
{
    return fileOf(nullptr);
}

bool hasDisplay()
{
    return true;
}

/// Windows cannot replace a process, so this one waits for the other.
void becomeSibling(std::string_view name, std::span<char*> arguments)
{
    std::vector command{(ownProgram().parent_path() / name).string() + ".exe"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    std::exit(runToEnd(command, false));
}

void* moduleFunction(std::string_view module, const char* name)
{
    const Path file = fileOf(ownModule()).parent_path() / fmt::format("{}.dll", module);
    HMODULE loaded = LoadLibraryExW(file.c_str(), nullptr, LOAD_WITH_ALTERED_SEARCH_PATH);
    const FARPROC function = loaded != nullptr ? GetProcAddress(loaded, name) : nullptr;
    if (function == nullptr)
        refuse("this needs the module {}, which did not load: {}", file.string(), lastError());
    return reinterpret_cast<void*>(function);
}

bool reachedDisk(const Path& path)
{
    const int file = _wopen(path.c_str(), _O_WRONLY);
    const bool synced = file >= 0 && _commit(file) == 0;
    return file >= 0 && _close(file) == 0 && synced;
}

void beforeFatalSignal(void (*action)())
{
    static void (*lastAction)() = nullptr;
    lastAction = action;
    SetConsoleCtrlHandler(
        [](DWORD) -> BOOL {
            lastAction();
            return FALSE;
        },
        TRUE);
}

void removeWithinSignal(const char* file)
{
    DeleteFileA(file);
}

void keepLineEnds()
{
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
}

} // namespace sightline
