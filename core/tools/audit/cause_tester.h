#pragma once

#include "core/tools/audit/audit.h"
#include "core/tools/audit/score.h"

namespace sightline {

/// Tries causes by re-executing the whole match with each.
class CauseTester {
public:
    /// `audited` gave the findings. All must outlive it.
    CauseTester(const Execution& audited, const Audit& findings, RunOptions options);

    const Evidence& evidence() const { return m_evidence; }
    const Score& score() const { return m_score; }

    /// Infinite for a cause under which the match cannot run.
    double misfitUnder(const Diagnosis& diagnosis);
    /// Adds to its counts what it does in this match.
    void tally(Diagnosis& diagnosis);
    /// A large match gets fewer runs. The count depends on no clock, so that an audit is the same everywhere.
    bool mayTryMore() const { return m_work < kMostWork; }

private:
    static constexpr double kMostWork = 6e7;

    std::optional<Execution> execute(const Diagnosis& diagnosis);

    const Execution& m_audited;
    RunOptions m_options;
    Score m_score;
    Evidence m_evidence;
    std::vector<const Finding*> m_findings; ///< By claim; null for one that cannot be judged.
    std::optional<Execution> m_cached;
    double m_work = 0;
    double m_runs = 0;
};

} // namespace sightline
