#include "core/data/import/wot/container.h"

#include "core/foundation/bytes.h"
#include "core/foundation/limits.h"

#include <nettle/blowfish.h>
#include <zlib.h>

#include <array>
#include <memory>

namespace sightline::wot {
namespace {

std::vector<std::uint8_t> decipher(std::string_view body)
{
    std::vector<std::uint8_t> plain(body.begin(), body.end() - body.size() % BLOWFISH_BLOCK_SIZE);
    blowfish_ctx context{};
    blowfish_set_key(&context, kKey.size(), kKey.data());
    blowfish_decrypt(&context, plain.size(), plain.data(), plain.data());
    for (std::size_t index = BLOWFISH_BLOCK_SIZE; index < plain.size(); ++index)
        plain[index] ^= plain[index - BLOWFISH_BLOCK_SIZE];
    return plain;
}

/// Streams, because the one-call form gives nothing back from a cut file.
void inflateInto(Container& container, std::vector<std::uint8_t>& deflated)
{
    constexpr std::size_t kBlock = 1 << 20;
    z_stream stream{};
    if (inflateInit(&stream) != Z_OK)
        throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, inflateEnd);
    stream.next_in = deflated.data();
    stream.avail_in = static_cast<uInt>(deflated.size());
    int status = Z_OK;
    while (status == Z_OK) {
        if (stream.total_out > limits::kInflatedBytes)
            refuse("the battle inflates to more than {} MB", limits::kInflatedBytes >> 20);
        container.stream.resize(stream.total_out + kBlock);
        stream.next_out = reinterpret_cast<Bytef*>(container.stream.data() + stream.total_out);
        stream.avail_out = kBlock;
        status = inflate(&stream, Z_NO_FLUSH);
    }
    container.stream.resize(stream.total_out);
    container.damaged = status != Z_STREAM_END && status != Z_BUF_ERROR;
}

} // namespace

bool startsLikeReplay(std::string_view firstBytes)
{
    return firstBytes.starts_with("\x12\x32\x34\x11");
}

Container openContainer(std::string_view bytes, bool headerOnly)
{
    Container container;
    ByteReader reader(bytes);
    try {
        reader.take(4);
        const auto blocks = reader.read<std::uint32_t>();
        for (std::uint32_t index = 0; index < blocks; ++index) {
            const std::string_view block = reader.take(reader.read<std::uint32_t>());
            if (index < 2)
                (index == 0 ? container.header : container.results) = block;
        }
        reader.take(8); // The sizes before and after deflating; a game that crashed leaves them wrong.
    } catch (const InputError&) {
        refuse("the replay is cut before the battle begins, so nothing can be read");
    }
    if (headerOnly)
        return container;
    std::vector<std::uint8_t> deflated = decipher(reader.rest());
    inflateInto(container, deflated);
    return container;
}

Packets splitPackets(std::string_view stream, bool damaged)
{
    constexpr std::size_t kHeadBytes = 12;
    constexpr std::uint32_t kEndMarker = 0xFFFFFFFF;
    Packets packets;
    ByteReader reader(stream);
    while (reader.remaining() >= kHeadBytes) {
        const auto size = reader.read<std::uint32_t>();
        const auto type = reader.read<std::uint32_t>();
        const auto clock = reader.read<float>();
        packets.complete = type == kEndMarker;
        if (packets.complete || size > reader.remaining() || !(clock >= 0 && clock <= limits::kSeconds))
            break;
        // Damaged data inflates to scraps of earlier packets, whose clocks give them away.
        // A true clock goes back only while the battle loads.
        if (const float before = packets.list.empty() ? 0 : packets.list.back().clock;
            damaged && before > 30 && (clock < before - 1 || clock > before + 60))
            break;
        packets.list.push_back({type, clock, reader.take(size)});
    }
    if (damaged && !packets.list.empty()) {
        constexpr float kUntrustedSeconds = 2;
        const float last = packets.complete ? 0 : packets.list.back().clock - kUntrustedSeconds;
        std::erase_if(packets.list, [&](const Packet& packet) { return packet.clock >= last; });
        packets.complete = false;
    }
    return packets;
}

} // namespace sightline::wot
