#include "core/tools/map_survey/outlook.h"

#include <tbb/parallel_for.h>

namespace sightline {

Outlook outlookOf(const Duel& duel, const Places& places, const Stand& stand, const Progress& progress)
{
    constexpr std::size_t kSquaresAReport = 32'768;
    Outlook outlook{stand, std::vector<Duel::Result>(places.floors.size()), {}};
    const double reach = duel.reach() + 1;
    for (std::size_t first = 0; first < places.floors.size(); first += kSquaresAReport) {
        report(progress, static_cast<double>(first) / static_cast<double>(places.floors.size()));
        const tbb::blocked_range all(first, std::min(places.floors.size(), first + kSquaresAReport), 256);
        tbb::parallel_for(all, [&](const tbb::blocked_range<std::size_t>& some) {
            Duel::Trial trial(duel, stand.posture, stand.facing);
            for (std::size_t square = some.begin(); square < some.end(); ++square) {
                const Vec3 place = places.at(square);
                const double apart = groundDistance(place, stand.place);
                if (places.floors[square].kind == Floor::Kind::Unknown)
                    outlook.results[square] = {Outcome::Unknown, Outcome::Unknown};
                if (!places.floors[square].isOpen() || apart > reach || apart < kTolerance)
                    continue;
                trial.place(stand.place, place);
                outlook.results[square] = trial.judge();
            }
        });
    }
    for (const Duel::Result& result : outlook.results)
        outlook.areas.add(result, places.area());
    return outlook;
}

std::vector<std::string> objectsBearingOn(
    const Duel& duel, const Places& places, const Stand& stand, std::span<const std::size_t> squares)
{
    constexpr std::size_t kMostAsked = 150;
    std::map<std::string, int> counts;
    Duel::Trial trial(duel, stand.posture, stand.facing);
    for (std::size_t index = 0; index < squares.size(); index += squares.size() / kMostAsked + 1) {
        if (!places.floors[squares[index]].isOpen())
            continue;
        trial.place(stand.place, places.at(squares[index]));
        for (const std::string& id : trial.objects())
            ++counts[id];
    }
    std::vector<std::string> ids;
    std::ranges::transform(counts, std::back_inserter(ids), [](const auto& entry) { return entry.first; });
    std::ranges::stable_sort(ids, std::greater{}, [&](const std::string& id) { return counts[id]; });
    return ids;
}

std::vector<Debt> debtsOf(const Duel& duel, const Places& places, const Outlook& outlook)
{
    constexpr std::size_t kMostTried = 6;
    constexpr std::size_t kMostNamed = 3;
    std::vector<std::size_t> won;
    for (std::size_t square = 0; square < outlook.results.size(); ++square) {
        if (outlook.results[square].seesFirst())
            won.push_back(square);
    }
    std::vector<Debt> debts;
    for (const std::string& id : objectsBearingOn(duel, places, outlook.stand, won)) {
        if (debts.size() < kMostTried)
            debts.push_back({id});
    }
    tbb::parallel_for(std::size_t{0}, debts.size(), [&](std::size_t index) {
        Duel::Trial trial(duel, outlook.stand.posture, outlook.stand.facing);
        for (const std::size_t square : won) {
            trial.place(outlook.stand.place, places.at(square));
            const Duel::Result result = trial.judge(debts[index].object);
            debts[index].area += result.isKnown() && !result.seesFirst() ? places.area() : 0;
        }
    });
    std::erase_if(debts, [](const Debt& debt) { return debt.area == 0; });
    std::ranges::stable_sort(debts, std::greater{}, &Debt::area);
    debts.resize(std::min(debts.size(), kMostNamed));
    return debts;
}

} // namespace sightline
