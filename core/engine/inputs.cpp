#include "core/engine/inputs.h"

namespace sightline {

InputReader::InputReader(const Match& match, Tick first)
    : m_match(match)
    , m_tick(first)
    , m_poses(match.tracks.size())
{
    m_counts.reserve(match.tracks.size());
    for (const Track& track : match.tracks)
        m_counts.push_back(track.countThrough(first));
    for (const Happening& happening : match.happenings) {
        if (const auto* gap = happening.as<Gap>(); gap != nullptr && gap->until > happening.tick)
            m_gaps.emplace_back(happening.tick, gap->until);
    }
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

TickInputs InputReader::next()
{
    const Tick tick = m_tick++;
    m_goneAbsent.clear();
    for (std::size_t unit = 0; unit < m_poses.size(); ++unit) {
        const Track& track = m_match.tracks[unit];
        std::size_t& count = m_counts[unit];
        while (count < track.samples.size() && track.samples[count].tick <= tick)
            ++count;
        // Thousands of tracks are more streams than a processor follows by itself.
        __builtin_prefetch(track.samples.data() + std::min(count + 2, track.samples.size()));
        m_poses[unit] = poseOf(track, count, tick);
        if (count > 0 && track.samples[count - 1].absent() && track.samples[count - 1].tick == tick)
            m_goneAbsent.push_back(static_cast<UnitIndex>(unit));
    }
    return {tick, m_poses, between(m_match.happenings, tick, tick), between(m_match.claims, tick, tick), m_goneAbsent};
}

} // namespace sightline
