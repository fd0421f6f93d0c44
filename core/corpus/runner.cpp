#include "core/corpus/runner.h"

#include "core/base/bytes.h"
#include "core/base/limits.h"
#include "core/corpus/totals.h"

#include <atomic>
#include <tbb/info.h>
#include <thread>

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
        refuse("{}: holds no replay ({})", paths.front().string(), listed(split(kRecordingExtensions, " "), "or"));
    return {files.begin(), files.end()};
}

StudyRunner::StudyRunner(Study study, const Path& workFolder)
    : m_study(std::move(study))
    , m_fingerprint(fingerprintOf(m_study))
    , m_temporary(workFolder.empty())
    , m_folder(m_temporary ? cacheFolder() : workFolder)
{
}

Path StudyRunner::resultOf(const Path& file) const
{
    return m_folder / (hashOf(m_fingerprint + file.string() + hashOfFile(file)) + ".json");
}

bool StudyRunner::isDone(const Path& file) const
{
    try {
        return std::filesystem::exists(resultOf(file));
    } catch (const InputError&) {
        return false;
    }
}

Path StudyRunner::work(const Path& file, const RunOptions& options) const
{
    Path path = resultOf(file);
    if (std::filesystem::exists(path) && Json::accept(openFile(path)))
        return path;
    const Json result = studyMatch(m_study, file, options);
    writeAtomically(path, [&](std::ostream& stream) { stream << textOf(result); });
    return path;
}

void StudyRunner::addResult(Totals& totals, const Path& file, const Path& result) const
{
    try {
        // Another run of the same study may have finished with the cached result in the meantime.
        totals.add(file,
            std::filesystem::exists(result) ? Json::parse(readFile(result, limits::kInflatedBytes))
                                            : studyMatch(m_study, file, {}));
    } catch (const InputError& error) {
        totals.addFailure(file, error.what());
    }
    if (std::error_code ignored; m_temporary)
        std::filesystem::remove(result, ignored);
}

Json StudyRunner::run(const std::vector<Path>& files, const RunOptions& options) const
{
    Totals totals(m_study);
    if (files.size() == 1 && m_temporary) {
        totals.add(files.front(), studyMatch(m_study, files.front(), options));
        return totals.report();
    }
    if (std::error_code error; !std::filesystem::create_directories(m_folder, error) && error)
        refuse("{}: cannot make this folder for results: {}; name another with --work", m_folder.string(),
            lowerAscii(error.message()));

    // A match to a thread: nothing is shared, and memory is that of as many matches as there are threads.
    std::vector<std::string> failures(files.size());
    std::vector<Path> results(files.size());
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> done = 0;
    const auto heartbeat
        = [&](double) { report(options.progress, static_cast<double>(done) / static_cast<double>(files.size())); };
    const auto takeTurns = [&] {
        for (std::size_t index = next++; index < files.size(); index = next++, ++done) {
            try {
                heartbeat(0);
                results[index] = work(files[index], {1, heartbeat});
            } catch (const Cancelled&) {
                return;
            } catch (const std::exception& error) {
                failures[index] = error.what();
            }
        }
    };
    std::vector<std::thread> threads(
        std::min<std::size_t>(files.size(), options.threads > 0 ? options.threads : tbb::info::default_concurrency()));
    std::ranges::generate(threads, [&] { return std::thread(takeTurns); });
    for (std::thread& thread : threads)
        thread.join();
    if (done < files.size())
        throw Cancelled();
    if (std::ranges::none_of(failures, &std::string::empty))
        refuse("none of the {} can be used; the first: {}", counted(files.size(), "file"), failures.front());

    for (std::size_t index = 0; index < files.size(); ++index) {
        if (failures[index].empty())
            addResult(totals, files[index], results[index]);
        else
            totals.addFailure(files[index], failures[index]);
    }
    return totals.report();
}

} // namespace sightline
