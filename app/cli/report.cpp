#include "core/tools/evidence/report.h"
#include "app/cli/command.h"
#include "app/options/output.h"
#include "core/foundation/output_file.h"
#include "core/tools/evidence/anonymise.h"
#include "core/tools/evidence/media.h"
#include "core/tools/notes/note_file.h"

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
    const QuestionOptions& asked = options.question;
    std::optional<Question> question;
    std::optional<ShotKey> shot;
    if (!asked.shooter.empty()) {
        const UnitIndex shooter = execution.match().findUnit(asked.shooter);
        shot = {nearestShot(execution, shooter, asked.at.empty() ? 0 : execution.match().parseTime(asked.at)).tick,
            shooter};
    } else if (!asked.target.empty()) {
        question = questionFrom(asked, execution);
    } else if (!asked.at.empty()) {
        refuse("--at needs --target or --shooter, the unit that the report is about");
    }

    Notes notes = readNotes(notesPathOf(options.source.file));
    if (options.privacy != Privacy::Named) {
        complainKey(anonymityKey(execution.match()));
        execution = Execution(anonymised(execution.context(), notes, options.privacy), {options.threads});
    }
    const ReportParts parts{
        shot ? Audit{} : audit(execution, {options.threads, progressAloud("Auditing")}), notes, clips};
    question = question || shot ? question : headlineOf(execution, parts.audit);
    if (!question && !shot)
        refuse("{}: has no two enemies, so there is no check to report on", options.source.file.string());
    writeText(options.output, shot ? reportOf(execution, *shot, parts) : reportOf(execution, *question, parts));

    const std::string summary = shot ? reportOn(*findShot(execution.timeline(), *shot), execution).summary
                                     : explain(execution, *question).headline.sentence;
    if (options.json)
        printJson({{"output", options.output.string()}, {"summary", summary}});
    else
        say(fmt::format("Wrote {}: {}", options.output.string(), summary));
    return ExitStatus::Fine;
}

} // namespace

Command reportCommand(CLI::App& parent)
{
    const auto [command, options] = recordingCommand(
        parent, "report", "Write the evidence for one check or shot as a page that needs no network", runReport);
    addQuestionOptions(*command.app, options->question);
    command.app->add_option("--shooter", options->question.shooter, "Report on this unit's shot nearest to --at")
        ->type_name("UNIT")
        ->excludes("--target");
    addClipsOption(*command.app, options->clips);
    addOutputOptions(*command.app, *options, "X.html");
    return command;
}

} // namespace sightline
