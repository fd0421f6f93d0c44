#include "core/tools/validate/continuity.h"

#include <map>

namespace sightline {
namespace {

/// Two poses of a unit with nothing between them.
struct Leap {
    Tick from = 0;
    Tick to = 0;
    Vec3 start;
    Vec3 end;

    double metres() const { return distance(start, end); }
};

class ContinuityCheck {
public:
    explicit ContinuityCheck(const Match& match)
        : m_match(match)
        , m_deaths(match.units.size(), kNever)
    {
        for (const InputEvent& inputEvent : match.inputEvents) {
            if (const auto* gap = inputEvent.as<Gap>())
                m_gaps.emplace_back(inputEvent.tick, gap->until);
            if (const auto* spawn = inputEvent.as<Spawn>())
                m_deaths[spawn->unit] = kNever;
            if (const auto* death = inputEvent.as<Destroyed>())
                m_deaths[death->unit] = std::min(m_deaths[death->unit], inputEvent.tick);
        }
    }

    void run(Doubts& doubts)
    {
        for (UnitIndex unit = 0; unit < m_match.units.size(); ++unit) {
            std::vector<Leap> leaps = leapsOf(unit);
            if (!checkAfterDeath(unit) && !checkJumps(unit, leaps))
                checkHoles(unit, std::move(leaps));
            if (m_match.tracks[unit].samples.empty() && m_match.info.recorder == kNoUnit)
                note("no-pose", unit, 0, "has no pose", "record one, or leave the unit out");
        }
        for (const auto& [kind, finding] : m_findings)
            doubts.push_back(seenAt({kind,
                                        fmt::format("unit \"{}\" {}{}", m_match.units[finding.unit].label(),
                                            finding.what, andOthers(finding.units)),
                                        finding.cure, finding.touches},
                finding.unit, finding.tick));
    }

private:
    /// The first of a kind, and how many units it befalls.
    struct Finding {
        UnitIndex unit = 0;
        Tick tick = 0;
        std::string what;
        std::string cure;
        std::size_t units = 0;
        std::vector<Touch> touches = {};
    };

    void note(const char* kind, UnitIndex unit, Tick tick, const std::string& what, const char* cure)
    {
        ++m_findings.try_emplace(kind, Finding{unit, tick, what, cure}).first->second.units;
    }

    void distrust(const char* kind, UnitIndex unit, Tick from, Tick until = 0)
    {
        m_findings.at(kind).touches.push_back({Doubted::Unit, unit, from, until});
    }

    std::string timeOf(Tick tick) const { return m_match.clock().format(tick); }

    std::vector<Leap> leapsOf(UnitIndex unit) const
    {
        const std::vector<PoseSample>& samples = m_match.tracks[unit].samples;
        std::vector<Leap> leaps;
        leaps.reserve(samples.size());
        for (std::size_t index = 1; index < samples.size(); ++index) {
            const PoseSample& earlier = samples[index - 1];
            const PoseSample& later = samples[index];
            const auto covers = [&](const std::pair<Tick, Tick>& gap) {
                return gap.first <= later.tick && gap.second > earlier.tick;
            };
            if (!earlier.absent() && !later.absent() && !later.spawned() && std::ranges::none_of(m_gaps, covers))
                leaps.push_back({earlier.tick, later.tick, positionOf(earlier), positionOf(later)});
        }
        return leaps;
    }

    bool checkAfterDeath(UnitIndex unit)
    {
        constexpr double kFurthestRoll = 100;
        const Track& track = m_match.tracks[unit];
        const auto wreck = m_deaths[unit] == kNever || !keepsToTheGround(m_match.units[unit])
            ? std::nullopt
            : track.poseAt(m_deaths[unit], track.countThrough(m_deaths[unit]));
        if (!wreck)
            return false;
        for (const PoseSample& sample : between(track.samples, m_deaths[unit], kNever)) {
            if (!sample.absent() && groundDistance(wreck->position, positionOf(sample)) > kFurthestRoll) {
                note("reused-id", unit, sample.tick,
                    fmt::format("is destroyed at {} but far from its wreck at {}, so its id is likely reused",
                        timeOf(m_deaths[unit]), timeOf(sample.tick)),
                    "write \"spawn\" where it lives again, or give it a new id");
                distrust("reused-id", unit, m_deaths[unit] + 1);
                return true;
            }
        }
        return false;
    }

