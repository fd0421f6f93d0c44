#include "core/tools/corpus/page.h"

#include "core/foundation/output_file.h"
#include "core/tools/compare/heat_map.h"
#include "core/tools/compare/measures.h"
#include "core/tools/corpus/charts.h"
#include "core/tools/corpus/report_paths.h"
#include "core/tools/corpus/tables.h"
#include "core/tools/evidence/media.h"
#include "core/tools/figures/svg.h"
#include "core/tools/notes/note_file.h"
#include "core/tools/pages/markup.h"

namespace sightline {
namespace {

std::string groupWords(const Json& row)
{
    return row["by"] == "all" ? "all"
                              : fmt::format("{} {}", row["by"].get<std::string>(), row["group"].get<std::string>());
}

Json groupValues(const std::vector<Json>& rows)
{
    double reach = 0;
    for (const Json& row : rows) {
        const Json& change = row["change"];
        for (const Json& value : change["interval"].is_null() ? change["mean"] : change["interval"])
            reach = std::max(reach, std::abs(value.get<double>()));
    }
    const auto meanOnly
        = [](const Json& side) { return estimateWords({{"mean", side["mean"]}, {"interval", nullptr}}); };
    Json groups;
    for (const Json& row : rows)
        groups.push_back({{"total", row["by"] == "all"}, {"group", groupWords(row)}, {"a", meanOnly(row["a"])},
            {"b", meanOnly(row["b"])}, {"change", estimateWords(row["change"], true)},
            {"whisker", changeChart(row["change"], reach)}});
    return groups;
}

Json measureValues(const Json& report)
{
    const bool sweep = report.contains("key");
    Json measures = Json::array();
    for (const Metric metric : allOf<Metric>()) {
        std::vector<Json> rows;
        std::ranges::copy_if(report["measures"], std::back_inserter(rows),
            [&](const Json& row) { return row["measure"] == nameOf(metric); });
        if (rows.empty())
            continue;
        const MetricSheet& sheet = sheetOf(metric);
        const std::string chart = sweep ? sweepChart(rows.front(), report)
            : sheet.yesOrNo             ? ""
                                        : distributionChart(rows.front());
        measures.push_back({{"name", sheet.title}, {"unit", sheet.unit}, {"meaning", sheet.meaning},
            {"groups", sweep ? Json::array() : groupValues(rows)}, {"chart", chart}});
    }
    return measures;
}

Json comparisonValues(const Json& report)
{
    constexpr std::size_t kMostShown = 50;
    std::vector<Json> differences = report["differences"];
    std::ranges::stable_sort(differences, std::greater{}, [](const Json& one) { return one["seconds"].get<double>(); });
    differences.resize(std::min(differences.size(), kMostShown));
    Json heatMaps = Json::array();
    for (const Json& heat : report["heatMaps"])
        heatMaps.push_back({{"name", heatMapWords(heat)}, {"picture", svgOf(heatFigure(heatMapFrom(heat)))}});
    return {{"headline", report["headline"]}, {"heatMaps", heatMaps}, {"rules", tableValues(ruleRows(report))},
        {"edits", tableValues(editRows(report))}, {"warnings", warningLines(report)},
        {"differenceCount", counted(report["differenceCount"], "difference")}, {"differences", differences}};
}

std::string studyPage(const Json& report, const Json& clips)
{
    const bool sweep = report.contains("key");
    const std::string a = report["a"];
    const std::string sides
        = sweep ? fmt::format("From {}.", a) : fmt::format("A is {}. B is {}.", a, report["b"].get<std::string>());
    TableRows files{{"file", "status", ""}};
    for (const Json& file : report["files"]) {
        if (file["status"] != "done")
            files.push_back({file["path"], file["status"], file["message"]});
    }
    Json page{{"title",
                  sweep                         ? "A sweep of " + report["key"].get<std::string>()
                      : report["edits"].empty() ? "Two rule sets compared"
                                                : "An edit compared with the original"},
        {"sweep", sweep}, {"verdict", fidelityWords(report)},
        {"facts", fmt::format("{} {} {}", sides, filesWords(report), limitWords(report))},
        {"measures", measureValues(report)}, {"clips", clips}, {"files", tableValues(files)}};
    if (!sweep)
        page.update(comparisonValues(report));
    return pageOf("study", page);
}

} // namespace

void checkStudyOutput(const Path& path, const Source& source)
{
    if (lowerAscii(path.string()).ends_with(notesPathOf("").string()))
        refuse("{}: is the name of a recording's notes; choose another", path.string());
    const std::string extension = extensionOf(path);
    checkOutput(path, extension == ".csv" || extension == ".json" ? extension : ".html", source);
}

void saveStudy(const Json& report, const Study& study, const Path& path, const std::vector<Path>& clips)
{
    const std::string extension = extensionOf(path);
    if (extension == ".csv" || extension == ".json")
        return writeText(path, extension == ".csv" ? csvOf(report) : textOf(report, 2) + "\n");
    writeText(path,
        studyPage(study.privacy == Privacy::Named ? withoutFolders(report, study) : report,
            embeddedClips(clips, study.privacy)));
}

} // namespace sightline
