#include "core/tools/audit/audit_json.h"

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

} // namespace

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

} // namespace sightline