    bool checkJumps(UnitIndex unit, const std::vector<Leap>& leaps)
    {
        // Networked positions arrive unevenly, so a short jump is no teleport however quick it is.
        const bool flies = m_match.units[unit].unitClass == UnitClass::Aircraft;
        const double fastest = flies ? 3000 : 100;
        const double shortest = flies ? 1000 : 25;
        std::vector<Leap> jumps;
        std::ranges::copy_if(leaps, std::back_inserter(jumps), [&](const Leap& leap) {
            return leap.metres() > std::max(shortest, fastest * m_match.clock().seconds(leap.to - leap.from));
        });
        if (jumps.empty())
            return false;
        const Leap& first = jumps.front();
        if (jumps.size() > 3 && distance(first.start, jumps[1].end) < first.metres() / 4) {
            note("reused-id", unit, first.to,
                fmt::format("jumps to and fro between places {:.0f} m apart from {} on, so its id is likely reused",
                    first.metres(), timeOf(first.to)),
                "give each unit an id of its own");
            // One that stays a while in each place may really teleport.
            if (jumps.size() >= 10 && jumps.size() * 3 > leaps.size() * 2)
                distrust("reused-id", unit, first.from);
        } else {
            note("teleport", unit, first.to, fmt::format("teleports {:.0f} m at {}", first.metres(), timeOf(first.to)),
                "write \"absent\" before a jump, and \"spawn\" where a unit lives again");
        }
        return true;
    }

    /// A recorder may leave out the poses of a unit that stands still, so only a hole that it moved in counts.
    void checkHoles(UnitIndex unit, std::vector<Leap> leaps)
    {
        constexpr std::size_t kFewestLeaps = 10;
        constexpr double kShortestHole = 2;
        constexpr double kUnmoved = 5;
        const auto ticksOf = [](const Leap& leap) { return leap.to - leap.from; };
        const auto mayBeAHole = [&, shortest = m_match.clock().ticks(kShortestHole)](
                                    const Leap& leap) { return ticksOf(leap) > shortest && leap.metres() > kUnmoved; };
        if (leaps.size() < kFewestLeaps || !keepsToTheGround(m_match.units[unit])
            || std::ranges::none_of(leaps, mayBeAHole))
            return;
        std::ranges::nth_element(leaps, leaps.begin() + std::ssize(leaps) / 2, std::greater{}, ticksOf);
        const Tick longest = 8 * ticksOf(leaps[leaps.size() / 2]);
        std::erase_if(leaps, [&](const Leap& leap) { return ticksOf(leap) <= longest || !mayBeAHole(leap); });
        if (leaps.empty())
            return;
        std::ranges::sort(leaps, {}, &Leap::from);
        const Leap& hole = *std::ranges::max_element(leaps, {}, ticksOf);
        note("gap", unit, hole.from,
            fmt::format("has a gap in its poses from {} to {}, and is drawn straight across its {:.0f} m",
                timeOf(hole.from), timeOf(hole.to), hole.metres()),
            "write \"absent\" or \"gap\" where the position is not known");
        for (const Leap& leap : leaps)
            distrust("gap", unit, leap.from + 1, leap.to);
    }

    const Match& m_match;
    std::vector<Tick> m_deaths;
    std::vector<std::pair<Tick, Tick>> m_gaps;
    std::map<std::string, Finding> m_findings;
};

} // namespace

void checkContinuity(const Match& match, Doubts& doubts)
{
    ContinuityCheck(match).run(doubts);
}

void checkRecordedGaps(const Match& match, Doubts& doubts)
{
    std::vector<const InputEvent*> gaps;
    std::vector<Touch> lostShots;
    double seconds = 0;
    for (const InputEvent& inputEvent : match.inputEvents) {
        if (const auto* gap = inputEvent.as<Gap>(); gap != nullptr && gap->until > inputEvent.tick) {
            gaps.push_back(&inputEvent);
            lostShots.push_back({Doubted::Shots, kNoUnit, inputEvent.tick, gap->until});
            seconds += match.clock().seconds(gap->until - inputEvent.tick);
        }
    }
    if (!gaps.empty())
        doubts.push_back(seenAt({"gap",
                                    fmt::format("the recorder lost {:.1f} s in {}, first at {}", seconds,
                                        counted(gaps.size(), "gap"), match.clock().format(gaps.front()->tick)),
                                    "flush it more often, enlarge its buffer, or free the disk", lostShots},
            kNoUnit, gaps.front()->tick));
}

} // namespace sightline
