#include "core/tools/compare/headline.h"

#include "core/tools/edits/match_edit.h"
#include "core/world/words/phrases.h"

namespace sightline {

namespace {

struct Means {
    double a = 0;
    double b = 0;

    explicit Means(const MeasureShift& shift)
        : a(meanOf(shift.sides[0].thousandths, shift.sides[0].count).value_or(0))
        , b(meanOf(shift.sides[1].thousandths, shift.sides[1].count).value_or(0))
    {
    }

    double change() const { return std::abs(b - a); }
};

/// Empty for a measure that makes no headline, and for a shift too small to word.
std::string shiftWords(const MeasureShift& shift)
{
    const Means means(shift);
    const bool rises = means.b > means.a;
    const std::string_view who
        = shift.group.by == Grouping::All ? "units" : pluralOf(parseName<UnitClass>(shift.group.name, "a class"));
    if (shift.metric == Metric::SpottingDistance && means.change() >= 1)
        return fmt::format(
            "{} are spotted from {} {} on average", who, metres(means.change()), rises ? "further away" : "nearer");
    if (shift.metric == Metric::TimeToFirstSpot && means.change() >= 0.1)
        return fmt::format(
            "{} are first spotted {:.1f} s {} on average", who, means.change(), rises ? "later" : "sooner");
    if (shift.metric == Metric::TimeSpotted && means.change() >= 1)
        return fmt::format(
            "{} are spotted {:.0f} % of the time, {} from {:.0f} %", who, means.b, rises ? "up" : "down", means.a);
    if (shift.metric == Metric::StretchedSecond && shift.group.by == Grouping::All && means.change() >= 0.05)
        return fmt::format("a meter fills {:.2f} s {} on average", means.change(), rises ? "later" : "sooner");
    return {};
}

/// The change as a share of the figure. One that rests on few values counts for less.
double weightOf(const MeasureShift& shift)
{
    const auto count = static_cast<double>(std::min(shift.sides[0].count, shift.sides[1].count));
    // The other measures are means over the spots that happen. They move where spots merge or vanish, though nothing is
    // seen sooner.
    const bool ofOtherSpots = shift.metric != Metric::TimeSpotted
        && static_cast<double>(std::max(shift.sides[0].count, shift.sides[1].count)) > 1.02 * count;
    if (ofOtherSpots || count == 0 || (shift.group.by != Grouping::All && shift.group.by != Grouping::Class)
        || shiftWords(shift).empty())
        return 0;
    const Means means(shift);
    return means.change() / std::max(means.a, means.b) * count / (count + 4);
}

std::string causeOfMost(std::size_t differences, const std::map<std::string, std::size_t>& caused)
{
    const auto most = std::ranges::max_element(caused, {}, [](const auto& entry) { return entry.second; });
    if (most == caused.end() || most->second == 0)
        return fmt::format("there {} {}", differences == 1 ? "is" : "are", counted(differences, "difference"));
    if (differences == 1)
        return "the one difference comes from " + most->first;
    if (differences == 2 && most->second == 2)
        return "both differences come from " + most->first;
    return fmt::format("{} {} differences {} from {}",
        most->second == differences ? "all" : fmt::format("{} of", most->second), differences,
        most->second == 1 ? "comes" : "come", most->first);
}

} // namespace

std::string exposureWords(const EditEffect& effect, std::size_t matches)
{
    const auto most
        = std::ranges::max_element(effect.milliseconds, {}, [](const auto& entry) { return std::abs(entry.second); });
    const double seconds = most == effect.milliseconds.end()
        ? 0
        : static_cast<double>(most->second) / 1000 / static_cast<double>(matches);
    if (std::abs(seconds) < 0.05)
        return {};
    return fmt::format("{} {} for {:.{}f} s more{}", seconds > 0 ? "exposes" : "hides", pluralOf(most->first),
        std::abs(seconds), std::abs(seconds) < 10 ? 1 : 0, matches > 1 ? " a match" : "");
}

std::string headlineOf(std::span<const MeasureShift> shifts, std::size_t differences,
    std::map<std::string, std::size_t> caused, const EditEffects& edits, std::size_t matches)
{
    if (differences == 0)
        return "B changes no verdict.";
    for (const auto& [key, effect] : edits)
        caused[key] = effect.differences;
    const auto most = std::ranges::max_element(caused, {}, [](const auto& entry) { return entry.second; });
    if (most != caused.end() && edits.contains(most->first)) {
        const auto edit = std::ranges::max_element(edits, {}, [](const auto& entry) {
            std::int64_t longest = 0;
            for (const auto& [unitClass, milliseconds] : entry.second.milliseconds)
                longest = std::max(longest, std::abs(milliseconds));
            return longest;
        });
        if (const std::string exposure = exposureWords(edit->second, matches); !exposure.empty())
            return fmt::format("Under B, {} {}; {}.", edit->second.words, exposure, causeOfMost(differences, caused));
    }
    const auto firmWeightOf = [](const MeasureShift& shift) { return shift.mayBeChance ? 0 : weightOf(shift); };
    const auto largest = std::ranges::max_element(shifts, {}, firmWeightOf);
    const auto moves = [](const MeasureShift& shift) { return weightOf(shift) > 0; };
    const std::string change = largest != shifts.end() && firmWeightOf(*largest) > 0 ? shiftWords(*largest)
        : std::ranges::any_of(shifts, moves) ? "no change in exposure is clear of chance"
                                             : "the time that units are spotted barely changes";
    return fmt::format("Under B, {}; {}.", change, causeOfMost(differences, caused));
}

std::string headlineOf(const Execution& a, const Execution& b, const Comparison& comparison)
{
    auto underB = measure(b);
    std::vector<MeasureShift> shifts;
    for (const auto& [group, table] : measure(a)) {
        for (const Metric metric : allOf<Metric>())
            shifts.push_back({metric, group, {table[metric], underB[group][metric]}});
    }
    std::map<std::string, std::size_t> caused;
    for (const RuleEffect& effect : comparison.rules)
        caused[effect.change.key] = effect.differences;
    return headlineOf(shifts, comparison.differences.size(), caused, comparison.edits);
}

std::string_view pluralOf(UnitClass unitClass)
{
    constexpr TableBy<UnitClass, std::string_view> kWords{{"main battle tanks", "light tanks", "scout vehicles",
        "tank destroyers", "artillery pieces", "soldiers", "aircraft", "ships"}};
    return kWords[unitClass];
}

std::string editWords(const MatchContext& a, const MatchContext& b)
{
    constexpr std::size_t kMostNamed = 2;
    const std::vector<RuleChange> changes = changesBetween(*a.rules, *b.rules);
    const std::vector<MatchEdit> edits = editsBetween(*a.match, *b.match);
    std::vector<std::string> words;
    for (const RuleChange& change : changes)
        words.push_back(fmt::format("{} {} → {}", change.key, change.from, change.to));
    if ((changes.empty() && edits.empty()) || changes.size() > kMostNamed)
        words = {fmt::format("{}, {}", b.rules->name, counted(changes.size(), "changed rule"))};
    if (!edits.empty())
        words.push_back(editsWords(edits));
    return listed(words);
}

} // namespace sightline
