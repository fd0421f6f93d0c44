#include "core/tools/audit/audit.h"
#include "app/cli/command.h"
#include "app/options/output.h"
#include "core/tools/audit/folder_audit.h"
#include "core/tools/corpus/runner.h"

namespace sightline {
namespace {

Json findingJson(const Finding& finding, const MatchContext& context)
{
    const Match& match = *context.match;
    Json json = finding.claim
        ? toJson(match.claims[*finding.claim], context)
        : Json{{"t", match.clock().seconds(finding.tick)}, {"target", idOf(finding.target, match)},
              {"team", context.teamName(finding.team)}, {"spotted", finding.spotted}};
    json.update({{"status", nameOf(finding.status)}, {"summary", finding.summary}});
    if (!finding.missing.empty())
        json["missing"] = finding.missing;
    if (finding.followsFrom)
        json["followsFrom"] = match.clock().seconds(*finding.followsFrom);
    return json;
}

Json rankingJson(const Ranking& ranking)
{
    Json json{
        {"conclusion", nameOf(ranking.conclusion)}, {"causes", ranking.causeLines()}, {"diagnoses", Json::array()}};
    const auto unlessEmpty = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
    for (const Diagnosis& one : ranking.diagnoses) {
        json["diagnoses"].push_back({{"kind", nameOf(one.kind)},
            {"value", std::visit([](const auto& value) { return Json(value); }, one.value)},
            {"key", unlessEmpty(one.key)}, {"unit", unlessEmpty(one.unit)},
            {"pos", one.obstacle ? toJson(one.obstacle->at({0, 0, 1})) : Json()}, {"fixes", one.fixes},
            {"breaks", one.breaks}, {"changes", std::round(one.changes)}, {"summary", one.summary}});
    }
    return json;
}

Json auditJson(const Audit& result, const MatchContext& context)
{
    Json json{{"summary", result.summary()}, {"agreement", orNull(result.agreement())}, {"counts", Json::object()},
        {"doubts", toJson(context.doubts().all(), *context.match)}};
    json.update(rankingJson(result));
    for (const ClaimStatus status : allOf<ClaimStatus>())
        json["counts"][std::string(nameOf(status))] = result.count(status);
    for (const auto& [name, findings] :
        {std::pair("unclaimed", &result.unclaimed), std::pair("claims", &result.claims)}) {
        Json& list = json[name] = Json::array();
        for (const Finding& finding : *findings)
            list.push_back(findingJson(finding, context));
    }
    return json;
}

ExitStatus auditFolder(const CommonOptions& options)
{
    const FolderAudit result
        = auditFiles(matchesAmong({options.source.file}), options.source, {options.threads, progressAloud()});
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
    const Audit result = audit(execution, {options.threads, progressAloud()});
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
