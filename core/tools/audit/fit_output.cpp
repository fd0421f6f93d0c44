#include "core/data/rules/diff.h"
#include "core/foundation/csv.h"
#include "core/foundation/output_file.h"
#include "core/tools/audit/fit.h"

namespace sightline {
namespace {

std::string figuresTable(const std::vector<FittedValue>& values)
{
    std::map<std::pair<bool, std::string>, std::vector<std::string>> rows;
    for (const FittedValue& value : values) {
        if (!value.isBounded())
            continue;
        std::vector<std::string>& row = rows[{value.isOfAType, value.unit}];
        row.resize(6);
        row[value.isOfAType ? 1 : 0] = value.unit;
        row[value.key == "camo" ? 3 : 2] = fmt::to_string(value.value);
        row[4] = "fitted";
        row[5] += fmt::format("{}{}: {}", row[5].empty() ? "" : " / ", value.key, value.rangeWords());
    }
    std::string text = csvLine({"id", "vehicleType", "viewRange", "camo", "source", "the claims allow"});
    for (const auto& entry : rows)
        text += csvLine(entry.second);
    return text;
}

} // namespace

std::vector<std::string> Fitting::lines() const
{
    std::vector<std::string> result;
    std::vector<std::string> unbounded;
    for (const FittedValue& value : values) {
        if (value.isBounded())
            result.push_back(
                fmt::format("{} = {}; the claims allow {}.", value.label(), value.value, value.rangeWords()));
        else
            unbounded.push_back(value.label());
    }
    if (!unbounded.empty())
        result.push_back(fmt::format("The claims do not bound {}.", listed(unbounded, "or")));
    result.push_back(fmt::format("Agreement was {}, and is {} with these values.", before.words(), after.words()));
    result.push_back(heldOutAfter.judged == 0
            ? "There are too few claims to hold any out, so the fit is untested."
            : fmt::format("On {} held out of a first fit, it was {}, and became {}.",
                  counted(heldOutAfter.judged, "transition"), heldOutBefore.words(), heldOutAfter.words()));
    return result;
}

void saveFitting(const Fitting& fitting, const Path& path)
{
    if (!fitting.values.front().unit.empty())
        return writeText(path, figuresTable(fitting.values));
    Rules rules = fitting.rules;
    if (rules.standing.at("spotting.schedule") != Standing::Custom)
        rules.spotting.schedule = ScheduleSource::Rules; // The server's times belong to the recordings.
    std::map<std::string, std::string> remarks;
    for (const FittedValue& value : fitting.values) {
        if (value.isBounded())
            remarks[value.key] = fmt::format("fitted; the claims allow {}", value.rangeWords());
    }
    writeText(path, overlayText(rules, path, remarks));
}

} // namespace sightline
