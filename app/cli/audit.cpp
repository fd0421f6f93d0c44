#include "core/tools/audit/audit.h"
#include "app/cli/command.h"
#include "app/options/output.h"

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

Json auditJson(const Audit& result, const MatchContext& context)
{
    Json json{{"summary", result.summary()}, {"agreement", orNull(result.agreement())}, {"counts", Json::object()},
        {"doubts", toJson(context.doubts().all(), *context.match)}, {"diagnoses", Json::array()}};
    for (const ClaimStatus status : allOf<ClaimStatus>())
        json["counts"][std::string(nameOf(status))] = result.count(status);
    for (const Diagnosis& diagnosis : result.diagnoses) {
        json["diagnoses"].push_back({{"kind", nameOf(diagnosis.kind)},
            {"value", std::visit([](const auto& value) { return Json(value); }, diagnosis.value)},
            {"unit", idOf(diagnosis.unit, *context.match)}, {"fixes", diagnosis.fixes}, {"breaks", diagnosis.breaks},
            {"summary", diagnosis.summary}});
    }
    for (const auto& [name, findings] :
        {std::pair("unclaimed", &result.unclaimed), std::pair("claims", &result.claims)}) {
        Json& list = json[name] = Json::array();
        for (const Finding& finding : *findings)
            list.push_back(findingJson(finding, context));
    }
    return json;
}

ExitStatus runAudit(const CommonOptions& options)
{
    const Execution execution = execute(options);
    const Audit result = audit(execution, {options.threads});
    const ExitStatus status = result.hasDispute() ? ExitStatus::Finding : ExitStatus::Fine;
    if (options.json) {
        printJson(auditJson(result, execution.context()));
        return status;
    }
    say(result.summary());
    for (const Diagnosis& diagnosis : result.diagnoses)
        say((&diagnosis == &result.diagnoses.front() ? "Likeliest cause: " : "Or: ") + diagnosisWords(diagnosis));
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
    return recordingCommand(
        parent, "audit", "Set the server's claims against our results, and diagnose any difference", runAudit)
        .first;
}

} // namespace sightline
