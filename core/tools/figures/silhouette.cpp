#include "core/tools/figures/silhouette.h"

#include <algorithm>

namespace sightline {

namespace {

struct ColumnRun {
    double top = 0;
    double bottom = 1;
};

/// Runs of neighbouring columns that touch each other.
struct RunChain {
    int firstColumn = 0;
    std::vector<ColumnRun> runs;

    int end() const { return firstColumn + static_cast<int>(runs.size()); }

    Outline outline(int columns) const
    {
        Outline tops;
        Outline bottoms;
        const auto add = [&](double column, const ColumnRun& run) {
            tops.push_back({column / columns, run.top});
            bottoms.push_back({column / columns, run.bottom});
        };
        add(firstColumn, runs.front());
        for (int column = firstColumn; const ColumnRun& run : runs)
            add(column++ + 0.5, run);
        add(end(), runs.back());
        tops.insert(tops.end(), bottoms.rbegin(), bottoms.rend());
        return tops;
    }
};

std::map<int, std::vector<ColumnRun>> runsDown(int rows, const std::function<std::vector<int>(double)>& thingsAt)
{
    constexpr int kHalvings = 4;
    const auto has = [](const std::vector<int>& things, int thing) { return std::ranges::count(things, thing) > 0; };
    const auto edge = [&](int thing, double inside, double outside) {
        for (int step = 0; step < kHalvings; ++step) {
            const double middle = (inside + outside) / 2;
            (has(thingsAt(middle), thing) ? inside : outside) = middle;
        }
        return (inside + outside) / 2;
    };
    std::map<int, std::vector<ColumnRun>> runs;
    std::vector<int> above;
    for (int row = 0; row <= rows; ++row) {
        const double y = static_cast<double>(row) / rows;
        const double before = y - 1.0 / rows;
        std::vector<int> here = thingsAt(y);
        for (const int thing : here) {
            if (!has(above, thing))
                runs[thing].push_back({row == 0 ? 0 : edge(thing, y, before)});
        }
        for (const int thing : above) {
            if (!has(here, thing))
                runs[thing].back().bottom = edge(thing, before, y);
        }
        above = std::move(here);
    }
    return runs;
}

} // namespace

std::map<int, std::vector<Outline>> silhouettesOf(
    int columns, const std::function<std::vector<int>(const Drawing::Point&)>& thingsAt)
{
    std::map<int, std::vector<RunChain>> chains;
    for (int column = 0; column < columns; ++column) {
        const auto down = [&](double y) { return thingsAt({(column + 0.5) / columns, y}); };
        for (const auto& [thing, runs] : runsDown(columns / 3, down)) {
            std::vector<RunChain>& own = chains[thing];
            for (const ColumnRun& run : runs) {
                const auto chain = std::ranges::find_if(own, [&](const RunChain& one) {
                    return one.end() == column && one.runs.back().top < run.bottom && run.top < one.runs.back().bottom;
                });
                (chain == own.end() ? own.emplace_back(RunChain{column, {}}) : *chain).runs.push_back(run);
            }
        }
    }
    std::map<int, std::vector<Outline>> outlines;
    for (const auto& [thing, own] : chains) {
        for (const RunChain& chain : own)
            outlines[thing].push_back(chain.outline(columns));
    }
    return outlines;
}

} // namespace sightline
