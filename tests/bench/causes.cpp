#include "core/data/rules/rule_file.h"
#include "core/tools/audit/audit.h"
#include "core/tools/generate/generator.h"
#include "tests/bench/measure.h"
#include "tests/support/planted_fault.h"

#include <future>

namespace sightline {
namespace {

constexpr int kFaultyMatches = 200;

struct TrialCounts {
    int disputed = 0;
    int first = 0;
    int firstOrTied = 0;
    int stated = 0;
    int statedWrongly = 0;
    int inCleanMatches = 0;
    std::vector<double> obstacleErrors;
};

using CountsBySet = std::array<TrialCounts, 3>;

void tryOneFault(std::uint64_t seed, CountsBySet& counts, std::mutex& mutex)
{
    constexpr std::array kKinds{DiagnosisKind::Rules, DiagnosisKind::Clock, DiagnosisKind::Occluder, DiagnosisKind::Key,
        DiagnosisKind::Figure, DiagnosisKind::Ignores, DiagnosisKind::MissingOccluder};
    const Rules rules = loadRules("armored-0.21");
    Match match;
    std::optional<PlantedFault> fault;
    for (std::uint64_t draw = seed; !fault; draw += 1000) {
        match = generate({draw, static_cast<ScenarioKind>(seed % 3), 14, 240}, rules);
        fault = plantFault(match, kKinds[seed % kKinds.size()], draw);
    }
    const Execution clean = playedBy(match, rules);
    const Execution server = playedBy(fault->servers, fault->serversRules);
    for (std::size_t set = 0; set < counts.size(); ++set) {
        const Audit found = audit(
            playedBy(withClaimsOf(server, fault->recorded, static_cast<ClaimSet>(set), fault->late), rules), {1});
        const Audit none = audit(playedBy(withClaimsOf(clean, match, static_cast<ClaimSet>(set)), rules), {1});
        const auto place = static_cast<std::size_t>(std::ranges::find_if(found.diagnoses, [&](const Diagnosis& one) {
            return fault->isNamedBy(one);
        }) - found.diagnoses.begin());
        const bool first = place == 0 && !found.diagnoses.empty();
        const bool stated = found.conclusion == Conclusion::Likeliest;
        const std::lock_guard lock(mutex);
        TrialCounts& sum = counts[set];
        sum.disputed += found.conclusion != Conclusion::NoDispute ? 1 : 0;
        sum.first += first ? 1 : 0;
        sum.firstOrTied += first || place < found.tied ? 1 : 0;
        sum.stated += stated ? 1 : 0;
        sum.statedWrongly += stated && !first ? 1 : 0;
        sum.inCleanMatches += none.conclusion != Conclusion::NoDispute ? 1 : 0;
        if (first && found.diagnoses.front().obstacle)
            sum.obstacleErrors.push_back(
                groundDistance(found.diagnoses.front().obstacle->center, fault->truth.obstacle->center));
        if (set == 0 && seed % 20 == 0)
            fmt::print(stderr, "{} of {}\n", seed, kFaultyMatches);
        if (!first && (set == 0 || stated))
            fmt::print(stderr, "seed {}, claims {}: planted {} {} {} {}; {}\n", seed, set, nameOf(fault->truth.kind),
                fault->truth.key, fault->truth.unit, fault->truth.valueText(), fmt::join(found.causeLines(), " "));
    }
}

} // namespace

void benchCauses()
{
    CountsBySet counts;
    std::mutex mutex;
    std::atomic<int> next = 0;
    std::vector<std::future<void>> workers(std::max(1U, std::thread::hardware_concurrency()));
    for (std::future<void>& worker : workers) {
        worker = std::async(std::launch::async, [&] {
            for (int seed = ++next; seed <= kFaultyMatches; seed = ++next)
                tryOneFault(seed, counts, mutex);
        });
    }
    std::ranges::for_each(workers, &std::future<void>::get);
    fmt::print("| claims | the fault shows | true cause first | first, or among those that tie | a cause is stated | a "
               "wrong one is | findings in the clean matches | median error of an obstacle's place "
               "|\n|---|---|---|---|---|---|---|---|\n");
    for (std::size_t set = 0; const char* name : {"every check", "teams only", "one player's spots"}) {
        TrialCounts& sum = counts[set++];
        std::ranges::sort(sum.obstacleErrors);
        fmt::print("| {} | {} | {} | {} | {} | {} | {} | {} |\n", name, sum.disputed, sum.first, sum.firstOrTied,
            sum.stated, sum.statedWrongly, sum.inCleanMatches,
            sum.obstacleErrors.empty() ? "–"
                                       : fmt::format("{:.0f} m", sum.obstacleErrors[sum.obstacleErrors.size() / 2]));
    }
}

} // namespace sightline
