#include "core/tools/compare/measures.h"

#include "core/tools/encounters/encounters.h"
#include "core/tools/explain/episodes.h"

namespace sightline {
namespace {

/// Fixed, not taken from the rules, so that both sides are measured by one yardstick.
constexpr double kSoonSeconds = 5;

class UnitMeasurer {
public:
    UnitMeasurer(const Execution& execution, UnitIndex unit)
        : m_timeline(execution.timeline())
        , m_match(execution.match())
        , m_unit(unit)
        , m_soon(m_match.clock().ticks(kSoonSeconds))
        , m_episodes(episodesOf(execution, unit))
        , m_keepsMeters(meterScaleOf(execution.context().declaredStats(unit), execution.rules()))
    {
        countTicks(execution.context().teamCount());
    }

    TableBy<Metric, Sample> run(const std::vector<Encounter>& encounters)
    {
        if (m_present == 0)
            return {};
        const Tick opens = m_match.info.opensAt;
        if (!m_episodes.empty() && m_episodes.front().from >= opens && !isEverUnknown(0, m_episodes.front().from))
            add(Metric::TimeToFirstSpot,
                m_match.clock().seconds(m_episodes.front().from - m_timeline.presence(m_unit).front().tick));
        int returns = 0;
        std::map<TeamIndex, Tick> lastSeen;
        for (const Episode& episode : m_episodes) {
            const auto [last, first] = lastSeen.try_emplace(episode.team);
            returns += !first && episode.from >= opens && episode.from - last->second < m_soon ? 1 : 0;
            last->second = episode.until;
        }
        for (const Event& event : between(m_timeline.events(), opens, kNever)) {
            if (event.unit == m_unit && event.kind == EventKind::Shot)
                addShot(event.tick);
            if (event.unit == m_unit && event.distance
                && isUnseen(m_timeline.visibilityAt(event.team, m_unit, event.tick - 1)))
                add(Metric::SpottingDistance, *event.distance);
        }
        if (m_known > 0) {
            add(Metric::TimeSpotted, 100.0 * m_shown / m_known);
            add(Metric::Flicker, returns * 600 / m_match.clock().seconds(m_known));
        }
        if (m_keepsMeters)
            addEncounters(encounters);
        if (opens == 0)
            add(Metric::RaysCast,
                static_cast<double>(m_timeline.raysCastBy(m_unit)) / m_match.clock().seconds(m_present));
        return m_samples;
    }

private:
    void add(Metric metric, double value) { m_samples[metric].add(value, sheetOf(metric).binWidth); }

    bool isEverUnknown(Tick first, Tick last) const
    {
        return std::ranges::any_of(between(m_timeline.events(), first, last),
            [&](const Event& event) { return event.unit == m_unit && event.kind == EventKind::Unknown; });
    }

    void addEncounters(const std::vector<Encounter>& encounters)
    {
        int count = 0;
        bool sure = true;
        for (const Encounter& encounter : encounters) {
            if (encounter.guard != m_unit)
                continue;
            sure = sure && encounter.known;
            if (!encounter.known)
                continue;
            ++count;
            add(Metric::UnfairEncounters, encounter.flags.empty() ? 0 : 100);
            if (encounter.peak)
                add(Metric::StretchedSecond, m_match.clock().seconds(*encounter.stretch()));
        }
        if (sure)
            add(Metric::Encounters, count * 600 / m_match.clock().seconds(m_present));
    }

    void countTicks(TeamIndex teams)
    {
        std::vector<Tick> changes{m_match.info.opensAt, m_match.end + 1};
        const auto collect = [&](const auto& entries) {
            for (const auto& entry : entries)
                changes.push_back(std::max(entry.tick, m_match.info.opensAt));
        };
        collect(m_timeline.presence(m_unit));
        for (TeamIndex team = 0; team < teams; ++team)
            collect(m_timeline.visibility(team, m_unit));
        std::ranges::sort(changes);
        for (std::size_t index = 0; index + 1 < changes.size(); ++index) {
            const Tick tick = changes[index];
            const Tick length = isCheckable(m_timeline.presenceAt(m_unit, tick)) ? changes[index + 1] - tick : 0;
            const bool shown = m_timeline.isShownAt(m_unit, tick);
            m_present += length;
            m_shown += shown ? length : 0;
            m_known += shown || m_timeline.isHiddenAt(m_unit, tick) ? length : 0;
        }
    }

