#include "core/systems/spotting/summary.h"

#include "core/world/words/phrases.h"

namespace sightline {
namespace {

class Summary {
public:
    Summary(const CheckReport& check, const Pairing& pair, const Explanation& explanation)
        : m_check(check)
        , m_explanation(explanation)
        , m_context(pair.context)
        , m_map(pair.surroundings.map)
        , m_observer(m_context.label(pair.observerIndex))
    {
    }

    std::string text() const { return verdict() + (m_explanation.assumed ? " (assuming typical figures)" : ""); }

private:
    std::string time(Tick tick) const { return m_context.clock().format(tick); }
    std::string decidingRay() const
    {
        return m_explanation.rays.wordsFor(m_explanation.rays.list[m_check.decidingRay]);
    }

    /// Between checks the last one stands, and it may say otherwise than one made now would.
    std::string verdict() const
    {
        const bool passes = m_check.outcome == Outcome::Passed;
        const bool stands = m_explanation.stands;
        const std::string at = metres(m_check.distance);
        if (m_check.outcome == Outcome::Unknown)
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

    std::string byRay() const { return m_check.reason == Reason::Seen ? fmt::format(", {},", decidingRay()) : ""; }
    std::string dueWords() const { return m_explanation.next ? " until " + time(*m_explanation.next) : ""; }

    std::string whyPassed() const
    {
        if (m_check.reason == Reason::Proximity)
            return fmt::format("within {}, nothing hides {}", metres(m_context.rules->spotting.proximity),
                classWords(m_context.match->units[m_explanation.question.target].unitClass));
        const double margin = m_check.reach.least - m_check.distance;
        if (margin < 0.005)
            return "right on the limit";
        return fmt::format("{}{} inside the limit", m_check.spottingDistance ? "" : "at least ", metres(margin));
    }

    std::string whyFailed() const
    {
        if (m_check.reason == Reason::Smoke)
            return "smoke is all that hides it";
        if (m_check.reason == Reason::Blocked)
            return m_explanation.rays.blockedWords(m_map);
        const double excess = m_check.distance - m_check.reach.most;
        const std::string by = excess < 0.005 ? "just" : metres(excess);
        if (!m_check.spottingDistance)
            return fmt::format(
                "{} beyond {}, the furthest that the missing figures could reach", by, metres(m_check.reach.most));
        const std::string cover = coverWords(m_check.deciding().line, m_map);
        return fmt::format("{} beyond the limit of {}{}", by, metres(m_check.reach.most),
            cover.empty() || m_check.environment == 0 ? "" : ", with cover from " + cover);
    }

    /// What geometry alone shows, and what is missing.
    std::string cannotTell() const
    {
        const SightLine& line = m_check.deciding().line;
        const std::string& target = m_context.label(m_explanation.question.target);
        const std::string lacks = listed(m_explanation.missing);
        const std::string at = metres(m_check.distance);
        if (line.doubt && line.doubt->kind == ObstacleKind::NoMap)
            return fmt::format(
                "Cannot tell whether {} saw {} at {}: the recording lacks {}", m_observer, target, at, lacks);

        const std::string cover = coverWords(line, m_map);
        const auto through = std::ranges::count_if(m_check.rays, [&](const CheckedRay& ray) {
            return ray.line.clearance() == line.clearance() && !ray.line.foliage.empty();
        });
        const std::string bare = through == 0 ? "no cover"
            : line.foliage.empty()            ? fmt::format("{} through foliage, but not the clearest", through)
                                              : "through foliage that gives no cover";
        const std::string rays
            = fmt::format("{} of {} {}, {}", m_check.count(line.clearance()), counted(m_check.rays.size(), "ray"),
                line.doubt ? "not blocked" : "open", cover.empty() ? bare : "through " + cover);
        const std::string needs = !m_check.viewRange && m_check.neededViewRange
            ? fmt::format(" and needed a view range of {}{}", m_check.ownCamouflage ? "" : "at least ",
                  metres(*m_check.neededViewRange))
            : "";
        return fmt::format("{} {} a line of sight to {} at {} ({}){}, but the recording lacks {}", m_observer,
            line.doubt ? "may have had" : "had", target, at, rays, needs, lacks);
    }

    const CheckReport& m_check;
    const Explanation& m_explanation;
    const MatchContext& m_context;
    const Map& m_map;
    const std::string& m_observer;
};

} // namespace

std::string summaryOf(const CheckReport& check, const Pairing& pair, const Explanation& explanation)
{
    return sentence(Summary(check, pair, explanation).text());
}

} // namespace sightline
