#include "core/data/replay/spool.h"

#include "core/data/replay/chunks.h"
#include "core/data/replay/intake.h"

namespace sightline {

void Spool::take(const Match& part)
{
    for (const Tick first : chunkStarts(part))
        m_frames[first].push_back(chunkFrame(part, first, false, Effort::Quick));
}

void Spool::write(std::ostream& stream, Match last)
{
    take(last);
    std::vector<Tick> starts;
    std::vector<std::optional<std::pair<PoseSample, JsonText>>> following(last.units.size());
    // Backwards, because a chunk looks ahead to each unit's next pose, however much later that is.
    for (auto entry = m_frames.rbegin(); entry != m_frames.rend(); ++entry) {
        auto& [first, frames] = *entry;
        clearTimedRecords(last);
        for (const Frame& frame : frames) {
            const kj::Array<capnp::word> words = wordsOf(frame).value();
            capnp::FlatArrayMessageReader reader(words, {UINT64_MAX >> 1});
            readChunk(reader.getRoot<stored::Message>().getChunk(), last, false);
        }
        last.settleTimedRecords();
        for (std::size_t unit = 0; unit < following.size(); ++unit) {
            std::vector<PoseSample>& samples = last.tracks[unit].samples;
            if (samples.empty())
                continue;
            if (following[unit]) {
                samples.push_back(following[unit]->first);
                last.poseExtras.push_back(following[unit]->second);
                samples.back().extra
                    = samples.back().extra == 0 ? 0 : static_cast<std::uint32_t>(last.poseExtras.size());
            }
            following[unit] = {samples[0], samples[0].extra == 0 ? JsonText{} : last.poseExtras[samples[0].extra - 1]};
        }
        frames = {chunkFrame(last, first, true, Effort::Thorough)};
        starts.push_back(first);
    }
    std::ranges::reverse(starts);
    writeFrames(stream, last, starts, [&](Tick first) { return std::move(m_frames[first].front()); });
    m_frames.clear();
}

} // namespace sightline
