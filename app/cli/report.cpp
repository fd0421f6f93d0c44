#include "core/tools/evidence/report.h"
#include "app/cli/command.h"
#include "app/options/output.h"
#include "core/foundation/output_file.h"
#include "core/tools/evidence/anonymise.h"
#include "core/tools/evidence/media.h"

namespace sightline {
namespace {

struct ReportOptions : OutputOptions {
    QuestionOptions question;
    std::vector<Path> clips;
};

ExitStatus runReport(const ReportOptions& options)
{
    checkOutput(options.output, ".html", options.source);
    const Json clips = embeddedClips(options.clips, options.privacy);
    Execution execution = execute(options);
    std::optional<Question> question;
    if (!options.question.target.empty())
        question = questionFrom(options.question, execution);
    else if (!options.question.at.empty())
        refuse("--at needs --target, the unit that the report is about");
    if (options.privacy != Privacy::Named) {
        complainKey(anonymityKey(execution.match()));
        execution = Execution(anonymised(execution.context()), {options.threads});
    }
    const Audit findings = audit(execution, {options.threads});
    question = question ? question : headlineOf(execution, findings);
    if (!question)
        refuse("{}: has no two enemies, so there is no check to report on", options.source.file.string());
    writeText(options.output, reportOf(execution, *question, findings, clips));

    const Explanation explanation = explain(execution, *question);
    const std::string& summary = explanation.headline.sentence;
    if (options.json)
        printJson({{"output", options.output.string()}, {"summary", summary}});
    else
        say(fmt::format("Wrote {}: {}", options.output.string(), summary));
    return ExitStatus::Fine;
}

} // namespace

Command reportCommand(CLI::App& parent)
{
    const auto [command, options]
        = recordingCommand(parent, "report", "Write one check's evidence as a page that needs no network", runReport);
    addQuestionOptions(*command.app, options->question);
    addClipsOption(*command.app, options->clips);
    addOutputOptions(*command.app, *options, "X.html");
    return command;
}

} // namespace sightline
