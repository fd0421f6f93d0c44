#include "app/options/survey_command.h"

#include "app/options/output.h"
#include "core/data/import/map_flags.h"
#include "core/foundation/inputs.h"
#include "core/tools/corpus/runner.h"
#include "core/tools/map_survey/survey_report.h"

#include <CLI/CLI.hpp>

namespace sightline {
namespace {

std::string placeCell(const Json& place)
{
    return placeWords({place["pos"][0], place["pos"][1], 0});
}

void addAreaCells(std::vector<std::string>& row, const Json& areas, bool withSign = false)
{
    for (const char* field : {"sees", "seenFrom", "seesFirst", "seenFirst", "unknown"})
        row.push_back((withSign && areas[field] > 0 ? "+" : "") + areaWords(areas[field]));
}

void sayOnePlace(const Json& report)
{
    Rows rows{{"", "sees", "is seen from", "sees first", "is seen first", "unknown"}};
    for (const Posture posture : allOf<Posture>()) {
        const std::string name(nameOf(posture));
        addAreaCells(rows.emplace_back(1, std::string(postureWords(posture))), report["postures"][name]);
        if (report.contains("b"))
            addAreaCells(rows.emplace_back(1, "  under B"), report["b"]["postures"][name]);
    }
    for (const Json& cause : report.value("causes", Json::array()))
        addAreaCells(rows.emplace_back(1, cause["change"].get<std::string>() + ", alone"), cause, true);
    sayTable(rows);
    if (!report["owes"].empty())
        sayTable({{""}, {"What it sees first, it owes to " + owesWords(report["owes"]) + "."}});
}

void sayRanking(const Json& report)
{
    const bool played = report.contains("players");
    Rows rows{{"", "place", "sees first", "sees", "is seen from", played ? "stood" : "", "owes it to"}};
    for (const Json& leader : report["leaders"]) {
        const Json& place = report["positions"][leader.get<std::size_t>()];
        rows.push_back({std::to_string(rows.size()), placeCell(place), areaWords(place["seesFirst"]),
            areaWords(place["sees"]), areaWords(place["seenFrom"]),
            played ? fmt::format("{:.0f} s", place["stoodSeconds"].get<double>()) : "",
            place["owes"].empty() ? "no one object" : owesWords(place["owes"])});
    }
    if (rows.size() > 1)
        sayTable(rows);
    say(fmt::format("{} can be reached{}{}.", counted(report["positions"].size(), "place"),
        report["unreachable"] == 0 ? "" : fmt::format("; {} cannot", areaWords(report["unreachable"])),
        report["unknownGround"] == 0 ? ""
                                     : fmt::format("; {} of ground is unknown", areaWords(report["unknownGround"]))));
    if (!report["balance"].is_null()) {
        rows = {{""}, {"start", "reaches first", "pairs in which it alone sees", "of the best tenth of places"}};
        for (const Json& side : report["balance"]["sides"])
            rows.push_back(
                {side["start"], areaWords(side["ground"]), side["seesFirst"].dump(), side["bestPlaces"].dump()});
        sayTable(rows);
    }
    rows = {{""}, {"changes most", "sees first under A", "under B", "because"}};
    for (const Json& difference : report.value("differences", Json::array()))
        rows.push_back({placeCell(difference), areaWords(difference["a"]["seesFirst"]),
            areaWords(difference["b"]["seesFirst"]), listed(difference["because"].get<std::vector<std::string>>())});
    if (rows.size() > 2)
        sayTable(rows);
}

void saySurvey(const Json& report)
{
    say(report["headline"].get<std::string>());
    say(settingWords(report));
    if (report.contains("b"))
        say(fmt::format("B differs from A by {}.", report["b"]["changes"].get<std::string>()));
    say();
    report.contains("pos") ? sayOnePlace(report) : sayRanking(report);
    if (report.contains("players"))
        say(fmt::format("Players' places are from {}.", counted(report["players"]["matches"], "match", "matches")));
}

} // namespace

void addSurveyOptions(CLI::App& app, SurveyOptions& options)
{
    SurveyQuestion& question = options.question;
    const auto add = [&](const char* flag, const char* value, const char* help,
                         const std::function<void(const std::string&)>& take) {
        return app.add_option_function<std::string>(flag, take, help)->type_name(value);
    };
    const auto addNumber = [&](const char* flag, const char* value, const char* help, std::optional<double>& number) {
        return add(flag, value, help, [flag, &number](const std::string& text) {
            if (number = parseDecimal(text); !number)
                refuse("{} is \"{}\" but must be a number", flag, text);
        });
    };
    app.add_option("FILE", options.inputs, "Matches, or folders of them, whose players are laid over it")
        ->type_name("");
    auto* from = add(
        "--from", "X,Y", "Survey this place alone, in the map's own coordinates", [&question](const std::string& text) {
            const std::vector<double> place = numbersIn("--from", text, 2, "500,499");
            question.from = {place[0], place[1], 0};
        });
    add("--class", "CLASS", "Of the unit and of its enemy (mbt)",
        [&question](const std::string& text) { question.unitClass = parseName<UnitClass>(text, "--class"); });
    app.add_option("--vehicle", question.vehicle, "Take their figures from this row of --stats")->type_name("NAME");
    addNumber("--view-range", "METRES", "Their view range (typical of the class)", question.viewRange);
    addNumber("--camo", "FRACTION", "Their camouflage (typical of the class)", question.camo);
    app.add_option("--mind", question.mind, "With guard, they see whatever would fill a guard's meter")
        ->type_name("NAME");
    add("--posture", "NAME", "Which the picture shows: still, moving or fired (still)",
        [&question](const std::string& text) { question.posture = parseName<Posture>(text, "--posture"); })
        ->needs(from);
    addNumber("--facing", "DEGREES", "Its bearing (toward each enemy)", question.facing)->needs(from);
    addNumber("--step", "METRES", "Between places (on 1 km: 4 from one place, 16 for all)", question.step);
    app.add_option("--start", question.starts, "Where a team begins; give two to weigh the teams")
        ->type_name("X,Y|ZONE")
        ->allow_extra_args(false)
        ->excludes(from);
    app.add_option("-o,--output", options.output, "The picture to write")->type_name("X.png");
    app.add_option("--stats", question.source.stats, "Figures by vehicle type; repeatable")
        ->type_name("CSV")
        ->allow_extra_args(false);
    addRuleOptions(app, question.source);
    addAgainstOptions(app, question.against);
    addThreadsOption(app, options.threads);
    addJsonFlag(app, options.json);
    addMapOptions(app, question.source);
}

SurveyOptions parseSurveyOptions(int count, const char* const* arguments)
{
    SurveyOptions options;
    CLI::App app;
    addSurveyOptions(app, options);
    parseFor("survey", app, count, arguments);
    return options;
}

void runSurvey(const SurveyOptions& options, const std::function<void(const MapSurvey&)>& draw)
{
    SurveyQuestion question = options.question;
    if (question.step && !(*question.step > 0))
        refuse("--step is {} but must be more than 0", *question.step);
    if (question.starts.size() > 2)
        refuse("--start is given {} times, and a map is weighed between two teams", question.starts.size());
    if (!options.output.empty()) {
        std::ranges::for_each(question.against.maps, noteInput);
        checkOutput(options.output, ".png", question.source);
    }
    if (!options.inputs.empty())
        question.matches = matchesAmong(options.inputs);
    MapSurvey survey = surveyMap(question, {options.threads, progressAloud("Surveying")});
    Json& report = survey.report;
    for (const Json& warning : report["warnings"])
        complain("warning: " + warning.get<std::string>());
    for (const Json& file : report.contains("players") ? report["players"]["leftOut"] : Json::array())
        complain(fmt::format(
            "warning: {} is left out: {}", file["path"].get<std::string>(), file["message"].get<std::string>()));
    if (!options.output.empty()) {
        draw(survey);
        report["output"] = options.output.string();
    }
    if (options.json)
        return printJson(report);
    saySurvey(report);
    if (!options.output.empty())
        say(fmt::format("Wrote {}.", options.output.string()));
}

} // namespace sightline
