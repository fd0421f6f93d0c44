#pragma once

#include "core/tools/corpus/study.h"

namespace sightline {

/// Why each of some files cannot be used.
using Failures = std::map<Path, std::string>;

/// The files, with each folder replaced by the recordings in it, in order and each once.
std::vector<Path> matchesAmong(const std::vector<Path>& paths);

/// Works through a study. Each match's result is a file in the work folder, so that a stopped run resumes, and so that
/// any number of machines can fill the folder.
class StudyRunner {
public:
    /// With no folder, it uses one in the user's cache, which goes when a run has finished.
    StudyRunner(Study study, const Path& workFolder);

    const Path& folder() const { return m_folder; }
    /// For this user alone, since results hold nicknames.
    void makeFolder() const;

    bool isDone(const Path& file) const;

    /// Stores the file's result unless it is there. One that cannot be stored is an OutputError.
    void work(const Path& file, const RunOptions& options) const;

    /// One bad file stops nothing; no usable file is an error, and so is a result that cannot be stored. `failures` are
    /// not tried again. Progress may be heard on any thread.
    Json run(const std::vector<Path>& files, const RunOptions& options, Failures failures = {}) const;

private:
    Path resultPathOf(const Path& file) const;

    /// Nothing if there is none, or if any file that it was made from has changed.
    std::optional<Json> storedResultOf(const Path& file) const;
    void workOnAll(const std::vector<Path>& files, const RunOptions& options, Failures& failures) const;

    Study m_study;
    std::string m_fingerprint;
    bool m_temporary;
    Path m_folder;
};

} // namespace sightline
