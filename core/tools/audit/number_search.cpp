#include "core/tools/audit/number_search.h"
#include <fmt/format.h>
#include <map>
#include <numeric>

namespace sightline {
namespace {

/// It counts in steps of the space.
class NumberSearch {
public:
    NumberSearch(const SearchSpace& space, double start, const std::function<double(double)>& misfitAt)
        : m_space(space)
        , m_misfitAt(misfitAt)
        , m_lowest(std::llround(std::ceil(space.lowest / space.step - kTolerance)))
        , m_highest(std::llround(std::floor(space.highest / space.step + kTolerance)))
        , m_start(std::clamp<Step>(std::llround(start / space.step), m_lowest, m_highest))
    {
    }

    FoundNumber run(double stride)
    {
        constexpr std::size_t kMostSamples = 48;
        const Step first = std::max<Step>(1, std::llround(stride / m_space.step));
        sample(m_start);
        for (std::size_t before = 0; before < m_samples.size() && m_samples.size() < kMostSamples;) {
            before = m_samples.size();
            const auto [low, high] = bestStretch();
            const Step below = low == m_samples.begin() ? low->first - std::max(first, 2 * (m_start - low->first))
                                                        : std::midpoint(low->first, std::prev(low)->first);
            const Step above = std::next(high) == m_samples.end()
                ? high->first + std::max(first, 2 * (high->first - m_start))
                : std::midpoint(high->first, std::next(high)->first);
            if (sample(below) > low->second - kAlike)
                sample(above);
        }
        const auto [low, high] = bestStretch();
        const auto bound
            = [&](Step end, Step limit) { return end == limit ? std::nullopt : std::optional(valueOf(end)); };
        FoundNumber found{0, bound(low->first, m_lowest), bound(high->first, m_highest), low->second};
        const Step usual = std::llround(m_space.usual / m_space.step);
        const Step nearest = std::clamp(usual, low->first, high->first);
        const Step chosen = nearest != usual && found.low && found.high ? roundest(low->first, high->first) : nearest;
        found.value = valueOf(sample(chosen) < found.misfit + kAlike ? chosen : low->first);
        return found;
    }

private:
    using Step = long long;
    using Samples = std::map<Step, double>;
    static constexpr double kAlike = 1e-7;

    double valueOf(Step step) const { return std::round(static_cast<double>(step) * m_space.step * 1e6) / 1e6; }

    double sample(Step step)
    {
        const auto [entry, fresh] = m_samples.try_emplace(std::clamp(step, m_lowest, m_highest));
        if (fresh)
            entry->second = m_misfitAt(valueOf(entry->first));
        return entry->second;
    }

    /// Of equals, the one nearest to the start.
    std::pair<Samples::iterator, Samples::iterator> bestStretch()
    {
        const double least = std::ranges::min_element(m_samples, {}, &Samples::value_type::second)->second;
        const auto isBest = [&](const Samples::value_type& entry) { return entry.second <= least + kAlike; };
        auto low = std::ranges::min_element(m_samples, {},
            [&](const auto& entry) { return std::pair(!isBest(entry), std::abs(entry.first - m_start)); });
        auto high = low;
        while (low != m_samples.begin() && isBest(*std::prev(low)))
            --low;
        while (std::next(high) != m_samples.end() && isBest(*std::next(high)))
            ++high;
        return {low, high};
    }

    static Step roundest(Step low, Step high)
    {
        for (const Step unit : {1000, 500, 100, 50, 10, 5}) {
            if (const Step round = std::llround(static_cast<double>(low + high) / 2 / static_cast<double>(unit)) * unit;
                round >= low && round <= high)
                return round;
        }
        return std::midpoint(low, high);
    }

    const SearchSpace& m_space;
    const std::function<double(double)>& m_misfitAt;
    Step m_lowest;
    Step m_highest;
    Step m_start;
    Samples m_samples;
};

} // namespace

std::optional<SearchSpace> searchSpaceOf(const RuleKey& key)
{
    auto* const* number = std::get_if<double*>(&key.value);
    auto* const* count = std::get_if<int*>(&key.value);
    const double usual = number != nullptr ? **number : count != nullptr ? **count : kInfinity;
    if (!std::isfinite(usual))
        return std::nullopt;
    const bool isShare = key.measure.fraction && key.measure.highest <= 1;
    const double scale = std::max(std::abs(usual), isShare ? 0.25 : key.measure.unit == "m" ? 10 : 1);
    const double step = count != nullptr ? 1 : key.measure.fraction ? 0.01 : scale < 10 ? 0.1 : 1;
    return SearchSpace{usual, std::max(key.measure.lowest, usual - 30 * scale),
        std::min(key.measure.highest, usual + 30 * scale), scale, step, count != nullptr};
}

SearchSpace searchSpaceOf(std::string_view figure, double usual)
{
    return figure == "camo" ? SearchSpace{usual, 0, 1, 0.25, 0.01}
                            : SearchSpace{usual, 0, std::max(2000.0, 4 * usual), std::max(10.0, usual / 2), 1};
}

std::string FoundNumber::rangeWords() const
{
    if (low && high)
        return low == high ? fmt::format("only {}", *low) : fmt::format("{} to {}", *low, *high);
    return low ? fmt::format("at least {}", *low) : high ? fmt::format("at most {}", *high) : "any value";
}

FoundNumber searchNumber(
    const SearchSpace& space, double start, double stride, const std::function<double(double)>& misfitAt)
{
    return NumberSearch(space, start, misfitAt).run(stride);
}

} // namespace sightline
