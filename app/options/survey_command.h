#pragma once

#include "app/options/options.h"
#include "core/tools/map_survey/map_survey.h"

namespace sightline {

/// `survey`, which the command line runs itself unless it needs the program that can draw.
struct SurveyOptions {
    SurveyQuestion question;
    std::vector<Path> inputs;
    Path output;
    int threads = 0;
    bool json = false;
};

/// Tells that program, as its first argument, that the rest are a survey's.
constexpr const char* kSurveyArgument = "--survey";

void addSurveyOptions(CLI::App& app, SurveyOptions& options);
SurveyOptions parseSurveyOptions(int count, const char* const* arguments);

/// Surveys and prints. `draw` is called if there is an output.
void runSurvey(const SurveyOptions& options, const std::function<void(const MapSurvey&)>& draw = {});

} // namespace sightline
