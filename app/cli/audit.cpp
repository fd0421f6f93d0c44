#include "core/tools/audit/audit.h"
#include "app/cli/command.h"
#include "app/options/output.h"
#include "core/tools/audit/audit_json.h"
#include "core/tools/audit/folder_audit.h"
#include "core/tools/corpus/runner.h"

namespace sightline {
namespace {

ExitStatus auditFolder(const CommonOptions& options)
{
    const FolderAudit result
        = auditFiles(matchesAmong({options.source.file}), options.source, {options.threads, progressAloud("Auditing")});
    const auto disputed = std::ranges::count(result.files, true, &FolderAudit::File::disputed);
    Json json{{"agreement", orNull(result.agreement.share())}, {"unclaimed", result.unclaimed}};
    Rows rows;
    std::size_t failed = 0;
    for (const FolderAudit::File& file : result.files) {
        failed += file.problem.empty() ? 0 : 1;
        json["files"].push_back({{"path", file.path.string()}, {"status", file.problem.empty() ? "done" : "failed"},
            {"message", file.problem}, {"disputed", file.disputed}, {"agreement", orNull(file.agreement.share())}});
        if (file.disputed || !file.problem.empty())
            rows.push_back(
                {file.disputed ? file.agreement.words() : "failed", file.disputed ? file.path.string() : file.problem});
    }
    if (failed == result.files.size())
        refuse("no recording could be audited: {}", result.files.front().problem);
    for (const ClaimStatus status : allOf<ClaimStatus>())
        json["counts"][std::string(nameOf(status))] = result.counts[status];
    json["summary"] = fmt::format("Of {}, {} a dispute{}. Agreement over transitions: {}.",
        counted(result.files.size(), "recording"), counted(disputed, "has", "have"),
        failed > 0 ? fmt::format(", and {} could not be read", failed) : "", result.agreement.words());
    json.update(rankingJson(result));
    if (options.json) {
        printJson(json);
    } else {
        say(json["summary"].get<std::string>());
        std::ranges::for_each(result.causeLines(), say);
        sayTable(rows, "  ");
    }
    return disputed > 0 || failed > 0 ? ExitStatus::Finding : ExitStatus::Fine;
}

ExitStatus runAudit(const CommonOptions& options)
{
    if (std::error_code ignored; std::filesystem::is_directory(options.source.file, ignored))
        return auditFolder(options);
    const Execution execution = execute(options);
    const Audit result = audit(execution, {options.threads, progressAloud("Auditing")});
    if (execution.match().info.allChecks && !execution.rules().studio.senses.empty()
        && execution.rules().spotting.schedule != ScheduleSource::Recorded && result.count(ClaimStatus::Timing) > 0)
        complain("warning: senses check by their own interval, and not at the times that \"allChecks\" gives, so "
                 "claims may differ in timing; to have them agree, give each claim a \"slack\" of one interval");
    const ExitStatus status = result.hasDispute() ? ExitStatus::Finding : ExitStatus::Fine;
    if (options.json) {
        printJson(auditJson(result, execution.context()));
        return status;
    }
    say(result.summary());
    std::ranges::for_each(result.causeLines(), say);
    constexpr std::size_t kMostListed = 40;
    const std::vector<Remark> remarks = remarksOf(result);
    Rows rows;
    for (const auto& [finding, knockOns] : std::span(remarks).first(std::min(remarks.size(), kMostListed))) {
        rows.push_back({execution.match().clock().format(finding->tick),
            finding->claim ? std::string(nameOf(finding->status)) : "unclaimed",
            finding->summary + (knockOns > 0 ? fmt::format(" ({})", counted(knockOns, "knock-on error")) : "")});
    }
    if (!rows.empty())
        say();
    sayTable(rows);
    if (remarks.size() > kMostListed)
        say(fmt::format("… and {} more, which --json lists.", remarks.size() - kMostListed));
    return status;
}

} // namespace

Command auditCommand(CLI::App& parent)
{
    return recordingCommand(parent, "audit",
        "Set the claims of a recording, or a folder of them, against our results, and find the cause of any difference",
        runAudit)
        .first;
}

} // namespace sightline
