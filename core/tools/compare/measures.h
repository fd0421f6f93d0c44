#pragma once

#include "core/engine/execution.h"

#include <map>

namespace sightline {

enum class Metric {
    TimeToFirstSpot,
    SpottingDistance,
    TimeSpotted,
    SpottedAfterFiring,
    ShotsFromUnseen,
    Flicker,
    RaysCast,
    Encounters,
    StretchedSecond,
    UnfairEncounters
};
constexpr auto namesOf(Metric)
{
    return std::array{"timeToFirstSpot", "spottingDistance", "timeSpotted", "spottedAfterFiring", "shotsFromUnseen",
        "flicker", "raysCast", "encounters", "stretchedSecond", "unfairEncounters"};
}

struct MetricSheet {
    std::string_view title;
    std::string_view unit;
    std::string_view meaning;
    double binWidth = 1;
    bool yesOrNo = false; ///< Each value is 0 or 100, so only the mean says anything.
};

const MetricSheet& sheetOf(Metric metric);

/// Values of one metric, in whole numbers, so that samples add up to the same bits in any order.
struct Sample {
    static constexpr std::size_t kBins = 20; ///< The last takes all that is larger.

    std::int64_t count = 0;
    std::int64_t thousandths = 0;
    std::array<std::int64_t, kBins> bins{};

    void add(double value, double binWidth);
    Sample& operator+=(const Sample& other);
};

std::optional<double> meanOf(std::int64_t thousandths, std::int64_t count);

enum class Grouping { All, Map, Class, Team };
constexpr auto namesOf(Grouping)
{
    return std::array{"all", "map", "class", "team"};
}

struct Group {
    Grouping by = Grouping::All;
    std::string name;

    friend auto operator<=>(const Group&, const Group&) = default;
};

/// The metrics that judge shots by what guards knew, if guards fire in the match and would have known otherwise under
/// `other`. Their recorded shots then say nothing of that side.
std::vector<Metric> metricsOfChangedBehaviour(const Execution& recorded, const Execution& other);

/// Each unit counts toward the whole, its match's map, its class and its team.
std::map<Group, TableBy<Metric, Sample>> measure(const Execution& execution);

} // namespace sightline
