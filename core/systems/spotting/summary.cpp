#include "core/systems/spotting/summary.h"

#include "core/world/words/phrases.h"

namespace sightline {
namespace {

class Summary {
public:
    Summary(const Explanation& explanation, const Execution& execution)
        : m_explanation(explanation)
        , m_execution(execution)
        , m_context(execution.context())
        , m_map(execution.match().map)
        , m_observer(m_context.label(explanation.question.observer))
    {
    }

    std::string text() const
    {
        if (m_explanation.decidingLine() == nullptr)
            return withoutCheck();
        if (m_explanation.reason == "asleep") {
            return fmt::format("Not spotted: {} was asleep, with no player within {}{}", m_observer,
                metres(m_context.rules->world.wakeRadius),
                (m_explanation.grid ? m_explanation.grid->outcome() : check().outcome) == Outcome::Passed
                    ? "; awake, it would have seen"
                    : "");
        }
        if (m_explanation.grid)
            return gridSummary(*m_explanation.grid, m_context, m_explanation.question.observer);
        return verdict() + (m_explanation.assumed ? " (assuming typical figures)" : "");
    }

private:
    const CheckReport& check() const { return *m_explanation.check; }
    std::string time(Tick tick) const { return m_context.clock().format(tick); }
    std::string decidingRay() const { return rayWords(check().deciding(), m_explanation.question, m_context); }

    std::string withoutCheck() const
    {
        const Question& question = m_explanation.question;
        for (const Presence presence : {Presence::Destroyed, Presence::Absent, Presence::NotYet}) {
            for (const UnitIndex unit : {question.observer, question.target}) {
                if (m_explanation.snapshot.unitStates[unit].presence != presence)
                    continue;
                if (presence == Presence::NotYet)
                    return fmt::format("Cannot tell: the recording has no position for {} yet", m_context.label(unit));
                const Tick since = latestOf(m_execution.timeline().presence(unit), question.tick)->tick;
                if (presence == Presence::Absent)
                    return fmt::format("Cannot tell: the recording has had no position for {} since {}",
                        m_context.label(unit), time(since));
                return fmt::format("Not spotted: {} was destroyed at {}, and wrecks neither see nor are checked",
                    m_context.label(unit), time(since));
            }
        }
        return {};
    }

    /// Between checks the last one stands, and it may say otherwise than one made now would.
    std::string verdict() const
    {
        const bool passes = check().outcome == Outcome::Passed;
        const bool stands = m_explanation.stands;
        const std::string at = metres(check().distance);
        if (check().outcome == Outcome::Unknown)
            return cannotTell();
        if (!m_explanation.due && passes && !stands)
            return fmt::format("No check was due{}, so {} has not seen it yet, but one now would pass{} at {}: {}",
                dueWords(), m_observer, byRay(), at, whyPassed());
        if (!m_explanation.due && !passes && stands)
            return fmt::format("No check was due{}, so {} still has it spotted, but one now would fail at {}: {}",
                dueWords(), m_observer, at, whyFailed());
        if (passes)
            return fmt::format("Spotted by {}{} at {}: {}", m_observer, byRay(), at, whyPassed());
        return fmt::format("Not spotted by {} at {}: {}", m_observer, at, whyFailed());
    }

    std::string byRay() const { return check().reason == Reason::Seen ? fmt::format(", {},", decidingRay()) : ""; }
    std::string dueWords() const { return m_explanation.next ? " until " + time(*m_explanation.next) : ""; }

    std::string whyPassed() const
    {
        if (check().reason == Reason::Proximity)
            return fmt::format("within {}, nothing hides a vehicle", metres(m_context.rules->spotting.proximity));
        const double margin = check().reach.least - check().distance;
        if (margin < 0.005)
            return "right on the limit";
        return fmt::format("{}{} inside the limit", check().spottingDistance ? "" : "at least ", metres(margin));
    }

    std::string whyFailed() const
    {
        if (check().reason == Reason::Smoke)
            return "smoke is all that hides it";
        if (check().reason == Reason::Blocked)
            return blockers();
        const double excess = check().distance - check().reach.most;
        const std::string by = excess < 0.005 ? "just" : metres(excess);
        if (!check().spottingDistance)
            return fmt::format(
                "{} beyond {}, the furthest that the missing figures could reach", by, metres(check().reach.most));
        const std::string cover = coverWords(check().deciding().line, m_map);
        return fmt::format("{} beyond the limit of {}{}", by, metres(check().reach.most),
            cover.empty() || check().environment == 0 ? "" : ", with cover from " + cover);
    }

