#pragma once

#include "core/tools/compare/heat_map.h"
#include "core/tools/compare/measures.h"
#include "core/tools/corpus/study.h"

#include <set>

namespace sightline {

constexpr std::string_view kSameMatchAs = "the same match as ";

/// A report's "a" and, unless it is a sweep, "b".
Json sidesOf(const Study& study);

/// Adds up matches' results. Sums are whole numbers and each match draws its own resampling weights, so the order of
/// adding changes no figure. Apart from a line for each file, its size does not depend on the number of matches.
class Totals {
public:
    explicit Totals(Study study)
        : m_study(std::move(study))
    {
    }

    /// Of two files with the same match, the one that is added second is the duplicate.
    void add(const Path& file, const Json& result);
    void addFailure(const Path& file, const std::string& message);

    /// The report that `--json` prints, and from which the other forms are made.
    Json report() const;

private:
    static constexpr std::size_t kResamplings = 400;
    using Weights = std::array<std::uint8_t, kResamplings>;

    struct Series {
        Sample sample;
        std::size_t matches = 0;
        std::array<std::pair<std::int64_t, std::int64_t>, kResamplings> resampled{}; ///< Thousandths and counts.
    };

    void addSamples(const Json& samples, const Weights& weights);
    void addDifferences(const Path& file, const Json& differences);
    void addHeatMap(const HeatMap& heat);
    Json measuresJson() const;
    Json heatMapsJson() const;
    std::string headline(const Json& measures) const;
    Json auditJson() const;
    Json editsJson() const;

    Study m_study;
    std::map<Path, Json> m_files;
    std::map<std::string, Path> m_firstFileOf;
    std::map<std::string, std::size_t> m_audit;
    std::size_t m_audited = 0;
    std::size_t m_differenceCount = 0;
    bool m_assumed = false;
    std::set<Metric> m_leftOut;
    std::map<RuleChange, std::array<std::size_t, 3>> m_rules;
    EditEffects m_edits;
    std::set<std::pair<std::string, std::string>> m_warnings; ///< The first few, each after its file.
    std::size_t m_warningCount = 0;
    std::vector<Json> m_largest;
    std::map<std::string, HeatMap> m_heatMaps; ///< By their identity.
    TableBy<Grouping, std::set<std::string>> m_groupNames;
    std::map<std::pair<Metric, Group>, std::vector<Series>> m_series; ///< One for each side.
};

} // namespace sightline
