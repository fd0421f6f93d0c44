#include "core/tools/explain/counterparts.h"

#include "core/data/match/variables.h"
#include "core/foundation/json.h"
#include "core/systems/pairing.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

void collectNumbers(const Json& json, std::vector<std::pair<std::string, double>>& numbers)
{
    for (const auto& entry : json.items()) {
        if (entry.value().is_object())
            collectNumbers(entry.value(), numbers);
        else if (entry.value().is_number())
            numbers.emplace_back(entry.key(), entry.value().get<double>());
    }
}

/// Our own ray between the same points or, where we cast none there, theirs through our map.
Counterpart counterpartOfRay(const ClaimedRay& theirs, std::size_t index, const Pairing& pair, const RayTable& rays)
{
    constexpr double kSamePoint = 0.02;
    const auto apart = [&](const ExplainedRay& ray) {
        return std::max(distance(ray.line.ray.from, theirs.from), distance(ray.line.ray.to, theirs.to));
    };
    const auto nearest = std::ranges::min_element(rays.list, {}, apart);
    SightLine line;
    std::string remark;
    if (nearest != rays.list.end() && apart(*nearest) <= kSamePoint) {
        line = nearest->line;
        remark = fmt::format(" ({})", rays.wordsFor(*nearest));
    } else {
        castSightLine({theirs.from, theirs.to}, {pair.observer.position(), pair.target.position()}, pair.surroundings,
            Detail::Full, line);
        if (nearest != rays.list.end())
            remark = fmt::format(" (our nearest is {} off)", metres(apart(*nearest)));
    }
    const bool open = line.clearance() == Clearance::Open;
    const bool known = line.clearance() != Clearance::Uncertain;
    return {fmt::format("ray {}", index + 1), theirs, known ? std::optional<double>(open ? 1 : 0) : std::nullopt,
        clearanceWords(line, pair.surroundings.map) + remark, known && open != theirs.open};
}

} // namespace

std::vector<std::pair<std::string, double>> numbersIn(const JsonText& terms)
{
    std::vector<std::pair<std::string, double>> numbers;
    if (terms.text.starts_with('{'))
        collectNumbers(Json::parse(terms.text), numbers);
    return numbers;
}

bool isSameTerm(std::string_view one, std::string_view other)
{
    const auto bare = [](std::string_view name) {
        std::string letters = lowerAscii(name);
        std::erase(letters, '_');
        return letters;
    };
    return bare(one) == bare(other);
}

std::vector<Counterpart> counterpartsOfTerms(const Claim& claim, const Examination& examination)
{
    std::vector<std::pair<std::string, double>> numbers = numbersIn(claim.terms);
    std::vector<Counterpart> counterparts;
    for (const Figure& figure : examination.figures) {
        const auto theirs
            = std::ranges::find_if(numbers, [&](const auto& number) { return isSameTerm(number.first, figure.name); });
        if (theirs == numbers.end() || !figure.value)
            continue;
        counterparts.push_back({std::string(figure.name), theirs->second, figure.value, valueWords(*figure.value),
            std::abs(theirs->second - *figure.value) > figure.tolerance});
        numbers.erase(theirs);
    }
    for (const auto& [name, value] : numbers)
        counterparts.push_back({name, value, {}, "no such term"});
    return counterparts;
}

void addCounterparts(const Claim& claim, const Pairing& pair, Explanation& explanation)
{
    std::vector<Counterpart>& all = explanation.counterparts;
    for (const ClaimedRay& ray : claim.rays) {
        const Counterpart& added = all.emplace_back(counterpartOfRay(ray, all.size(), pair, explanation.rays));
        explanation.markers.lines.push_back(
            {{ray.from, ray.to}, {Tone::Claim, 0.9, Dash::DashDot, added.differs ? 2.4 : 1}});
    }
    std::ranges::copy(counterpartsOfTerms(claim, *explanation.examination), std::back_inserter(all));
    if (all.empty())
        return;

    const auto first = std::ranges::find(all, true, &Counterpart::differs);
    Section section{"The game's own working", {}, {}, {{"", "the game", "Sightline", ""}}};
    for (auto row = all.begin(); row != all.end(); ++row) {
        const auto* ray = std::get_if<ClaimedRay>(&row->theirs);
        section.table.push_back(
            {row->name, ray != nullptr ? (ray->open ? "open" : "blocked") : valueWords(std::get<double>(row->theirs)),
                row->oursWords,
                row == first       ? "← first to differ"
                    : row->differs ? "differs"
                                   : ""});
        if (row == first && ray != nullptr)
            explanation.markers.points.push_back(
                {mix(ray->from, ray->to, 0.75), Glyph::Diamond, {Tone::Claim, 1, Dash::Solid, 4},
                    fmt::format("the game's {}: {}", row->name, section.table.back()[1])});
    }
    explanation.sections.insert(
        first != all.end() ? explanation.sections.begin() : explanation.sections.end(), section);
}

} // namespace sightline
