#pragma once

#include "core/data/import/map_flags.h"
#include "core/data/import/source.h"
#include "core/tools/compare/comparison.h"
#include "core/tools/evidence/anonymise.h"
#include "core/tools/explain/question.h"

namespace CLI {
class App;
}

/// The flags that the command line and the workbench share.
namespace sightline {

constexpr const char* kRecordingHelp
    = "A replay, a match log, a table of poses, or a World of Tanks, Blitz or Tacview file";

struct CommonOptions {
    Source source;
    int threads = 0;
    bool json = false;
};

void addJsonFlag(CLI::App& app, bool& json);
void addThreadsOption(CLI::App& app, int& threads);
void addRuleOptions(CLI::App& app, Source& source);
void addMapOptions(CLI::App& app, Source& source);

/// Everything but the file itself.
void addCommonOptions(CLI::App& app, CommonOptions& options);

/// `--keep-text` is for outputs that can hold notes.
void addPrivacyOptions(CLI::App& app, Privacy& privacy, bool withNotes);
void addAgainstOptions(CLI::App& app, Against& against);

void addQuestionOptions(CLI::App& app, QuestionOptions& options);

struct OpenOptions {
    CommonOptions common;
    QuestionOptions question;
    Against against;
    Path screenshot;
    bool follow = false;
};

void addOpenOptions(CLI::App& app, OpenOptions& options);

/// As `app.parse`, but a value in brackets is never a list, and one whose type is named "N" is never octal.
void parseArguments(CLI::App& app, int count, const char* const* arguments);

/// Parses the arguments that followed `sightline COMMAND`.
void parseFor(std::string_view command, CLI::App& app, int count, const char* const* arguments);

/// For the workbench, which gets the arguments that followed `sightline open`.
OpenOptions parseOpenOptions(int count, const char* const* arguments);

} // namespace sightline
