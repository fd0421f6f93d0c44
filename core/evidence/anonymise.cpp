#include "core/evidence/anonymise.h"

#include "core/audit/server_terms.h"
#include "core/replay/fields.h"

#include <nlohmann/json.hpp>

namespace sightline {
namespace {

void strip(auto& records)
{
    for (auto& record : records)
        record.extra = {};
}

/// A server's terms without whatever else it put among them.
JsonText termsOnly(const JsonText& terms)
{
    nlohmann::json kept;
    for (const auto& [name, value] : termsIn(terms))
        kept[name] = value;
    return {kept.empty() ? "" : kept.dump()};
}

} // namespace

void anonymiseTimedRecords(Match& match)
{
    for (Track& track : match.tracks)
        strip(track.samples);
    for (Claim& claim : match.claims)
        claim.terms = termsOnly(claim.terms);
    strip(match.happenings);
    strip(match.claims);
    match.poseExtras.clear();
}

void anonymise(Match& match)
{
    anonymiseTimedRecords(match);
    for (std::size_t index = 0; index < match.units.size(); ++index) {
        Unit& unit = match.units[index];
        unit.name = fmt::format("Player {}", index + 1);
        unit.weapon.extra = unit.dims.extra = {};
    }
    for (Expectation& expectation : match.expectations)
        expectation.note.clear();
    strip(match.units);
    strip(match.expectations);
    match.map.guides.clear();
    forEachList(match.map, [&](const char*, const char*, auto& list) { strip(list); });
    match.otherRecords.clear();
    match.warnings.clear();
    match.info.name = "Anonymised match";
    match.info.extra = match.endExtra = {};
}

Execution anonymised(const Execution& execution, const RunOptions& options)
{
    auto match = std::make_shared<Match>(execution.match());
    anonymise(*match);
    return Execution(Stage(match, execution.stage().rules, execution.stage().world), options);
}

} // namespace sightline
