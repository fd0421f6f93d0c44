#include "core/data/replay/pose_columns.h"

#include "core/foundation/bytes.h"

#include <numeric>

namespace sightline {
namespace {

constexpr std::size_t kPoseColumns = 11;
constexpr std::uint8_t kStoredHasExtra = 0x10;

/// Expects a column to go on as it went over its last two values. Unsigned, so that differences wrap and cannot
/// overflow.
class ColumnPredictor {
public:
    std::uint64_t expected() const { return m_last + m_step; }

    void saw(std::uint64_t value)
    {
        m_step = m_started ? value - m_last : 0;
        m_last = value;
        m_started = true;
    }

private:
    std::uint64_t m_last = 0;
    std::uint64_t m_step = 0;
    bool m_started = false;
};

constexpr std::size_t kLongestNumber = 10;

char* putZigzag(char* bytes, std::uint64_t difference)
{
    std::uint64_t value = (difference << 1) ^ (0 - (difference >> 63));
    for (; value >= 0x80; value >>= 7)
        *bytes++ = static_cast<char>(value | 0x80);
    *bytes++ = static_cast<char>(value);
    return bytes;
}

std::uint64_t takeZigzag(const char*& bytes, const char* end)
{
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64 && bytes != end; shift += 7) {
        const auto byte = static_cast<std::uint8_t>(*bytes++);
        value |= static_cast<std::uint64_t>(byte & 0x7F) << shift;
        if (byte < 0x80)
            return (value >> 1) ^ (0 - (value & 1));
    }
    refuse("a pose holds an overlong or unfinished number");
}

bool anyHas(std::span<const PoseSample> samples, PoseSample::Flag flag)
{
    return std::ranges::any_of(samples, [&](const PoseSample& sample) { return (sample.flags & flag) != 0; });
}

/// Calls `visit` with a function that gives a sample's field, for each column in turn. Those of a look and a velocity
/// are there only if some sample has one, which `anyWith` is asked once the flags have been visited.
void forEachColumn(const auto& anyWith, const auto& visit)
{
    visit([](auto& sample) -> auto& { return sample.tick; });
    visit([](auto& sample) -> auto& { return sample.flags; });
    for (std::size_t axis = 0; axis < 3; ++axis)
        visit([axis](auto& sample) -> auto& { return sample.millimetres[axis]; });
    for (std::size_t angle = 0; angle < 5; ++angle)
        visit([angle](auto& sample) -> auto& { return sample.millidegrees[angle]; });
    visit([](auto& sample) -> auto& { return sample.lightMillionths; });
    for (std::size_t angle = anyWith(PoseSample::HasLook) ? 5 : 7; angle < 7; ++angle)
        visit([angle](auto& sample) -> auto& { return sample.millidegrees[angle]; });
    for (std::size_t axis = anyWith(PoseSample::HasVelocity) ? 0 : 3; axis < 3; ++axis)
        visit([axis](auto& sample) -> auto& { return sample.millimetresASecond[axis]; });
}

} // namespace

std::string packPoses(const std::vector<std::span<const PoseSample>>& runs)
{
    std::string bytes;
    std::vector<char> scratch;
    const auto anyWith = [&](PoseSample::Flag flag) {
        return std::ranges::any_of(runs, [&](const auto& run) { return anyHas(run, flag); });
    };
    forEachColumn(anyWith, [&]<class FieldOf>(const FieldOf& fieldOf) {
        constexpr bool kIsFlags = sizeof(fieldOf(runs[0][0])) == 1;
        for (const auto& run : runs) {
            scratch.resize(std::max(scratch.size(), run.size() * kLongestNumber));
            char* end = scratch.data();
            ColumnPredictor predictor;
            for (const PoseSample& sample : run) {
                auto value = static_cast<std::uint64_t>(fieldOf(sample));
                if constexpr (kIsFlags)
                    value = (value & ~std::uint64_t{PoseSample::Spawned}) | (sample.extra != 0 ? kStoredHasExtra : 0);
                end = putZigzag(end, value - predictor.expected());
                predictor.saw(value);
            }
            bytes.append(scratch.data(), end);
        }
    });
    return bytes;
}

std::vector<PoseSample> unpackPoses(std::string_view bytes, const std::vector<std::size_t>& runLengths)
{
    const std::size_t count = std::accumulate(runLengths.begin(), runLengths.end(), std::size_t{0});
    if (count > bytes.size() / kPoseColumns)
        refuse("a chunk holds fewer poses than it says");
    std::vector<PoseSample> samples(count);
    const char* next = bytes.data();
    const auto anyWith = [&](PoseSample::Flag flag) { return anyHas(samples, flag); };
    forEachColumn(anyWith, [&](const auto& fieldOf) {
        PoseSample* sample = samples.data();
        const char* place = next; // A local stays in a register.
        for (const std::size_t length : runLengths) {
            ColumnPredictor predictor;
            for (std::size_t index = 0; index < length; ++index, ++sample) {
                const std::uint64_t value = predictor.expected() + takeZigzag(place, bytes.data() + bytes.size());
                predictor.saw(value);
                fieldOf(*sample) = static_cast<std::remove_reference_t<decltype(fieldOf(*sample))>>(value);
            }
        }
        next = place;
    });
    for (PoseSample& sample : samples) {
        sample.extra = (sample.flags & kStoredHasExtra) != 0 ? 1 : 0;
        sample.flags &= ~(kStoredHasExtra | PoseSample::Spawned);
    }
    return samples;
}

} // namespace sightline
