#pragma once

#include "core/corpus/study.h"

namespace sightline {

class Totals;

/// The files, with each folder replaced by the recordings in it, in order and each once.
std::vector<Path> matchesAmong(const std::vector<Path>& paths);

/// Works through a study. Each match's result is a file in the work folder, so that a stopped run resumes, and so that
/// any number of machines can fill the folder.
class StudyRunner {
public:
    /// With no folder, it uses one in the user's cache, which goes when a run has finished.
    StudyRunner(Study study, const Path& workFolder);

    const Path& folder() const { return m_folder; }
    bool isDone(const Path& file) const;
    /// Stores the file's result unless it is there, and says where.
    Path work(const Path& file, const RunOptions& options) const;

    /// One bad file stops nothing; no usable file is an error. Progress may be heard on any thread.
    Json run(const std::vector<Path>& files, const RunOptions& options) const;

private:
    Path resultOf(const Path& file) const;
    void addResult(Totals& totals, const Path& file, const Path& result) const;

    Study m_study;
    std::string m_fingerprint;
    bool m_temporary;
    Path m_folder;
};

} // namespace sightline
