#pragma once

#include "app/cli/command.h"
#include "core/tools/corpus/study.h"

namespace sightline {

/// What `compare` and `sweep` share.
struct StudyOptions : CommonOptions {
    std::vector<Path> inputs;
    std::vector<Path> outputs;
    std::vector<Path> clips;
    Path work;
    std::string cluster;
    Path clusterKey;
    Privacy privacy = Privacy::Named;
    Path only; ///< Set for a cluster's worker: the one file to work on.
    std::span<char*> arguments;
};

void addStudyOptions(CLI::App& app, StudyOptions& options);

/// Runs the study with progress on standard error. Nothing for a cluster's worker, whose result is in the work folder.
std::optional<Json> runStudy(const Study& study, const StudyOptions& options);

/// Writes the files that were asked for, and prints the JSON or else the report's opening lines.
void deliverStudy(const Json& report, const Study& study, const StudyOptions& options);
void sayStudyFiles(const Json& report);

} // namespace sightline