    std::string blockers() const
    {
        std::vector<std::pair<std::string, std::size_t>> counts;
        for (const CheckedRay& ray : check().rays) {
            const std::string words = obstacleWords(*ray.line.nearestBlocker(), m_map);
            const auto found = std::ranges::find(counts, words, [](const auto& entry) { return entry.first; });
            ++(found != counts.end() ? *found : counts.emplace_back(words, 0)).second;
        }
        std::ranges::stable_sort(counts, std::greater{}, [](const auto& entry) { return entry.second; });
        const std::size_t total = check().rays.size();
        const std::string rays = total == 1 ? "the only ray"
            : total == 2                    ? "both rays"
                                            : fmt::format("all {} rays", total);
        const Obstacle first = *check().deciding().line.nearestBlocker();
        if (first.share == 0 && counts.size() == 1)
            return fmt::format("{} {} {}", rays, total == 1 ? "starts" : "start",
                first.kind == ObstacleKind::Terrain ? "under the ground" : "inside " + obstacleWords(first, m_map));
        constexpr std::size_t kMostNamed = 3;
        std::vector<std::string> parts;
        for (const auto& [words, count] : std::span(counts).first(std::min(counts.size(), kMostNamed)))
            parts.push_back(counts.size() == 1 ? words : fmt::format("{} ({})", words, count));
        if (counts.size() > kMostNamed)
            parts.emplace_back("more");
        return fmt::format("{} {} blocked by {}", rays, total == 1 ? "is" : "are", listed(parts));
    }

    /// What geometry alone shows, and what is missing.
    std::string cannotTell() const
    {
        const SightLine& line = check().deciding().line;
        const std::string& target = m_context.label(m_explanation.question.target);
        const std::string lacks = listed(m_explanation.missing);
        const std::string at = metres(check().distance);
        if (line.doubt && line.doubt->kind == ObstacleKind::NoMap)
            return fmt::format(
                "Cannot tell whether {} saw {} at {}: the recording lacks {}", m_observer, target, at, lacks);

        const std::string cover = coverWords(line, m_map);
        const std::string rays
            = fmt::format("{} of {} {}, {}", check().count(line.clearance()), counted(check().rays.size(), "ray"),
                line.doubt ? "not blocked" : "open", cover.empty() ? "no cover" : "through " + cover);
        const std::string needs = !check().viewRange && check().neededViewRange
            ? fmt::format(" and needed a view range of {}{}", check().ownCamouflage ? "" : "at least ",
                  metres(*check().neededViewRange))
            : "";
        return fmt::format("{} {} a line of sight to {} at {} ({}){}, but the recording lacks {}", m_observer,
            line.doubt ? "may have had" : "had", target, at, rays, needs, lacks);
    }

    const Explanation& m_explanation;
    const Execution& m_execution;
    const MatchContext& m_context;
    const Map& m_map;
    const std::string& m_observer;
};

} // namespace

std::string summaryOf(const Explanation& explanation, const Execution& execution)
{
    return sentence(Summary(explanation, execution).text());
}

std::string rayWords(const CheckedRay& ray, const Question& question, const MatchContext& context)
{
    return fmt::format("{} to {}", context.unitStats[question.observer].body.spotters[ray.spotter].name,
        context.unitStats[question.target].body.checkPoints[ray.point].name);
}

std::string coverWords(const SightLine& line, const Map& map)
{
    constexpr std::size_t kMostNamed = 2;
    std::vector<std::string> ids;
    for (const Cover& cover : line.foliage) {
        if (cover.counted())
            ids.push_back(map.foliage[cover.crossing.index].id);
    }
    return ids.size() > kMostNamed ? counted(ids.size(), "foliage volume") : listed(ids);
}

std::string clearanceWords(const SightLine& line, const Map& map)
{
    const auto place = [&](const Obstacle& obstacle) { return metres(obstacle.share * length(line.ray.step())); };
    if (const auto blocker = line.nearestBlocker()) {
        if (blocker->share > 0)
            return fmt::format("blocked by {} at {}", obstacleWords(*blocker, map), place(*blocker));
        return blocker->kind == ObstacleKind::Terrain ? "blocked: it starts under the ground"
                                                      : "blocked: it starts inside " + obstacleWords(*blocker, map);
    }
    const std::string cover = coverWords(line, map);
    const std::string through
        = cover.empty() ? "" : fmt::format(", through {} ({})", cover, fractionText(line.foliageSum));
    if (!line.doubt)
        return "open" + through;
    if (line.doubt->kind == ObstacleKind::NoMap)
        return "uncertain: there is no map";
    return fmt::format("uncertain: {} at {}{}", obstacleWords(*line.doubt, map), place(*line.doubt), through);
}

} // namespace sightline
