#include "core/tools/corpus/runner.h"

#include "core/foundation/bytes.h"
#include "core/foundation/inputs.h"
#include "core/foundation/limits.h"
#include "core/foundation/output_file.h"
#include "core/tools/corpus/totals.h"

#include <atomic>
#include <mutex>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace sightline {
namespace {

Path cacheFolder()
{
    for (const auto& [variable, below] :
        {std::pair("XDG_CACHE_HOME", ""), std::pair("HOME", ".cache"), std::pair("LOCALAPPDATA", "")}) {
        if (const char* value = std::getenv(variable); value != nullptr && *value != '\0')
            return Path(value) / below / "sightline";
    }
    return std::filesystem::temp_directory_path() / "sightline";
}

} // namespace

std::vector<Path> matchesAmong(const std::vector<Path>& paths)
{
    std::set<Path> files;
    for (const Path& path : paths) {
        if (std::error_code ignored; std::filesystem::is_directory(path, ignored))
            std::ranges::copy(recordingsIn(path), std::inserter(files, files.end()));
        else
            files.insert(path);
    }
    if (files.empty())
        refuse("{}: holds no recording ({})", paths.front().string(), listed(split(kRecordingExtensions, " "), "or"));
    std::ranges::for_each(files, noteInput);
    return {files.begin(), files.end()};
}

StudyRunner::StudyRunner(Study study, const Path& workFolder)
    : m_study(std::move(study))
    , m_fingerprint(fingerprintOf(m_study))
    , m_temporary(workFolder.empty())
    , m_folder(m_temporary ? cacheFolder() : workFolder)
{
}

void StudyRunner::makeFolder() const
{
    std::error_code error;
    const bool made = std::filesystem::create_directories(m_folder, error);
    if (error)
        refuse("{}: cannot make this folder for results: {}; name another with --work", m_folder.string(),
            lowerAscii(error.message()));
    if (made || m_temporary)
        std::filesystem::permissions(m_folder, std::filesystem::perms::owner_all, error);
}

Path StudyRunner::resultPathOf(const Path& file) const
{
    return m_folder / (hashOf(m_fingerprint + file.string() + hashOfFile(file)) + ".json");
}

std::optional<Json> StudyRunner::storedResultOf(const Path& file) const
{
    Json result = Json::parse(std::ifstream(resultPathOf(file), std::ios::binary), nullptr, false);
    if (!result.contains("inputs") || !InputLog::unchanged(result["inputs"]))
        return std::nullopt;
    return result;
}

bool StudyRunner::isDone(const Path& file) const
{
    try {
        return storedResultOf(file).has_value();
    } catch (const InputError&) {
        return false;
    }
}

void StudyRunner::work(const Path& file, const RunOptions& options) const
{
    if (storedResultOf(file))
        return;
    const Path path = resultPathOf(file);
    const InputLog inputs;
    Json result = studyMatch(m_study, file, options);
    result["inputs"] = inputs.hashes();
    writeText(path, textOf(result), Output::Private);
}

/// A match to a thread: nothing is shared, and memory is that of as many matches as there are threads.
void StudyRunner::workOnAll(const std::vector<Path>& files, const RunOptions& options, Failures& failures) const
{
    const Failures known = failures;
    std::mutex mutex;
    std::atomic<std::size_t> done = 0;
    const auto heartbeat
        = [&](double) { report(options.progress, static_cast<double>(done) / static_cast<double>(files.size())); };
    const auto workOn = [&](std::size_t index) {
        heartbeat(0);
        try {
            if (!known.contains(files[index]))
                tbb::this_task_arena::isolate([&] { work(files[index], {1, heartbeat}); });
        } catch (const Cancelled&) {
            throw;
        } catch (const OutputError& error) {
            refuse("a result cannot be stored, so the run stops: {}; make room, or name another folder with --work",
                error.what());
        } catch (const std::exception& error) {
            const std::scoped_lock lock(mutex);
            failures[files[index]] = error.what();
        }
        ++done;
    };
    tbb::task_arena(options.threads > 0 ? options.threads : tbb::task_arena::automatic).execute([&] {
        tbb::parallel_for(std::size_t{0}, files.size(), workOn, tbb::simple_partitioner());
    });
}

Json StudyRunner::run(const std::vector<Path>& files, const RunOptions& options, Failures failures) const
{
    Totals totals(m_study);
    if (files.size() == 1 && m_temporary) {
        totals.add(files.front(), studyMatch(m_study, files.front(), options));
        return totals.report();
    }

    makeFolder();
    workOnAll(files, options, failures);
    for (const Path& file : files) {
        try {
            if (failures.contains(file))
                refuse("{}", failures[file]);
            // Another run of the same study may have finished with the cached result in the meantime.
            const auto stored = storedResultOf(file);
            totals.add(file, stored ? *stored : studyMatch(m_study, file, options));
            if (std::error_code ignored; m_temporary)
                std::filesystem::remove(resultPathOf(file), ignored);
        } catch (const InputError& error) {
            totals.addFailure(file, failures[file] = error.what());
        }
    }
    if (failures.size() == files.size())
        refuse("none of the {} can be used; the first: {}", counted(files.size(), "file"), failures.begin()->second);
    return totals.report();
}

} // namespace sightline