    /// A shot takes effect before its tick's checks, so what counts is how things stood just before.
    void addShot(Tick tick)
    {
        const bool unseen = m_timeline.isHiddenAt(m_unit, tick - 1);
        if (unseen || m_timeline.isShownAt(m_unit, tick - 1))
            add(Metric::ShotsFromUnseen, unseen ? 100 : 0);
        const auto follows
            = [&](const Episode& episode) { return episode.from >= tick && episode.from < tick + m_soon; };
        if (const bool spotted = std::ranges::any_of(m_episodes, follows);
            unseen && (spotted || !isEverUnknown(tick, tick + m_soon)))
            add(Metric::SpottedAfterFiring, spotted ? 100 : 0);
    }

    const Timeline& m_timeline;
    const Match& m_match;
    UnitIndex m_unit;
    Tick m_soon;
    std::vector<Episode> m_episodes;
    bool m_keepsMeters;
    Tick m_present = 0;
    Tick m_known = 0;
    Tick m_shown = 0;
    TableBy<Metric, Sample> m_samples;
};

} // namespace

const MetricSheet& sheetOf(Metric metric)
{
    static constexpr std::array<MetricSheet, kCountOf<Metric>> kSheets{{
        {"Time to first spot", "s", "From a unit's appearing to its first spot, for each unit that is spotted at all.",
            20},
        {"Spotting distance", "m", "At each spot of a unit that was not shown to that team.", 30},
        {"Time spent spotted", "%", "For each unit, the share of its life for which an enemy team is shown it.", 5},
        {"Spotted after firing", "%", "Of the shots fired while hidden, those followed by a spot within 5 s.", 5, true},
        {"Shots from unseen enemies", "%", "Of all shots, those whose shooter was hidden.", 5, true},
        {"Flicker", "in 10 min", "For each unit, how often it is spotted again within 5 s of being hidden.", 1},
        {"Rays cast", "a second", "For each unit as observer, by a server that stops at the ray that settles a check.",
            25},
        {"Encounters", "in 10 min", "For each guard or countersniper, how often it leaves idle.", 1},
        {"Stretched second", "s", "From leaving idle to a full meter, for each encounter that gets there.", 0.5},
        {"Unfair encounters", "%", "Of all encounters, those too short, with a skipped state, or with an early shot.",
            5, true},
    }};
    return kSheets[static_cast<std::size_t>(metric)];
}

void Sample::add(double value, double binWidth)
{
    ++count;
    thousandths += std::llround(value * 1000);
    ++bins[static_cast<std::size_t>(std::clamp<double>(value / binWidth, 0, kBins - 1))];
}

Sample& Sample::operator+=(const Sample& other)
{
    count += other.count;
    thousandths += other.thousandths;
    std::ranges::transform(bins, other.bins, bins.begin(), std::plus{});
    return *this;
}

std::optional<double> meanOf(std::int64_t thousandths, std::int64_t count)
{
    return count == 0 ? std::nullopt
                      : std::optional(static_cast<double>(thousandths) / static_cast<double>(count) / 1000);
}

std::vector<Metric> metricsOfChangedBehaviour(const Execution& recorded, const Execution& other)
{
    const auto alertsOf = [](const Execution& side) {
        std::vector<Event> alerts;
        std::ranges::copy_if(side.timeline().events(), std::back_inserter(alerts),
            [](const Event& event) { return event.kind == EventKind::Alert; });
        return alerts;
    };
    const auto isGuardsShot = [&](const Event& event) {
        return event.kind == EventKind::Shot && recorded.context().declaredStats(event.unit).mind != Mind::None;
    };
    if (std::ranges::none_of(recorded.timeline().events(), isGuardsShot)
        || (alertsOf(recorded) == alertsOf(other)
            && recorded.rules().stealth.reaction == other.rules().stealth.reaction))
        return {};
    return {Metric::SpottedAfterFiring, Metric::ShotsFromUnseen, Metric::UnfairEncounters};
}

std::map<Group, TableBy<Metric, Sample>> measure(const Execution& execution)
{
    const Match& match = execution.match();
    const std::vector<Encounter> encounters = encountersOf(execution);
    std::map<Group, TableBy<Metric, Sample>> groups;
    for (UnitIndex index = 0; index < match.units.size(); ++index) {
        const Unit& unit = match.units[index];
        const TableBy<Metric, Sample> samples = UnitMeasurer(execution, index).run(encounters);
        for (const Group& group : {Group{Grouping::All, "all"},
                 Group{Grouping::Map, match.info.mapName.empty() ? "not stated" : match.info.mapName},
                 Group{Grouping::Class, std::string(nameOf(unit.unitClass))}, Group{Grouping::Team, unit.team}}) {
            for (const Metric metric : allOf<Metric>())
                groups[group][metric] += samples[metric];
        }
    }
    return groups;
}

} // namespace sightline
