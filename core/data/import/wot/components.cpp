#include "core/data/import/wot/components.h"

#include "core/foundation/bytes.h"

namespace sightline::wot {
namespace {

constexpr std::size_t kIdBytes = 2;

std::string_view messagesIn(const Packet& packet)
{
    const bool framed = packet.type == kComponentPacket && packet.payload.size() >= sizeof(std::uint32_t) + kIdBytes;
    return framed ? packet.payload.substr(sizeof(std::uint32_t)) : "";
}

std::uint32_t byteAt(std::string_view data, std::size_t offset)
{
    return static_cast<std::uint8_t>(data[offset]);
}

std::uint32_t messageIdOf(std::string_view messages)
{
    return byteAt(messages, 0) << 8 | byteAt(messages, 1);
}

/// The bytes of a list of battle events, or 0. Up to 1.17 the player's vehicle comes before it.
std::size_t battleEventBytes(const Battle& battle, std::string_view data)
{
    constexpr std::size_t kRecordBytes = 16;
    const auto vehicleAt = [&](std::size_t offset) {
        return data.size() < offset + 4 ? kNoUnit
                                        : battle.vehicle(ByteReader(data.substr(offset)).read<std::uint32_t>());
    };
    const std::size_t start = vehicleAt(0) == battle.match.info.recorder ? 4 : 0;
    if (vehicleAt(start + 3) == kNoUnit || data[start + 1] != 1)
        return 0;
    const std::size_t bytes = start + 1 + byteAt(data, start) * kRecordBytes;
    return bytes <= data.size() && data[start] != 0 ? bytes : 0;
}

/// Ids change with each version. The warning's lies just under that of battle events, and has no arguments but zeros.
std::optional<Call> warningMethodOf(const Battle& battle, std::uint32_t events)
{
    constexpr std::uint32_t kFurthestBelow = 4;
    std::vector<Call> alone;
    for (const Packet& packet : battle.packets) {
        const std::string_view messages = messagesIn(packet);
        if (!messages.empty() && messages.size() <= kIdBytes + 2 && events - messageIdOf(messages) - 1 < kFurthestBelow
            && messages.find_first_not_of('\0', kIdBytes) == std::string_view::npos
            && battle.tickOf(packet) > battle.startOf(3).value_or(0))
            alone.push_back({0, 0, messageIdOf(messages), messages.substr(kIdBytes)});
    }
    alone = ofCommonestMethod(alone);
    return alone.empty() ? std::nullopt : std::optional(alone.front());
}

/// The value, if a property's message begins here.
std::optional<std::string_view> propertyIn(std::string_view data)
{
    constexpr std::uint32_t kLong = 255;
    if (data.size() < 3 || byteAt(data, 0) > 2 || data[1] == 0)
        return std::nullopt;
    const bool isLong = byteAt(data, 1) == kLong && data.size() >= 5;
    const std::size_t start = isLong ? 5 : 2;
    const std::size_t size = isLong ? byteAt(data, 2) | byteAt(data, 3) << 8 | byteAt(data, 4) << 16 : byteAt(data, 1);
    return start + size <= data.size() ? std::optional(data.substr(start, size)) : std::nullopt;
}

} // namespace

ComponentNews readComponents(const Battle& battle)
{
    std::vector<Call> lists;
    for (const Packet& packet : battle.packets) {
        if (const std::string_view messages = messagesIn(packet);
            !messages.empty() && battleEventBytes(battle, messages.substr(kIdBytes)) > 0)
            lists.push_back({0, 0, messageIdOf(messages), {}});
    }
    const std::optional<std::uint32_t> events = commonestId(lists);
    const std::optional<Call> warning = events ? warningMethodOf(battle, *events) : std::nullopt;
    ComponentNews news;
    for (const Packet& packet : battle.packets) {
        for (std::string_view rest = messagesIn(packet); rest.size() >= kIdBytes;) {
            const std::uint32_t id = messageIdOf(rest);
            rest.remove_prefix(kIdBytes);
            if (warning && id == warning->id && rest.starts_with(warning->data)) {
                news.warnings.push_back(battle.tickOf(packet));
                rest.remove_prefix(warning->data.size());
            } else if (const std::size_t bytes = id == events ? battleEventBytes(battle, rest) : 0; bytes > 0) {
                rest.remove_prefix(bytes);
            } else if (const auto value = propertyIn(rest)) {
                if (rest[0] == 0)
                    news.properties.push_back({battle.tickOf(packet), 0, id, *value});
                rest.remove_prefix(static_cast<std::size_t>(value->end() - rest.begin()));
            } else {
                break;
            }
        }
    }
    return news;
}

} // namespace sightline::wot
