#include "core/tools/corpus/study.h"

#include "core/data/import/map_flags.h"
#include "core/data/rules/listing.h"
#include "core/data/rules/studio_keys.h"
#include "core/foundation/bytes.h"
#include "core/tools/audit/audit.h"
#include "core/tools/compare/heat_map.h"
#include "core/tools/compare/measures.h"
#include "core/tools/edits/match_edit.h"
#include "core/tools/validate/validate.h"

namespace sightline {
namespace {

/// Goes up with any change to what a stored result means, so that none from an older version is resumed.
constexpr int kResultVersion = 5;

/// Equal for two files that hold the same match, whatever their formats.
std::string identityOf(const Match& match, const Execution& execution)
{
    std::string bytes = fmt::format("{}|{}|{}|{}|{}|{}", match.info.name, match.info.startedAt, match.info.seed,
        match.end, match.claims.size(), execution.timeline().digest(execution.context()));
    for (const Track& track : match.tracks) {
        std::string poses;
        for (const PoseSample& sample : track.samples) {
            appendBytes(poses, sample.tick);
            appendBytes(poses, sample.millimetres);
        }
        bytes += hashOf(poses);
    }
    return hashOf(bytes);
}

std::vector<std::string> shortcomingsOf(const MatchContext& context)
{
    const Match& match = *context.match;
    std::vector<std::string> found;
    for (const Doubt& doubt : context.doubts().all()) {
        if (!doubt.touches.empty())
            found.push_back(doubt.cause);
    }
    if (!match.info.complete)
        found.push_back(fmt::format("it is cut at {}", match.clock().format(match.end)));
    if (match.map.empty())
        found.emplace_back("it has no map");
    if (const std::size_t lacking = match.unitsLackingFigures(); lacking > 0)
        found.push_back(fmt::format("view range or camouflage is missing for {}", counted(lacking, "unit")));
    return found;
}

void addSamples(Json& samples, std::size_t side, const Execution& execution)
{
    for (const auto& [group, table] : measure(execution)) {
        for (const Metric metric : allOf<Metric>()) {
            if (const Sample& sample = table[metric]; sample.count > 0)
                samples.push_back({side, nameOf(group.by), group.name, nameOf(metric), sample.count, sample.thousandths,
                    sample.bins});
        }
    }
}

Json auditOfOwnRules(const Execution& a, const MatchContext& named, const Source& source, const RunOptions& options)
{
    std::optional<Execution> own;
    if ((!source.rules.empty() || !source.settings.empty()) && !a.match().claims.empty()) {
        Source plain;
        plain.file = source.file;
        plain.mapsFolder = source.mapsFolder;
        own.emplace(contextUnder(named, rulesOf(plain, readRecording(source, {}, Extent::Roster).info)), options);
    }
    const Audit result = audit(own ? *own : a, options, Causes::Skip);
    Json counts{{"unclaimed", result.unclaimed.size()}};
    for (const ClaimStatus status : allOf<ClaimStatus>())
        counts[std::string(nameOf(status))] = std::ranges::count_if(
            result.claims, [&](const Finding& finding) { return finding.isTransition && finding.status == status; });
    return counts;
}

void addComparison(Json& result, const Study& study, const Execution& a, const Execution& b, const RunOptions& options)
{
    Comparison comparison = compare(a, b, options);
    for (const auto& [change, ran, decided, differences] : comparison.rules)
        result["rules"].push_back({change.key, change.from, change.to, ran, decided, differences});
    for (const auto& [key, effect] : comparison.edits)
        result["edits"].push_back({key, effect.words, effect.differences, effect.milliseconds});
    result["warnings"] = comparison.warnings;
    std::vector<Difference>& differences = comparison.differences;
    result["differenceCount"] = differences.size();
    result["heatMap"] = toJson(heatMapOf(a.context(), differences));
    if (differences.size() > study.mostDifferences) {
        std::ranges::stable_sort(differences, std::greater{}, &Difference::length);
        differences.resize(study.mostDifferences);
    }
    const MatchContext& context = a.context();
    const Clock& clock = context.clock();
    for (const Difference& difference : differences) {
        const Subject& subject = difference.subject;
        const Question question = questionOf(difference, a, b);
        result["differences"].push_back({{"kind", nameOf(subject.aspect)},
            {"team", subject.team == kNoTeam ? Json() : Json(context.teamName(subject.team))},
            {"target", idOf(subject.target, a.match())}, {"from", clock.seconds(difference.from)},
            {"to", clock.seconds(std::min(difference.until, a.match().end))},
            {"seconds", clock.seconds(difference.length())}, {"onlyIn", difference.onlyInB ? "b" : "a"},
            {"because", difference.because}, {"combination", difference.combination}, {"smoke", difference.bySmoke},
            {"observer", idOf(question.observer, a.match())}, {"at", clock.format(question.tick)},
            {"shooter", idOf(subject.isShot() ? subject.observer : kNoUnit, a.match())}, {"tick", question.tick},
            {"summary", differenceWords(difference, context)}});
    }
}

} // namespace

std::string fingerprintOf(const Study& study)
{
    const Source& source = study.source;
    // A recording's own senses are not known yet, so a setting of one is checked with each match.
    Source known = source;
    Against against = study.against;
    const auto needsOwnRules
        = [&](const std::string& setting) { return source.rules.empty() && isStudioKey(trimmed(setting)); };
    std::erase_if(known.settings, needsOwnRules);
    std::erase_if(
        against.settings, [&](const std::string& setting) { return against.rules.empty() && needsOwnRules(setting); });
    const Rules a = rulesOf(known);
    for (const std::string& value : needsOwnRules(study.key) ? std::vector<std::string>{} : study.values)
        withValue(a, study.key, value);

    Json parts{kResultVersion, printRules(a), source.rules.empty(), source.settings, printRules(against.appliedTo(a)),
        study.against.rules.empty(), study.against.settings, study.key, study.values, study.mostDifferences,
        orNull(source.table.tickRate), orNull(source.table.axes), source.mapsFolder.string(), study.privacy};
    for (const Path& file : source.maps) {
        parts.push_back(hashOfFile(file));
        for (const auto& [flag, text] : flagsOf(source.optionsFor(file)))
            parts.push_back({flag->name, text});
    }
    for (const Path& file : against.maps)
        parts.push_back({"b", hashOfFile(file)});
    for (const auto* tables : {&source.stats, &study.against.stats}) {
        for (const std::string& stats : *tables)
            parts.push_back(
                {tables == &source.stats, equalsIgnoringCase(stats, kTypicalStats) ? stats : hashOfFile(stats)});
    }
    return hashOf(textOf(parts));
}

Json studyMatch(const Study& study, const Path& file, const RunOptions& options)
{
    Source source = study.source;
    source.file = file;
    const auto within
        = [&](double from, double to) { return RunOptions{options.threads, stageOf(options.progress, from, to)}; };
    const auto [match, rules] = load(source, stageOf(options.progress, 0, 0.1));
    if (match->units.empty())
        refuse("{}: holds no units, so it is not a match", file.string());
    Rules scheduled = *rules;
    scheduled.spotting.schedule = ScheduleSource::Rules;
    const MatchContext named
        = withRoomFor(inspected({match, std::make_shared<Rules>(scheduled)}), study.against.placedUnits());
    std::vector sides{named};
    for (const std::string& value : study.values)
        sides.push_back(contextUnder(named, withValue(scheduled, study.key, value)));
    if (!study.isSweep())
        sides.push_back(
            at(study.against.editsMatch() ? file.string() : "", [&] { return sideB(study.against, named, source); }));
    if (Notes none; study.privacy != Privacy::Named)
        sides = anonymised(sides, none, Privacy::Anonymous);
    const Execution a(sides.front(), {options.threads, within(0.1, 0.3).progress, Purpose::Editing});

    Json result{{"identity", identityOf(*match, a)}, {"shortcomings", shortcomingsOf(a.context())},
        {"assumed", match->restsOnTypicalFigures()}, {"audit", auditOfOwnRules(a, named, source, within(0.3, 0.3))},
        {"samples", Json::array()}, {"leftOut", Json::array()}, {"rules", Json::array()}, {"edits", Json::array()},
        {"warnings", Json::array()}, {"differenceCount", 0}, {"differences", Json::array()}};

    const auto addSide = [&](std::size_t side, const Execution& execution) {
        addSamples(result["samples"], side, execution);
        for (const Metric metric : metricsOfChangedBehaviour(a, execution))
            result["leftOut"].push_back(nameOf(metric));
    };
    for (std::size_t side = 0; side < study.values.size(); ++side)
        addSide(side, Execution(sides[side + 1], within(0.5, 0.5), &a));
    if (study.isSweep())
        return result;
    const Execution b(sides.back(), {options.threads, within(0.3, 0.5).progress, Purpose::Editing}, &a);
    addSamples(result["samples"], 0, a);
    addSide(1, b);
    addComparison(result, study, a, b, within(0.5, 1));
    return result;
}

} // namespace sightline
