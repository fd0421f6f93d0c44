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
}

TickInputs InputReader::next()
{
    const Tick tick = m_tick++;
    for (std::size_t unit = 0; unit < m_poses.size(); ++unit) {
        const Track& track = m_match.tracks[unit];
        std::size_t& count = m_counts[unit];
        while (count < track.samples.size() && track.samples[count].tick <= tick)
            ++count;
        m_poses[unit] = track.poseAt(tick, count);
    }
    return {tick, m_poses, between(m_match.happenings, tick, tick), between(m_match.claims, tick, tick)};
}

} // namespace sightline
