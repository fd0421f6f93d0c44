#include "core/replay/frames.h"

#include "core/base/bytes.h"
#include "core/base/limits.h"

#include <capnp/serialize.h>
#include <xxhash.h>
#include <zstd.h>

#include <istream>

namespace sightline {
namespace {

constexpr int kCompressionLevel = 6;

/// Sizes have a checksum of their own, so that a damaged size is not mistaken for a cut.
struct FrameHead {
    std::uint32_t storedSize = 0;
    std::uint32_t rawSize = 0;
    std::uint32_t headChecksum = 0;
    std::uint32_t reserved = 0;
    std::uint64_t checksum = 0;

    std::uint32_t expectedHeadChecksum() const
    {
        const std::array fields{storedSize, rawSize, reserved};
        return static_cast<std::uint32_t>(XXH3_64bits(fields.data(), sizeof fields));
    }
};

} // namespace

FrameWriter::FrameWriter(std::ostream& stream)
    : m_stream(stream)
{
    std::string start(kReplaySignature);
    appendBytes(start, kReplayVersion);
    put(start);
}

void FrameWriter::put(std::string_view bytes)
{
    m_stream.write(bytes.data(), std::ssize(bytes));
    m_offset += bytes.size();
}

std::uint64_t FrameWriter::write(capnp::MessageBuilder& message)
{
    const kj::Array<capnp::word> words = capnp::messageToFlatArray(message);
    const auto raw = words.asBytes();
    if (raw.size() > limits::kInflatedBytes)
        refuse("the map takes more than {} MB, the limit for a replay file", limits::kInflatedBytes >> 20);
    std::string stored(ZSTD_compressBound(raw.size()), '\0');
    const std::size_t size = ZSTD_compress(stored.data(), stored.size(), raw.begin(), raw.size(), kCompressionLevel);
    if (ZSTD_isError(size) != 0)
        refuse("cannot compress: {}", ZSTD_getErrorName(size));
    stored.resize(size);

    FrameHead head;
    head.storedSize = static_cast<std::uint32_t>(size);
    head.rawSize = static_cast<std::uint32_t>(raw.size());
    head.headChecksum = head.expectedHeadChecksum();
    head.checksum = XXH3_64bits(stored.data(), size);
    std::string headBytes;
    appendBytes(headBytes, head);
    const std::uint64_t offset = m_offset;
    put(headBytes);
    put(stored);
    return offset;
}

FrameReader::FrameReader(std::istream& stream)
    : m_stream(stream)
{
    m_size = static_cast<std::uint64_t>(m_stream.seekg(0, std::ios::end).tellg());
    m_stream.seekg(0);
    if (!get(kReplaySignature.size()) || m_bytes != kReplaySignature)
        refuse("is not a Sightline replay");
    if (!get(sizeof kReplayVersion))
        refuse("is cut before the end of its header, so nothing can be read");
    if (const auto version = ByteReader(m_bytes).read<std::uint32_t>(); version != kReplayVersion) {
        if (version == 0)
            refuse("is damaged: its format version is 0");
        refuse("has format version {}, which is too new for this Sightline (it reads up to {}); please update", version,
            kReplayVersion);
    }
}

bool FrameReader::get(std::size_t count)
{
    if (count > m_size - m_offset)
        return false;
    m_bytes.resize(count);
    m_offset += count;
    return static_cast<bool>(m_stream.read(m_bytes.data(), static_cast<std::streamsize>(count)));
}

FrameReader::Status FrameReader::next()
{
    if (!get(sizeof(FrameHead)))
        return Status::Cut;
    const auto head = ByteReader(m_bytes).read<FrameHead>();
    if (head.headChecksum != head.expectedHeadChecksum() || head.rawSize > limits::kInflatedBytes)
        return Status::Damaged;
    if (!get(head.storedSize))
        return Status::Cut;
    if (XXH3_64bits(m_bytes.data(), m_bytes.size()) != head.checksum)
        return Status::Damaged;
    m_words = kj::heapArray<capnp::word>(head.rawSize / sizeof(capnp::word));
    const std::size_t size = ZSTD_decompress(m_words.begin(), m_words.asBytes().size(), m_bytes.data(), m_bytes.size());
    return size == head.rawSize ? Status::Whole : Status::Damaged;
}

} // namespace sightline
