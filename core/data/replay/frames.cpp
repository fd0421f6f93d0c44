#include "core/data/replay/frames.h"

#include "core/data/replay/intake.h"
#include "core/foundation/bytes.h"
#include "core/foundation/limits.h"

#include <capnp/serialize.h>
#include <xxhash.h>
#include <zstd.h>

#include <istream>

namespace sightline {
namespace {

constexpr int kQuickLevel = -1;
constexpr int kThoroughLevel = 3;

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

Frame frameOf(capnp::MessageBuilder& message, Effort effort)
{
    const kj::Array<capnp::word> words = capnp::messageToFlatArray(message);
    return frameOf({words.asChars().begin(), words.asChars().size()}, effort);
}

Frame frameOf(std::string_view raw, Effort effort)
{
    if (raw.size() > limits::kInflatedBytes)
        refuseLargeMap();
    std::string stored(ZSTD_compressBound(raw.size()), '\0');
    const std::size_t size = ZSTD_compress(
        stored.data(), stored.size(), raw.data(), raw.size(), effort == Effort::Quick ? kQuickLevel : kThoroughLevel);
    if (ZSTD_isError(size) != 0)
        refuse("cannot compress: {}", ZSTD_getErrorName(size));
    stored.resize(size);

    FrameHead head;
    head.storedSize = static_cast<std::uint32_t>(size);
    head.rawSize = static_cast<std::uint32_t>(raw.size());
    head.headChecksum = head.expectedHeadChecksum();
    head.checksum = XXH3_64bits(stored.data(), size);
    Frame frame;
    frame.reserve(sizeof head + size);
    appendBytes(frame, head);
    return frame.append(stored);
}

void checkListLength(const char* name, std::size_t length, std::size_t limit)
{
    if (length > limit)
        refuse("it has more than {} {} in one list, the limit for a replay file", limit, name);
}

std::optional<kj::Array<capnp::word>> wordsOf(std::string_view frame)
{
    ByteReader reader(frame);
    const auto head = reader.read<FrameHead>();
    const std::string_view stored = reader.rest();
    if (XXH3_64bits(stored.data(), stored.size()) != head.checksum)
        return std::nullopt;
    auto words = kj::heapArray<capnp::word>(head.rawSize / sizeof(capnp::word));
    if (ZSTD_decompress(words.begin(), words.asBytes().size(), stored.data(), stored.size()) != head.rawSize)
        return std::nullopt;
    return words;
}

FrameReader::FrameReader(std::istream& stream)
    : m_stream(stream)
{
    m_size = static_cast<std::uint64_t>(m_stream.seekg(0, std::ios::end).tellg());
    m_stream.seekg(0);
    append(std::min<std::size_t>(m_size, kReplaySignature.size()));
    if (m_bytes.empty() || !kReplaySignature.starts_with(m_bytes))
        refuse("is not a Sightline replay");
    m_bytes.clear();
    if (!append(sizeof kReplayVersion))
        refuse("is cut before the end of its header, so nothing can be read");
    if (const auto version = ByteReader(m_bytes).read<std::uint32_t>(); version == 0 || version > kReplayVersion) {
        if (version == 0)
            refuse("is damaged: its format version is 0");
        refuse("has format version {}, which is too new for this Sightline (it reads up to {}); please update", version,
            kReplayVersion);
    }
}

bool FrameReader::append(std::size_t count)
{
    if (count > m_size - m_offset)
        return false;
    const std::size_t had = m_bytes.size();
    m_bytes.resize(had + count);
    m_offset += count;
    return static_cast<bool>(m_stream.read(m_bytes.data() + had, static_cast<std::streamsize>(count)));
}

FrameReader::Status FrameReader::next()
{
    m_bytes.clear();
    if (!append(sizeof(FrameHead)))
        return Status::Cut;
    const auto head = ByteReader(m_bytes).read<FrameHead>();
    if (head.headChecksum != head.expectedHeadChecksum() || head.rawSize > limits::kInflatedBytes)
        return Status::Damaged;
    if (!append(head.storedSize))
        return Status::Cut;
    auto words = wordsOf(m_bytes);
    if (!words)
        return Status::Damaged;
    m_words = std::move(*words);
    return Status::Whole;
}

} // namespace sightline
