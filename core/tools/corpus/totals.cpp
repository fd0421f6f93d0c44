#include "core/tools/corpus/totals.h"

#include "core/foundation/math/random.h"
#include "core/tools/audit/audit.h"
#include "core/tools/compare/headline.h"
#include "core/tools/corpus/open_command.h"

namespace sightline {
namespace {

/// With fewer, resampling says too little to print.
constexpr std::size_t kFewestForInterval = 5;
/// Where teams are clans, there is no end to their names.
constexpr std::size_t kMostGroups = 100;

constexpr std::string_view kRecordedShots
    = "guards fired by what they knew in the recording, and under the other rules they would have known otherwise";

/// How often a match is drawn in one resampling: Poisson with a mean of 1, which needs no count of the others.
std::uint8_t drawsOf(double chance)
{
    double term = 0.36787944117144233;
    std::uint8_t draws = 0;
    for (double below = term; chance >= below && draws < 12; below += term)
        term /= ++draws;
    return draws;
}

Json rounded(std::optional<double> value)
{
    return value ? Json(std::round(*value * 1000) / 1000 + 0.0) : Json();
}

Json middle95(std::vector<double> values, std::size_t matches)
{
    if (matches < kFewestForInterval || values.empty())
        return {};
    std::ranges::sort(values);
    return {rounded(values[values.size() / 40]), rounded(values[values.size() - 1 - values.size() / 40])};
}

std::optional<double> shift(std::optional<double> from, std::optional<double> to)
{
    return from && to ? std::optional(*to - *from) : std::nullopt;
}

} // namespace

void Totals::addFailure(const Path& file, const std::string& message)
{
    m_files[file] = {{"path", file.string()}, {"status", "failed"}, {"message", message}};
}

void Totals::add(const Path& file, const Json& result)
{
    const std::string identity = result.at("identity");
    if (const auto [first, fresh] = m_firstFileOf.try_emplace(identity, file); !fresh) {
        m_files[file] = {{"path", file.string()}, {"status", "duplicate"},
            {"message", std::string(kSameMatchAs) + first->second.string()}};
        return;
    }
    const std::vector<std::string> shortcomings = result.at("shortcomings");
    Json& line = m_files[file] = {{"path", file.string()}, {"status", shortcomings.empty() ? "done" : "partial"}};
    if (!shortcomings.empty())
        line["message"] = listed(shortcomings);
    m_assumed = m_assumed || result.at("assumed");
    for (const Json& name : result.at("leftOut"))
        m_leftOut.insert(parseName<Metric>(name.get<std::string>(), "a measure"));
    m_differenceCount += result.at("differenceCount").get<std::size_t>();

    std::size_t transitions = 0;
    for (const auto& [status, count] : result.at("audit").items()) {
        m_audit[status] += count.get<std::size_t>();
        transitions += count.get<std::size_t>();
    }
    m_audited += transitions > 0 ? 1 : 0;
    for (const Json& rule : result.at("rules")) {
        auto& counts = m_rules[{rule.at(0), rule.at(1), rule.at(2)}];
        for (std::size_t index = 0; index < counts.size(); ++index)
            counts[index] += rule.at(3 + index).get<std::size_t>();
    }
    for (const Json& edit : result.at("edits")) {
        EditEffect& effect = m_edits[edit.at(0)];
        effect.words = edit.at(1);
        effect.differences += edit.at(2).get<std::size_t>();
        for (const auto& [unitClass, milliseconds] : edit.at(3).get<std::map<UnitClass, std::int64_t>>())
            effect.milliseconds[unitClass] += milliseconds;
    }
    for (const Json& warning : result.at("warnings")) {
        ++m_warningCount;
        if (m_warnings.emplace(file.string(), warning); m_warnings.size() > kMostGroups)
            m_warnings.erase(std::prev(m_warnings.end()));
    }
    Random random(std::stoull(identity, nullptr, 16));
    Weights weights{};
    std::ranges::generate(weights, [&] { return drawsOf(random.unit()); });
    addSamples(result.at("samples"), weights);
    addDifferences(file, result.at("differences"));
    if (!m_study.isSweep())
        addHeatMap(heatMapFrom(result.at("heatMap")));
}

/// Where every match has a map of its own, only some are kept; which ones does not depend on the order.
void Totals::addHeatMap(const HeatMap& heat)
{
    if (const auto [kept, fresh] = m_heatMaps.try_emplace(heat.identity(), heat); !fresh)
        kept->second += heat;
    if (m_heatMaps.size() > kMostGroups)
        m_heatMaps.erase(std::prev(m_heatMaps.end()));
}

Json Totals::heatMapsJson() const
{
    constexpr std::size_t kMostShown = 6;
    std::vector<const HeatMap*> maps;
    for (const auto& [identity, heat] : m_heatMaps) {
        if (!heat.milliseconds.empty())
            maps.push_back(&heat);
    }
    std::ranges::stable_sort(maps, std::greater{}, [](const HeatMap* heat) { return heat->milliseconds.size(); });
    Json list = Json::array();
    for (const HeatMap* heat : std::span(maps).first(std::min(maps.size(), kMostShown)))
        list.push_back(toJson(*heat));
    return list;
}

std::string Totals::headline(const Json& measures) const
{
    std::vector<MeasureShift> shifts;
    for (const Json& row : measures) {
        const Metric metric = parseName<Metric>(row.at("measure").get<std::string>(), "a measure");
        const Group group{parseName<Grouping>(row.at("by").get<std::string>(), "a group"), row.at("group")};
        const std::vector<Series>& sides = m_series.at({metric, group});
        const Json& interval = row.at("change").at("interval");
        shifts.push_back({metric, group, {sides[0].sample, sides[1].sample},
            interval.is_null() ? m_firstFileOf.size() >= kFewestForInterval : interval[0] <= 0 && interval[1] >= 0});
    }
    std::map<std::string, std::size_t> caused;
    for (const auto& [change, counts] : m_rules)
        caused[change.key] += counts[2];
    return m_firstFileOf.empty() ? "No match could be compared."
                                 : headlineOf(shifts, m_differenceCount, caused, m_edits, m_firstFileOf.size());
}

Json Totals::editsJson() const
{
    std::vector<Json> edits;
    for (const auto& [key, effect] : m_edits) {
        Json seconds = Json::object();
        for (const auto& [unitClass, milliseconds] : effect.milliseconds)
            seconds[std::string(nameOf(unitClass))]
                = rounded(static_cast<double>(milliseconds) / 1000 / static_cast<double>(m_firstFileOf.size()));
        edits.push_back({{"key", key}, {"change", effect.words}, {"differences", effect.differences},
            {"secondsSeen", seconds}, {"summary", exposureWords(effect, m_firstFileOf.size())}});
    }
    std::ranges::stable_sort(
        edits, std::greater{}, [](const Json& edit) { return edit.at("differences").get<std::size_t>(); });
    return edits;
}

void Totals::addSamples(const Json& samples, const Weights& weights)
{
    for (const Json& row : samples) {
        Group group{parseName<Grouping>(row.at(1).get<std::string>(), "a group"), row.at(2)};
        std::set<std::string>& names = m_groupNames[group.by];
        if (names.size() < kMostGroups)
            names.insert(group.name);
        if (!names.contains(group.name))
            group.name = "all others";
        std::vector<Series>& sides = m_series[{parseName<Metric>(row.at(3).get<std::string>(), "a measure"), group}];
        sides.resize(m_study.sides());
        Series& series = sides.at(row.at(0));
        const Sample sample{row.at(4), row.at(5), row.at(6)};
        series.sample += sample;
        ++series.matches;
        for (std::size_t index = 0; index < kResamplings; ++index) {
            series.resampled[index].first += weights[index] * sample.thousandths;
            series.resampled[index].second += weights[index] * sample.count;
        }
    }
}

void Totals::addDifferences(const Path& file, const Json& differences)
{
    for (Json difference : differences) {
        difference.update({{"path", file.string()}, {"command", openCommandFor(m_study, file, difference)}});
        m_largest.push_back(std::move(difference));
    }
    std::ranges::stable_sort(m_largest, {}, [](const Json& difference) {
        return std::pair(-difference.at("seconds").get<double>(), difference.at("path").get<std::string>());
    });
    m_largest.resize(std::min(m_largest.size(), m_study.mostDifferences));
}

Json Totals::auditJson() const
{
    std::size_t transitions = 0;
    for (const auto& [status, count] : m_audit)
        transitions += status == nameOf(ClaimStatus::Unknown) ? 0 : count;
    Json json{{"matches", m_audited}, {"transitions", transitions}, {"agreement", nullptr}, {"counts", m_audit}};
    if (transitions > 0)
        json["agreement"]
            = static_cast<double>(m_audit.at("agrees") + m_audit.at("timing")) / static_cast<double>(transitions);
    return json;
}

Json Totals::measuresJson() const
{
    const auto mean = [](const Series& series) { return meanOf(series.sample.thousandths, series.sample.count); };
    const auto meanIn
        = [](const Series& series, std::size_t draw) { return std::apply(meanOf, series.resampled[draw]); };
    const auto intervalOf = [](std::size_t matches, const auto& figureIn) {
        std::vector<double> values;
        for (std::size_t draw = 0; draw < kResamplings; ++draw) {
            if (const std::optional<double> value = figureIn(draw))
                values.push_back(*value);
        }
        return middle95(values, matches);
    };
    Json list = Json::array();
    for (const auto& entry : m_series) {
        const auto& [metric, group] = entry.first;
        if (m_leftOut.contains(metric))
            continue;
        const std::vector<Series>& sides = entry.second;
        const MetricSheet& sheet = sheetOf(metric);
        Json row{{"measure", nameOf(metric)}, {"unit", sheet.unit}, {"by", nameOf(group.by)}, {"group", group.name},
            {"binWidth", sheet.binWidth}};
        for (std::size_t side = 0; side < sides.size(); ++side) {
            const Series& series = sides[side];
            const Json figures{{"count", series.sample.count}, {"mean", rounded(mean(series))},
                {"interval", intervalOf(series.matches, [&](std::size_t draw) { return meanIn(series, draw); })},
                {"distribution", series.sample.bins}};
            if (m_study.isSweep())
                row["points"].push_back(figures);
            else
                row[side == 0 ? "a" : "b"] = figures;
        }
        // Both sides are resampled with the same matches, so what the matches have in common cancels.
        if (!m_study.isSweep())
            row["change"] = {{"mean", rounded(shift(mean(sides[0]), mean(sides[1])))},
                {"interval", intervalOf(std::min(sides[0].matches, sides[1].matches), [&](std::size_t draw) {
                     return shift(meanIn(sides[0], draw), meanIn(sides[1], draw));
                 })}};
        list.push_back(std::move(row));
    }
    return list;
}

Json sidesOf(const Study& study)
{
    const auto describe
        = [](const std::string& rules, const char* otherwise, const std::vector<std::string>& settings) {
              return (rules.empty() ? otherwise : rules) + (settings.empty() ? "" : " with " + listed(settings));
          };
    Json sides{{"a", describe(study.source.rules, "each match's own rules", study.source.settings)}};
    std::vector<std::string> changes = study.against.settings;
    std::ranges::transform(
        study.against.maps, std::back_inserter(changes), [](const Path& map) { return map.string(); });
    changes.insert(changes.end(), study.against.stats.begin(), study.against.stats.end());
    if (!study.isSweep())
        sides["b"] = describe(study.against.rules, "A", changes);
    return sides;
}

Json Totals::report() const
{
    Json json{{"audit", auditJson()},
        {"limit", "Movement is as recorded, so this measures exposure, not who would have won."},
        {"assumed", m_assumed}};
    json.update(sidesOf(m_study));
    json["leftOut"] = Json::array();
    for (const Metric metric : m_leftOut)
        json["leftOut"].push_back({{"measure", nameOf(metric)}, {"why", kRecordedShots}});
    if (m_study.isSweep()) {
        json.update({{"key", m_study.key}, {"values", m_study.values}});
    } else {
        json.update({{"rules", Json::array()}, {"differenceCount", m_differenceCount}, {"differences", m_largest}});
        for (const auto& [change, counts] : m_rules)
            json["rules"].push_back({{"key", change.key}, {"a", change.from}, {"b", change.to}, {"ran", counts[0]},
                {"decided", counts[1]}, {"differences", counts[2]}});
        json.update({{"edits", editsJson()}, {"warningCount", m_warningCount}, {"warnings", Json::array()}});
        for (const auto& [path, message] : m_warnings)
            json["warnings"].push_back({{"path", path}, {"message", message}});
        if (m_files.size() == 1)
            std::ranges::stable_sort(json["differences"].get_ref<Json::array_t&>(), {},
                [](const Json& one) { return one.at("from").get<double>(); });
    }
    json.update({{"measures", measuresJson()},
        {"counts", {{"done", 0}, {"partial", 0}, {"duplicate", 0}, {"failed", 0}}}, {"files", Json::array()}});
    if (!m_study.isSweep())
        json.update({{"headline", headline(json["measures"])}, {"heatMaps", heatMapsJson()}});
    for (const auto& [path, line] : m_files) {
        json["files"].push_back(line);
        Json& count = json["counts"][line.at("status").get<std::string>()];
        count = count.get<std::size_t>() + 1;
    }
    return json;
}

} // namespace sightline
