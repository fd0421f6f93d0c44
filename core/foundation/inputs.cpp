#include "core/foundation/inputs.h"

#include "core/foundation/error.h"
#include "core/foundation/platform.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <set>
#include <utility>

namespace sightline {

namespace {

std::atomic<bool> inputsProtected = false;
std::mutex inputsMutex;
std::set<Path> inputsOfRun;
thread_local InputLog* currentInputLog = nullptr;

std::string hashOrNothing(const Path& path)
{
    try {
        return hashOfFile(path);
    } catch (const InputError&) {
        return {};
    }
}

} // namespace

void protectInputs()
{
    inputsProtected = true;
}

void noteInput(const Path& path)
{
    if (inputsProtected && !path.empty()) {
        const std::scoped_lock lock(inputsMutex);
        inputsOfRun.insert(absolutePath(path));
    }
    // Hashed before it is read, so that an edit in between makes the result stale, and never wrongly fresh.
    if (currentInputLog != nullptr && currentInputLog->m_hashes.try_emplace(path.string()).second
        && currentInputLog->m_keep == InputLog::Keep::Hashes)
        currentInputLog->m_hashes[path.string()] = hashOrNothing(path);
}

bool isInput(const Path& path)
{
    if (std::error_code ignored; !std::filesystem::exists(path, ignored))
        return false;
    const std::scoped_lock lock(inputsMutex);
    return std::ranges::any_of(inputsOfRun, [&](const Path& input) { return isSameFile(input, path); });
}

InputLog::InputLog(Keep keep)
    : m_keep(keep)
    , m_outer(std::exchange(currentInputLog, this))
{
}

InputLog::~InputLog()
{
    currentInputLog = m_outer;
}

bool InputLog::unchanged(const Hashes& hashes)
{
    return std::ranges::all_of(hashes, [](const auto& entry) { return hashOrNothing(entry.first) == entry.second; });
}

} // namespace sightline
