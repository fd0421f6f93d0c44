#include "core/tools/audit/folder_audit.h"

#include "core/tools/audit/cause_tester.h"
#include "core/tools/validate/validate.h"
#include <set>

namespace sightline {
namespace {

MatchContext contextOfFile(const Path& file, Source source)
{
    source.file = file;
    return inspected(load(source));
}

/// Those that fix most come first. A rule keeps up to two of the values that single matches gave it.
std::vector<Diagnosis> shortList(std::vector<Diagnosis> all)
{
    constexpr std::size_t kMostTried = 5;
    std::ranges::stable_sort(all, std::greater{}, [](const Diagnosis& one) { return one.fixes - one.breaks; });
    std::vector<Diagnosis> kept;
    for (Diagnosis& one : all) {
        const auto isLike = [&](const Diagnosis& other) {
            return std::tie(one.kind, one.key, one.unit, one.value)
                == std::tie(other.kind, other.key, other.unit, other.value);
        };
        if (kept.size() == kMostTried || std::ranges::any_of(kept, isLike)
            || (!one.key.empty() && std::ranges::count(kept, one.key, &Diagnosis::key) == 2))
            continue;
        one.fixes = one.kind == DiagnosisKind::Term ? one.fixes : 0;
        one.breaks = one.disputes = 0;
        one.changes = 0;
        kept.push_back(std::move(one));
    }
    return kept;
}

/// Two values of one rule are one cause.
void keepBestOfEachKey(std::vector<Diagnosis>& tried)
{
    std::erase_if(tried, [](const Diagnosis& one) { return !one.explainsAnything(); });
    std::ranges::stable_sort(tried, std::greater{}, [](const Diagnosis& one) { return one.fixes - one.breaks; });
    std::set<std::pair<std::string, std::string>> seen;
    std::erase_if(
        tried, [&](const Diagnosis& one) { return !one.key.empty() && !seen.emplace(one.key, one.unit).second; });
}

} // namespace

FolderAudit auditFiles(const std::vector<Path>& files, const Source& overrides, const RunOptions& options)
{
    constexpr int kMostSearched = 8;
    rulesOf(overrides); // A mistake in the rules is one error, not one for each file.
    const RunOptions quietly{options.threads};
    const auto count = static_cast<double>(files.size());
    FolderAudit result;
    std::vector<Diagnosis> candidates;
    int searched = 0;
    for (const Path& path : files) {
        report(options.progress, static_cast<double>(result.files.size()) / count / 3);
        FolderAudit::File& file = result.files.emplace_back(FolderAudit::File{path});
        try {
            const Audit one = audit(Execution(contextOfFile(path, overrides), quietly), quietly,
                searched < kMostSearched ? Causes::Seek : Causes::Skip);
            file = {path, {}, one.agreementAmong(), one.hasDispute(), one.claims.size()};
            result.agreement.add(file.agreement);
            result.unclaimed += one.unclaimed.size();
            for (const ClaimStatus status : allOf<ClaimStatus>())
                result.counts[status] += one.count(status);
            searched += one.conclusion != Conclusion::NoDispute ? 1 : 0;
            std::ranges::copy(one.diagnoses, std::back_inserter(candidates));
        } catch (const InputError& error) {
            file.problem = error.what();
        }
    }

    candidates = shortList(std::move(candidates));
    Evidence evidence{candidates.empty() ? result.counts[ClaimStatus::Disagrees] + result.unclaimed : 0};
    for (std::size_t index = 0; index < files.size() && !candidates.empty(); ++index) {
        report(options.progress, (1 + 2 * static_cast<double>(index) / count) / 3);
        if (!result.files[index].problem.empty() || (result.files[index].claims == 0 && !result.files[index].disputed))
            continue;
        const Execution audited(onServersSchedule(contextOfFile(files[index], overrides)), quietly);
        const Audit findings = audit(audited, quietly, Causes::Skip);
        CauseTester tester(audited, findings, quietly);
        const Evidence& own = tester.evidence();
        evidence = {evidence.wrong + own.wrong, evidence.complete && own.complete, evidence.onlySpots && own.onlySpots};
        for (Diagnosis& candidate : candidates) {
            if (candidate.kind != DiagnosisKind::Term)
                tester.tally(candidate);
        }
    }
    keepBestOfEachKey(candidates);
    static_cast<Ranking&>(result) = rankDiagnoses(candidates, evidence);
    if (result.conclusion >= Conclusion::Hint && std::ranges::none_of(result.files, &FolderAudit::File::disputed)
        && result.counts[ClaimStatus::Borderline] == 0)
        result.conclusion = Conclusion::NoDispute;
    return result;
}

} // namespace sightline
