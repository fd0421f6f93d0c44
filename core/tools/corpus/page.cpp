#include "core/tools/corpus/page.h"

#include "core/foundation/output_file.h"
#include "core/tools/compare/measures.h"
#include "core/tools/corpus/charts.h"
#include "core/tools/corpus/report_paths.h"
#include "core/tools/corpus/tables.h"
#include "core/tools/evidence/markup.h"
#include "core/tools/evidence/media.h"

namespace sightline {
namespace {

std::string rowsHtml(const TableRows& rows)
{
    std::string html = "<div class=wide><table>";
    for (const auto& row : rows) {
        html += "<tr>";
        for (const std::string& cell : row)
            html += element(&row == &rows.front() ? "th" : "td", cell);
    }
    return rows.size() < 2 ? "" : html + "</table></div>";
}

std::string groupWords(const Json& row)
{
    return row["by"] == "all" ? "all"
                              : fmt::format("{} {}", row["by"].get<std::string>(), row["group"].get<std::string>());
}

std::string comparedMeasure(const MetricSheet& sheet, const std::vector<Json>& rows)
{
    double reach = 0;
    for (const Json& row : rows) {
        const Json& change = row["change"];
        for (const Json& value : change["interval"].is_null() ? change["mean"] : change["interval"])
            reach = std::max(reach, std::abs(value.get<double>()));
    }
    std::string table = "<div class=wide><table class=numbers><tr><th><th>A<th>B<th>change<th>";
    for (const Json& row : rows) {
        const auto meanOnly
            = [](const Json& side) { return estimateWords({{"mean", side["mean"]}, {"interval", nullptr}}); };
        table += (row["by"] == "all" ? "<tr class=total>" : "<tr>") + element("td", groupWords(row))
            + element("td", meanOnly(row["a"])) + element("td", meanOnly(row["b"]))
            + element("td", estimateWords(row["change"], true)) + "<td>" + changeChart(row["change"], reach);
    }
    return "<div class=chart>" + table + "</table></div>" + (sheet.yesOrNo ? "" : distributionChart(rows.front()))
        + "</div>";
}

std::string measureSections(const Json& report)
{
    const bool sweep = report.contains("key");
    std::string html;
    for (const Metric metric : allOf<Metric>()) {
        std::vector<Json> rows;
        std::ranges::copy_if(report["measures"], std::back_inserter(rows),
            [&](const Json& row) { return row["measure"] == nameOf(metric); });
        const MetricSheet& sheet = sheetOf(metric);
        if (!rows.empty())
            html += section(fmt::format("{} ({})", sheet.title, sheet.unit),
                "<p class=facts>" + markupText(sheet.meaning) + "</p>"
                    + (sweep ? sweepChart(rows.front(), report) : comparedMeasure(sheet, rows)));
    }
    return sweep ? "<div class=columns>" + html + "</div>" : html;
}

std::string largestDifferences(const Json& report)
{
    constexpr std::size_t kMostShown = 50;
    std::vector<Json> differences = report["differences"];
    std::ranges::stable_sort(differences, std::greater{}, [](const Json& one) { return one["seconds"].get<double>(); });
    differences.resize(std::min(differences.size(), kMostShown));
    std::string html
        = element("p", fmt::format("{} in all.", counted(report["differenceCount"], "difference"))) + "<ol>";
    for (const Json& difference : differences)
        html += "<li>"
            + markupText(fmt::format("{}, {}. {}.", difference["path"].get<std::string>(),
                difference["at"].get<std::string>(), difference["summary"].get<std::string>()))
            + "<br>" + element("code", difference["command"].get<std::string>());
    return html + "</ol>";
}

std::string studyPage(const Json& report, const std::string& clips)
{
    const bool sweep = report.contains("key");
    const std::string title = sweep ? "A sweep of " + report["key"].get<std::string>() : "Two rule sets compared";
    const std::string sides = sweep
        ? fmt::format("From {}.", report["a"].get<std::string>())
        : fmt::format("A is {}. B is {}.", report["a"].get<std::string>(), report["b"].get<std::string>());
    TableRows files{{"file", "status", ""}};
    for (const Json& file : report["files"]) {
        if (file["status"] != "done")
            files.push_back({file["path"], file["status"], file["message"]});
    }
    return pageOf(title,
        element("h1", title) + "<p id=verdict>" + markupText(fidelityWords(report)) + "</p>"
            + element("p", fmt::format("{} {} {}", sides, filesWords(report), report["limit"].get<std::string>()))
            + "<p class=facts>Figures are means. Brackets, whiskers and bands are 95 % intervals from resampling whole "
              "matches; "
              "they need five matches.</p>"
            + (sweep ? "" : section("Changed rules", rowsHtml(ruleRows(report)))) + measureSections(report)
            + (sweep ? "" : section("The largest differences", largestDifferences(report))) + clips
            + section("Files that are not simply done", rowsHtml(files)));
}

} // namespace

void checkStudyOutput(const Path& path, const Source& source)
{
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
