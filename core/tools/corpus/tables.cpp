#include "core/tools/corpus/tables.h"

#include "core/foundation/csv.h"
#include "core/tools/compare/measures.h"

namespace sightline {

std::string omissionWords(const Json& report)
{
    const std::size_t failed = report["counts"]["failed"];
    const std::size_t given = report["files"].size();
    return failed == 0
        ? ""
        : fmt::format("Only {} of {} files could be used, and no figure here covers the rest. ", given - failed, given);
}

std::string fidelityWords(const Json& report)
{
    const Json& audit = report["audit"];
    if (audit["agreement"].is_null() && audit["matches"] > 0)
        return omissionWords(report)
            + "None of the servers' claims can be judged, so nothing shows that these rules are the game's.";
    if (audit["agreement"].is_null())
        return omissionWords(report)
            + "No match holds a server's claims, so nothing shows that these rules are the game's.";
    const Json& counts = audit["counts"];
    return omissionWords(report)
        + fmt::format(
            "Under their own rules we reproduce {:.4g} % of {} in {}; {} disputed, and {} more cannot be judged.",
            std::floor(audit["agreement"].get<double>() * 1000) / 10,
            counted(audit["transitions"], "server transition"), counted(audit["matches"], "match", "matches"),
            counted(counts["disagrees"].get<std::size_t>() + counts["unclaimed"].get<std::size_t>(), "is", "are"),
            counts["unknown"].get<std::size_t>());
}

std::string limitWords(const Json& report)
{
    std::vector<std::string> titles;
    for (const Json& row : report["leftOut"])
        titles.push_back(lowerAscii(sheetOf(parseName<Metric>(row["measure"].get<std::string>(), "a measure")).title));
    return report["limit"].get<std::string>()
        + (titles.empty()
                ? ""
                : fmt::format(" Left out are {}: {}.", listed(titles), report["leftOut"][0]["why"].get<std::string>()));
}

std::string heatMapWords(const Json& heatMap)
{
    const std::string name = heatMap["map"];
    return fmt::format("{}, {}", name.empty() ? "The map" : name, counted(heatMap["matches"], "match", "matches"));
}

std::string filesWords(const Json& report)
{
    std::vector<std::string> parts;
    for (const auto& [status, count] : report["counts"].items()) {
        if (count > 0)
            parts.push_back(fmt::format("{} {}", count.get<std::size_t>(), status));
    }
    return fmt::format("{}: {}.{}", counted(report["files"].size(), "file"), listed(parts),
        report["assumed"] ? " Typical figures stand in for missing ones, so results are assumed." : "");
}

std::string estimateWords(const Json& figures, bool withSign)
{
    const auto spell = [&](double value) {
        const std::string digits = fmt::format("{:.{}f}", std::abs(value), std::abs(value) < 1 && value != 0 ? 2 : 1);
        return (value < 0 ? "−" : withSign && value > 0 ? "+" : "") + digits;
    };
    if (figures["mean"].is_null())
        return "–";
    const Json& interval = figures["interval"];
    return spell(figures["mean"])
        + (interval.is_null() ? "" : fmt::format(" ({} to {})", spell(interval[0]), spell(interval[1])));
}

TableRows measureRows(const Json& report)
{
    TableRows rows{{"", "A", "B", "change"}};
    for (const Json& row : report["measures"]) {
        const MetricSheet& sheet = sheetOf(parseName<Metric>(row["measure"].get<std::string>(), "a measure"));
        if (row["by"] == "all")
            rows.push_back({fmt::format("{} ({})", sheet.title, sheet.unit), estimateWords(row["a"]),
                estimateWords(row["b"]), estimateWords(row["change"], true)});
    }
    return rows;
}

TableRows ruleRows(const Json& report)
{
    TableRows rows{{"rule", "A", "B", "ran", "checks decided", "differences"}};
    for (const Json& rule : report["rules"])
        rows.push_back({rule["key"], rule["a"], rule["b"],
            rule["ran"] == 0 && omissionWords(report).empty() ? "never, so it cannot matter" : rule["ran"].dump(),
            rule["decided"].dump(), rule["differences"].dump()});
    return rows;
}

TableRows editRows(const Json& report)
{
    constexpr std::size_t kMostListed = 20;
    TableRows rows{{"edit", "differences", "effect"}};
    for (const Json& edit : report["edits"]) {
        if (rows.size() <= kMostListed)
            rows.push_back({edit["change"], edit["differences"].dump(), edit["summary"]});
    }
    if (report["edits"].size() > kMostListed)
        rows.push_back({fmt::format("and {} more", report["edits"].size() - kMostListed), "", ""});
    return rows;
}

std::vector<std::string> warningLines(const Json& report)
{
    constexpr std::size_t kMostListed = 5;
    std::vector<std::string> lines;
    for (const Json& warning : report["warnings"]) {
        if (lines.size() < kMostListed)
            lines.push_back((report["files"].size() > 1 ? warning["path"].get<std::string>() + ": " : "")
                + warning["message"].get<std::string>());
    }
    if (const std::size_t all = report["warningCount"]; all > lines.size())
        lines.push_back(fmt::format("There are {} more of these.", all - lines.size()));
    return lines;
}

std::string csvOf(const Json& report)
{
    const bool sweep = report.contains("key");
    std::string text = csvLine({"measure", "unit", "by", "group", sweep ? report["key"].get<std::string>() : "side",
        "count", "mean", "low", "high"});
    for (const Json& row : report["measures"]) {
        const auto add = [&](const std::string& side, const Json& figures) {
            const auto cell = [](const Json& value) { return value.is_null() ? "" : value.dump(); };
            const Json& interval = figures["interval"];
            text += csvLine({row["measure"], row["unit"], row["by"], row["group"], side,
                cell(figures.value("count", Json())), cell(figures["mean"]),
                interval.is_null() ? "" : cell(interval[0]), interval.is_null() ? "" : cell(interval[1])});
        };
        for (std::size_t point = 0; sweep && point < row["points"].size(); ++point)
            add(report["values"][point], row["points"][point]);
        for (const char* side : {"a", "b", "change"}) {
            if (!sweep)
                add(side, row[side]);
        }
    }
    return text;
}

} // namespace sightline
