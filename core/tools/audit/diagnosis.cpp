#include "core/tools/audit/diagnosis.h"

#include "core/data/rules/diff.h"
#include "core/data/rules/rule_file.h"

namespace sightline {
namespace {

Rules rulesAsDiagnosed(const Diagnosis& diagnosis, const Rules& own)
{
    const std::string value = diagnosis.valueText();
    if (diagnosis.kind == DiagnosisKind::Key)
        return withValue(own, diagnosis.key, value);
    Rules rules = loadRules(value);
    rules.spotting.schedule = own.spotting.schedule;
    rules.world = own.world;
    return rules;
}

/// Returns whether the map has changed.
bool leaveOutIgnored(const Diagnosis& diagnosis, Match& match)
{
    const auto& name = std::get<std::string>(diagnosis.value);
    const auto isIgnored = [&](std::string_view id, std::string_view kind, const Tags& tags) {
        return diagnosis.kind == DiagnosisKind::Occluder ? id == name : kind == name || hasTag(tags, name);
    };
    std::erase_if(match.inputEvents, [&](const InputEvent& event) {
        return event.as<Smoke>() != nullptr && isIgnored("", "smoke", event.as<Smoke>()->tags);
    });
    return std::erase_if(match.map.solids, [&](const Solid& solid) { return isIgnored(solid.id, "", solid.tags); })
        + std::erase_if(
            match.map.foliage, [&](const Foliage& foliage) { return isIgnored(foliage.id, "foliage", foliage.tags); })
        > 0;
}

/// What would still be wrong.
double leftBy(const Diagnosis& diagnosis, const Evidence& evidence)
{
    return static_cast<double>(evidence.wrong + diagnosis.breaks) - static_cast<double>(diagnosis.fixes);
}

/// A fitted number can be cut to change as little as it likes, so it has to change far less to count as smaller.
double sizeOf(const Diagnosis& diagnosis)
{
    constexpr std::array kWeights{1, 5, 25};
    return (1 + diagnosis.changes) * kWeights[static_cast<std::size_t>(diagnosis.freedom)];
}

void sortBestFirst(std::vector<Diagnosis>& diagnoses, const Evidence& evidence)
{
    const double claimsForAFactor = evidence.complete ? 0 : std::max(0.5, static_cast<double>(evidence.wrong) / 8);
    std::ranges::stable_sort(diagnoses, {}, [&](const Diagnosis& one) {
        return std::tuple(leftBy(one, evidence) + claimsForAFactor * std::log(sizeOf(one)), one.freedom, one.changes);
    });
    // A term that the server recorded is its own word, which a fitted number only imitates.
    const auto term = std::ranges::find(diagnoses, DiagnosisKind::Term, &Diagnosis::kind);
    const auto fitted
        = std::ranges::find_if(diagnoses, [](const Diagnosis& one) { return one.freedom != Freedom::None; });
    if (term != diagnoses.end() && fitted < term && term->fixes > 0)
        std::rotate(fitted, term, term + 1);
}

std::string diagnosisWords(const Diagnosis& diagnosis)
{
    return fmt::format(
        "{} That fixes {} and breaks {}.", diagnosis.summary, counted(diagnosis.fixes, "claim"), diagnosis.breaks);
}

} // namespace

MatchContext contextAsDiagnosed(const Diagnosis& diagnosis, const MatchContext& context)
{
    if (diagnosis.kind == DiagnosisKind::Key || diagnosis.kind == DiagnosisKind::Rules)
        return {context.match, std::make_shared<Rules>(rulesAsDiagnosed(diagnosis, *context.rules)), context.world};
    const auto match = std::make_shared<Match>(*context.match);
    std::shared_ptr<const Rules> rules = context.rules;
    bool sameMap = true;
    if (diagnosis.kind == DiagnosisKind::Clock) {
        for (Claim& claim : match->claims)
            claim.tick = std::max(0,
                claim.tick
                    - static_cast<Tick>(std::lround(std::get<double>(diagnosis.value) * match->clock().tickRate)));
    } else if (diagnosis.kind == DiagnosisKind::Figure) {
        if (const auto unit = std::ranges::find(match->units, diagnosis.unit, &Unit::id); unit != match->units.end())
            (diagnosis.key == "camo" ? unit->camo : unit->viewRange) = std::get<double>(diagnosis.value);
    } else if (diagnosis.obstacle) {
        Solid& solid = match->map.solids.emplace_back();
        solid.id = "the server's obstacle";
        solid.box = *diagnosis.obstacle;
        solid.blocks.bits = 1 << static_cast<int>(Channel::Sight);
        sameMap = false;
    } else if (diagnosis.kind != DiagnosisKind::Term) {
        sameMap = !leaveOutIgnored(diagnosis, *match);
        if (diagnosis.kind == DiagnosisKind::Ignores && std::get<std::string>(diagnosis.value) == "smoke")
            rules = std::make_shared<Rules>(withValue(*rules, "grenades.radius", "0"));
    }
    return {match, rules, sameMap ? context.world : nullptr};
}

Ranking rankDiagnoses(std::vector<Diagnosis> diagnoses, const Evidence& evidence)
{
    sortBestFirst(diagnoses, evidence);
    if (diagnoses.empty())
        return {{}, evidence.wrong > 0 ? Conclusion::NoCause : Conclusion::NoDispute};
    const Diagnosis best = diagnoses.front();
    const auto wrong = static_cast<double>(evidence.wrong);
    if (best.kind == DiagnosisKind::Term)
        return {diagnoses, best.fixes > 1 ? Conclusion::Likeliest : Conclusion::Hint};
    if (best.fixes < 2 || leftBy(best, evidence) > wrong / 4)
        return {diagnoses, Conclusion::Hint};

    const auto isRival = [&](const Diagnosis& other) {
        const double behind = leftBy(other, evidence) - leftBy(best, evidence);
        return evidence.complete ? behind <= leftBy(best, evidence)
                                 : behind <= 1 + wrong / 10 && sizeOf(other) <= 10 * sizeOf(best);
    };
    const auto tied
        = static_cast<std::size_t>(std::ranges::stable_partition(diagnoses, isRival).begin() - diagnoses.begin());
    if (tied > 1)
        return {diagnoses, Conclusion::CannotTell, tied};
    const bool fitted = best.freedom != Freedom::None;
    const bool enough = evidence.complete ? best.disputes >= (fitted ? 3U : 1U)
                                          : best.disputes >= 3 && !(evidence.onlySpots && fitted);
    return {diagnoses, enough ? Conclusion::Likeliest : Conclusion::Hint};
}

std::vector<std::string> Ranking::causeLines() const
{
    constexpr std::size_t kMostListed = 3;
    std::vector<std::string> lines;
    if (conclusion == Conclusion::Likeliest)
        return {"Likeliest cause: " + diagnosisWords(diagnoses.front())};
    if (conclusion != Conclusion::NoDispute)
        lines.emplace_back(
            conclusion == Conclusion::CannotTell ? "These claims cannot tell these causes apart:" : "No cause found.");
    for (std::size_t index = 0; index < std::min({kMostListed, diagnoses.size(), tied > 0 ? tied : kMostListed});
        ++index)
        lines.push_back((tied > 0 ? "– " : "Only a hint: ") + diagnosisWords(diagnoses[index]));
    return lines;
}

} // namespace sightline
