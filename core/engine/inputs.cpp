#include "core/engine/inputs.h"

#include <hwy/cache_control.h>

namespace sightline {

InputReader::InputReader(const Match& match)
    : m_match(&match)
    , m_inputEvents(match.inputEvents)
    , m_claims(match.claims)
    , m_counts(match.tracks.size())
    , m_heldUntil(match.tracks.size())
    , m_poses(match.tracks.size())
{
    for (const InputEvent& inputEvent : match.inputEvents) {
        if (const auto* gap = inputEvent.as<Gap>(); gap != nullptr && gap->until > inputEvent.tick)
            m_gaps.emplace_back(inputEvent.tick, gap->until);
    }
}

InputReader InputReader::from(Tick first) const
{
    InputReader reader = *this;
    reader.m_tick = first;
    reader.m_inputEvents = between(m_match->inputEvents, first, kNever);
    reader.m_claims = between(m_match->claims, first, kNever);
    std::ranges::fill(reader.m_heldUntil, 0);
    for (std::size_t unit = 0; unit < m_counts.size(); ++unit)
        reader.m_counts[unit] = m_match->tracks[unit].countThrough(first);
    return reader;
}

/// Nothing is interpolated across a gap: the pose before it is held up to it, and the unit is absent until its next.
std::optional<Pose> InputReader::poseOf(const Track& track, std::size_t count, Tick tick) const
{
    if (!m_gaps.empty() && track.interpolates(tick, count)) {
        const PoseSample& earlier = track.samples[count - 1];
        for (const auto& [from, until] : m_gaps) {
            if (from < track.samples[count].tick && until > earlier.tick)
                return tick < from ? std::optional(earlier.pose()) : std::nullopt;
        }
    }
    return track.poseAt(tick, count);
}

void InputReader::read(UnitIndex unit, Tick tick)
{
    const Track& track = m_match->tracks[unit];
    const std::vector<PoseSample>& samples = track.samples;
    std::size_t& count = m_counts[unit];
    while (count < samples.size() && samples[count].tick <= tick)
        ++count;
    // Thousands of tracks are more streams than a processor follows by itself.
    hwy::Prefetch(samples.data() + std::min(count + 2, samples.size()));
    m_poses[unit] = poseOf(track, count, tick);
    m_moved.push_back(unit);
    if (count > 0 && samples[count - 1].absent() && samples[count - 1].tick == tick)
        m_goneAbsent.push_back(unit);
    if (count > 0 && samples[count - 1].spawned() && samples[count - 1].tick == tick)
        m_placedAnew.push_back(unit);

    if (count == samples.size()) {
        m_heldUntil[unit] = kNever;
    } else if (count == 0 || samples[count - 1].absent() || samples[count].absent()) {
        m_heldUntil[unit] = samples[count].tick;
    } else if (samples[count].tick > tick + 1 && m_gaps.empty()) {
        PoseSample later = samples[count];
        later.tick = samples[count - 1].tick;
        m_heldUntil[unit] = later == samples[count - 1] ? samples[count].tick : 0;
    }
}

TickInputs InputReader::next()
{
    const Tick tick = m_tick++;
    m_goneAbsent.clear();
    m_placedAnew.clear();
    m_moved.clear();
    for (UnitIndex unit = 0; unit < m_poses.size(); ++unit) {
        if (tick >= m_heldUntil[unit])
            read(unit, tick);
    }
    return {tick, m_poses, takeThrough(m_inputEvents, tick), takeThrough(m_claims, tick), m_goneAbsent, m_placedAnew,
        m_moved};
}

Tick InputReader::nextInput() const
{
    Tick next = std::min(
        m_inputEvents.empty() ? kNever : m_inputEvents.front().tick, m_claims.empty() ? kNever : m_claims.front().tick);
    for (const Tick heldUntil : m_heldUntil)
        next = std::min(next, heldUntil);
    return next;
}

} // namespace sightline
