#include "core/replay/pose_columns.h"

#include "core/base/bytes.h"

#include <numeric>

namespace sightline {
namespace {

constexpr std::size_t kPoseColumns = 11;
constexpr std::uint8_t kStoredHasExtra = 0x10;

/// Unsigned, so that differences wrap and cannot overflow.
using PoseRow = std::array<std::uint64_t, kPoseColumns>;

PoseRow rowOf(const PoseSample& sample)
{
    const auto& [x, y, z] = sample.millimetres;
    const auto& [yaw, pitch, roll, turret, gun] = sample.millidegrees;
    const std::int64_t flags = sample.flags | (sample.extra != 0 ? kStoredHasExtra : 0);
    return std::bit_cast<PoseRow>(std::array<std::int64_t, kPoseColumns>{
        sample.tick, flags, x, y, z, yaw, pitch, roll, turret, gun, sample.lightMillionths});
}

PoseSample sampleOf(const PoseRow& row)
{
    PoseSample sample;
    sample.tick = static_cast<Tick>(row[0]);
    sample.flags = static_cast<std::uint8_t>(row[1] & ~std::uint64_t{kStoredHasExtra});
    sample.extra = (row[1] & kStoredHasExtra) != 0 ? 1 : 0;
    for (std::size_t axis = 0; axis < 3; ++axis)
        sample.millimetres[axis] = static_cast<std::int64_t>(row[2 + axis]);
    for (std::size_t angle = 0; angle < 5; ++angle)
        sample.millidegrees[angle] = static_cast<std::int32_t>(row[5 + angle]);
    sample.lightMillionths = static_cast<std::int32_t>(row[10]);
    return sample;
}

/// Expects a column to go on as it went over its last two values.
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

void appendZigzag(std::string& bytes, std::uint64_t difference)
{
    std::uint64_t value = (difference << 1) ^ (0 - (difference >> 63));
    for (; value >= 0x80; value >>= 7)
        bytes += static_cast<char>(value | 0x80);
    bytes += static_cast<char>(value);
}

std::uint64_t readZigzag(ByteReader& reader)
{
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const auto byte = reader.read<std::uint8_t>();
        value |= static_cast<std::uint64_t>(byte & 0x7F) << shift;
        if (byte < 0x80)
            return (value >> 1) ^ (0 - (value & 1));
    }
    refuse("a pose holds an overlong number");
}

} // namespace

std::string packPoses(const std::vector<std::span<const PoseSample>>& runs)
{
    std::array<std::string, kPoseColumns> columns;
    for (const auto& run : runs) {
        std::array<ColumnPredictor, kPoseColumns> predictors;
        for (const PoseSample& sample : run) {
            const PoseRow row = rowOf(sample);
            for (std::size_t column = 0; column < kPoseColumns; ++column) {
                appendZigzag(columns[column], row[column] - predictors[column].expected());
                predictors[column].saw(row[column]);
            }
        }
    }
    return fmt::to_string(fmt::join(columns, ""));
}

std::vector<PoseSample> unpackPoses(std::string_view bytes, const std::vector<std::size_t>& runLengths)
{
    const std::size_t count = std::accumulate(runLengths.begin(), runLengths.end(), std::size_t{0});
    if (count > bytes.size() / kPoseColumns)
        refuse("a chunk holds fewer poses than it says");
    std::vector<PoseRow> rows(count);
    ByteReader reader(bytes);
    for (std::size_t column = 0; column < kPoseColumns; ++column) {
        auto row = rows.begin();
        for (const std::size_t length : runLengths) {
            ColumnPredictor predictor;
            for (std::size_t index = 0; index < length; ++index, ++row) {
                (*row)[column] = predictor.expected() + readZigzag(reader);
                predictor.saw((*row)[column]);
            }
        }
    }
    std::vector<PoseSample> samples(count);
    std::ranges::transform(rows, samples.begin(), sampleOf);
    return samples;
}

} // namespace sightline
