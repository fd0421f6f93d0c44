#include "core/tools/map_survey/survey_report.h"

#include "core/world/words/phrases.h"

namespace sightline {
namespace {

Json placeJson(const Vec3& place)
{
    return {place.x, place.y, std::round(place.z * 1000) / 1000};
}

std::string whereWords(const Json& place)
{
    return placeWords({place[0], place[1], 0});
}

Json balanceJson(const std::vector<SideBalance>& sides)
{
    // Under this, a shift of the grid by half a step could tip it.
    constexpr double kEven = 0.52;
    const auto all = static_cast<double>(sides[0].seesFirst + sides[1].seesFirst);
    const SideBalance& leader = sides[sides[1].seesFirst > sides[0].seesFirst ? 1 : 0];
    const double share = all > 0 ? static_cast<double>(leader.seesFirst) / all : 0.5;
    Json balance{
        {"favours", share < kEven ? Json() : Json(leader.start.name)}, {"share", share}, {"sides", Json::array()}};
    for (const SideBalance& side : sides)
        balance["sides"].push_back({{"start", side.start.name}, {"ground", side.ground}, {"seesFirst", side.seesFirst},
            {"bestPlaces", side.bestPlaces}});
    return balance;
}

std::string balanceWords(const Json& balance)
{
    if (balance["sides"][0]["seesFirst"] == 0 && balance["sides"][1]["seesFirst"] == 0)
        return "The sides cannot be weighed: of no two of their places does only one see the other.";
    const double percent = 100 * balance["share"].get<double>();
    if (balance["favours"].is_null())
        return fmt::format("The map favours neither side: where only one of two enemies sees, it is {:.0f} to {:.0f}.",
            percent, 100 - percent);
    return fmt::format("The map favours the side that starts at {}: where only one of two enemies sees, it is that "
                       "side's in {:.0f} % of cases.",
        balance["favours"].get<std::string>(), percent);
}

std::string changeWords(const Json& difference, const Json& place)
{
    const Json& change = difference["change"];
    const std::string cause
        = difference["causes"].empty() ? "the changes together" : difference["causes"][0]["change"].get<std::string>();
    const auto moves = [&](const char* field, const char* verb) {
        const double area = change[field];
        return fmt::format("Under B, {} {} {} {}{}, {} {}.", whereWords(place), verb, areaWords(std::abs(area)),
            area > 0 ? "more" : "less", std::string_view(field) == "seesFirst" ? " first" : "",
            difference["causes"].size() > 1 ? "most of all through" : "through", cause);
    };
    if (change["seesFirst"] != 0)
        return moves("seesFirst", "sees");
    if (change["seenFrom"] != 0)
        return moves("seenFrom", "is seen from");
    return change["sees"] != 0 ? moves("sees", "sees") : "B changes none of the areas.";
}

} // namespace

Json settingJson(const Duel& duel, const Places& places)
{
    const Unit& unit = duel.unit();
    const auto areaOf = [&](Floor::Kind kind) {
        return static_cast<double>(std::ranges::count(places.floors, kind, &Floor::kind)) * places.area();
    };
    return {{"headline", ""}, {"rules", duel.context().rules->name},
        {"unit",
            {{"name", unit.name}, {"class", nameOf(unit.unitClass)}, {"viewRange", orNull(unit.viewRange)},
                {"camo", orNull(unit.camo)}, {"assumed", unit.assumed}}},
        {"step", places.squares.side}, {"ground", areaOf(Floor::Kind::Open)},
        {"unknownGround", areaOf(Floor::Kind::Unknown)}};
}

Json toJson(const Areas& areas)
{
    return {{"sees", areas.sees}, {"seenFrom", areas.seenFrom}, {"seesFirst", areas.seesFirst},
        {"seenFirst", areas.seenFirst}, {"unknown", areas.unknown}};
}

Json toJson(const std::vector<Debt>& debts)
{
    Json list = Json::array();
    for (const auto& [object, area] : debts)
        list.push_back({{"id", object}, {"area", area}});
    return list;
}

Json toJson(const PlaceRanking& ranking, const Places& places)
{
    Json json{{"unreachable", ranking.unreachable},
        {"balance", ranking.sides.size() == 2 ? balanceJson(ranking.sides) : Json()}, {"leaders", ranking.leaders},
        {"positions", Json::array()}};
    for (const RankedPlace& place : ranking.places) {
        Json& position = json["positions"].emplace_back(Json{{"pos", placeJson(places.at(place.square))}});
        position.update(toJson(place.areas));
        if (place.side)
            position["side"] = ranking.sides[*place.side].start.name;
        if (place.debts)
            position["owes"] = toJson(*place.debts);
    }
    return json;
}

Json differenceJson(const Outlook& a, const Outlook& b, const std::vector<SurveyCauses::Cause>& causes)
{
    Json json{{"change", toJson(b.areas - a.areas)}, {"because", Json::array()}, {"causes", Json::array()}};
    for (const SurveyCauses::Cause& cause : causes) {
        json["because"].push_back(cause.key);
        json["causes"].emplace_back(Json{{"key", cause.key}, {"change", cause.words}}).update(toJson(cause.change));
    }
    return json;
}

void addFootprints(Json& report, const Footprints& footprints, const Places& places)
{
    Json players{{"matches", footprints.matches}, {"leftOut", Json::array()}, {"places", Json::array()}};
    for (const auto& [file, why] : footprints.leftOut)
        players["leftOut"].push_back({{"path", file.string()}, {"message", why}});
    const auto figuresOf = [](const Footprints::Square& prints) {
        return Json{
            {"stoodSeconds", static_cast<double>(prints.milliseconds) / 1000}, {"firstSpots", prints.firstSpots}};
    };
    for (const auto& [square, prints] : footprints.squares)
        players["places"].emplace_back(Json{{"pos", placeJson(places.at(square))}}).update(figuresOf(prints));
    report["players"] = std::move(players);
    if (!report.contains("positions"))
        return;
    for (Json& position : report["positions"]) {
        const auto prints = footprints.squares.find(places.squares.at({position["pos"][0], position["pos"][1], 0}));
        position.update(figuresOf(prints == footprints.squares.end() ? Footprints::Square{} : prints->second));
    }
}

std::string owesWords(const Json& owes)
{
    std::vector<std::string> words;
    for (const Json& debt : owes)
        words.push_back(fmt::format("{} ({})", debt["id"].get<std::string>(), areaWords(debt["area"])));
    return listed(words);
}

std::string settingWords(const Json& report)
{
    const Json& unit = report["unit"];
    const auto note
        = [&](const char* figure) { return std::ranges::count(unit["assumed"], Json(figure)) > 0 ? " (assumed)" : ""; };
    return fmt::format(
        "{} with a view range of {}{} and {} camouflage{}, against its equal every {:g} m, under the {} rules.",
        unit["name"].get<std::string>(), metres(unit["viewRange"]), note("viewRange"), fractionText(unit["camo"]),
        note("camo"), report["step"].get<double>(), report["rules"].get<std::string>());
}

std::string surveyHeadline(const Json& report)
{
    const auto debt = [](const Json& place) {
        return place["owes"].empty() ? "" : ", and owes most to " + place["owes"][0]["id"].get<std::string>();
    };
    if (report.contains("change"))
        return changeWords(report, report["pos"]);
    if (report.contains("pos"))
        return fmt::format("{} at {}, the unit sees {} and is seen from {}. It sees {} first{}.{}",
            report["posture"] == "still"        ? "Still"
                : report["posture"] == "moving" ? "Moving"
                                                : "Just after firing",
            whereWords(report["pos"]), areaWords(report["sees"]), areaWords(report["seenFrom"]),
            areaWords(report["seesFirst"]), debt(report),
            report["unknown"] == 0 ? "" : fmt::format(" For {} the answer is unknown.", areaWords(report["unknown"])));
    std::string words;
    if (report.contains("differences")) {
        words = report["differences"].empty() ? "Under B, every place sees as much first as under A."
                                              : changeWords(report["differences"][0], report["differences"][0]["pos"]);
    } else {
        const Json& best = report["positions"][0];
        words = best["seesFirst"] == 0 ? "No place sees any ground first."
                                       : fmt::format("The best place is {}. It sees {} first{}.",
                                             whereWords(best["pos"]), areaWords(best["seesFirst"]), debt(best));
    }
    if (!report["balance"].is_null())
        words += " "
            + (report.contains("b")
                    ? "A: " + balanceWords(report["balance"]) + " B: " + balanceWords(report["b"]["balance"])
                    : balanceWords(report["balance"]));
    return words;
}

} // namespace sightline
