#include "core/foundation/error.h"
#include "core/foundation/platform.h"
#include "core/foundation/text.h"

#include <fcntl.h>
#include <io.h>
#include <locale>
#include <system_error>
#include <windows.h>

#ifdef __MINGW32__
/// MinGW frees a thread's variables before it runs their destructors (GCC bug 80816). Ours hold only scratch memory,
/// which is better lost with its thread than freed twice.
extern "C" int __cxa_thread_atexit(void (*)(void*), void*, void*) noexcept
{
    return 0;
}

#ifdef __GLIBCXX__
/// libstdc++ 12 makes a path's string in UTF-8, but reads one with this, in the C locale, which MinGW's runtime cannot
/// set to UTF-8. Ours takes its place within our own programs and libraries.
std::codecvt_base::result std::codecvt<wchar_t, char, std::mbstate_t>::do_in(state_type&, const char* from,
    const char* fromEnd, const char*& fromNext, wchar_t* to, wchar_t* toEnd, wchar_t*& toNext) const
{
    const int count
        = MultiByteToWideChar(CP_UTF8, 0, from, static_cast<int>(fromEnd - from), to, static_cast<int>(toEnd - to));
    fromNext = fromEnd;
    toNext = to + count;
    return count > 0 || from == fromEnd ? ok : error;
}
#endif
#endif

namespace sightline {

constexpr DWORD kLongestPath = 32'768;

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
    if (!std::filesystem::exists(command[0]))
        refuse(
            "this needs {}.exe, which this build does not have; `sightline report` shows a match in a browser", name);
    command.insert(command.end(), arguments.begin(), arguments.end());
    std::exit(runToEnd(command, false));
}

void* moduleFunction(std::string_view module, const char* name)
{
    const Path file = fileOf(ownModule()).parent_path() / fmt::format("{}.dll", module);
    if (!std::filesystem::exists(file))
        refuse("this needs the module {}.dll, which this build does not have; see docs/installing.md", module);
    HMODULE loaded = LoadLibraryExW(file.c_str(), nullptr, LOAD_WITH_ALTERED_SEARCH_PATH);
    const FARPROC function = loaded != nullptr ? GetProcAddress(loaded, name) : nullptr;
    if (function == nullptr)
        refuse("this needs the module {}, which did not load: {}", file.string(), lastError());
    return reinterpret_cast<void*>(function);
}

CommandShell ownShell()
{
    return CommandShell::Windows;
}

std::string hostOf(const Path& path)
{
    const std::string text = Path(path).make_preferred().string();
    if (!text.starts_with(R"(\\)") && !text.starts_with(R"(\??\)"))
        return {};
    return lowerAscii(text.substr(0, text.find('\\', 2)));
}

Path realPath(const Path& path)
{
    std::wstring full(kLongestPath, L'\0');
    full.resize(GetFullPathNameW(path.c_str(), kLongestPath, full.data(), nullptr) % kLongestPath);
    const Path whole = full;
    HANDLE file = CreateFileW(full.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
        OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (file == INVALID_HANDLE_VALUE)
        return whole.has_relative_path() ? realPath(whole.parent_path()) / whole.filename() : whole;
    std::wstring real(kLongestPath, L'\0');
    real.resize(GetFinalPathNameByHandleW(file, real.data(), kLongestPath, 0) % kLongestPath);
    CloseHandle(file);
    if (real.starts_with(LR"(\\?\UNC\)"))
        return real.replace(0, 7, L"\\");
    return real.empty() ? whole : Path(real.substr(4)); // Some RAM disks cannot tell.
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

void closeOwnConsole()
{
    if (DWORD only = 0; GetConsoleProcessList(&only, 1) == 1)
        FreeConsole();
}

void keepLineEnds()
{
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
}

} // namespace sightline
