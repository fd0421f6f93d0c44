#include "core/data/replay/intake.h"

#include "core/data/replay/spelling.h"
#include "core/foundation/limits.h"

namespace sightline {

void clearTimedRecords(Match& match)
{
    for (Track& track : match.tracks)
        track = {};
    match.inputEvents.clear();
    match.claims.clear();
    match.poseExtras.clear();
}

void Intake::add(UnitIndex unit, PoseSample sample, JsonText extra)
{
    const std::size_t extraBytes = extra.text.empty() ? 0 : sizeof extra + extra.text.size();
    if (extraBytes > 0) {
        m_match.poseExtras.push_back(std::move(extra));
        sample.extra = static_cast<std::uint32_t>(m_match.poseExtras.size());
    }
    std::vector<PoseSample>& samples = m_match.tracks[unit].samples;
    if (!samples.empty() && samples.back().tick == sample.tick && !sample.absent() && !samples.back().absent())
        noteClash(unit, samples.back(), sample);
    samples.push_back(sample);
    hold(sizeof sample + extraBytes);
}

/// Only the last pose of a tick is kept, so nothing later could tell that there was another.
void Intake::noteClash(UnitIndex unit, const PoseSample& earlier, const PoseSample& later)
{
    constexpr double kFurtherThanAnyTick = 50;
    constexpr int kMoreThanTeleports = 3;
    const double apart = distance(earlier.pose().position, later.pose().position);
    if (apart > kFurtherThanAnyTick && ++m_clashes[unit] == kMoreThanTeleports)
        m_match.doubts.push_back(storedDoubt("input",
            fmt::format("unit \"{}\" is in two places at once, {:.0f} m apart at {}", m_match.units[unit].id, apart,
                m_match.clock().format(later.tick)),
            "if two units share the id, give each its own", {{Doubted::Unit, unit}}));
}

void Intake::add(InputEvent inputEvent)
{
    m_match.inputEvents.push_back(std::move(inputEvent));
    hold(sizeof(InputEvent) + m_match.inputEvents.back().extra.text.size());
}

void Intake::add(Claim claim)
{
    const std::size_t bytes = sizeof claim + claim.terms.text.size() + claim.extra.text.size();
    m_match.claims.push_back(std::move(claim));
    hold(bytes);
}

void refuseLargeMap()
{
    refuse("the map takes more than {} MB, the limit for a replay file", limits::kInflatedBytes >> 20);
}

void Intake::checkTerrain()
{
    for (; m_tilesCounted < m_match.map.terrain.size(); ++m_tilesCounted)
        m_samples += m_match.map.terrain[m_tilesCounted].heights->values.size();
    if (m_overflow && m_samples > limits::kStoredSamples)
        refuseLargeMap();
}

void Intake::hold(std::size_t bytes)
{
    constexpr std::size_t kMostHeld = std::size_t{8} << 20;
    m_held += bytes;
    if (m_held < kMostHeld || !m_overflow)
        return;
    m_match.settle(std::nullopt);
    m_last = std::max(m_last, m_match.end);
    noteMisspeltTimedFields(m_match);
    m_overflow(m_match);
    clearTimedRecords(m_match);
    m_held = 0;
}

Match Intake::finish(std::optional<Tick> statedEnd)
{
    m_match.settle(std::nullopt);
    m_match.end = statedEnd.value_or(std::max(m_last, m_match.end));
    return std::move(m_match);
}

} // namespace sightline
