#include "core/data/import/wot/battle.h"

#include "core/foundation/bytes.h"
#include "core/foundation/json.h"

namespace sightline::wot {

std::optional<Tick> Battle::startOf(char period) const
{
    const auto start = std::ranges::find_if(packets, [&](const Packet& packet) {
        return (packet.type == 18 || packet.type == 22) && packet.payload == std::string{period, 0, 0, 0};
    });
    return start == packets.end() ? std::nullopt : std::optional(tickOf(*start));
}

std::vector<Tick> Battle::deaths() const
{
    std::vector<Tick> ticks(match.units.size(), kNever);
    for (const InputEvent& inputEvent : match.inputEvents) {
        if (const auto* death = inputEvent.as<Destroyed>())
            ticks[death->unit] = std::min(ticks[death->unit], inputEvent.tick);
    }
    return ticks;
}

std::vector<Call> ofCommonestMethod(std::vector<Call> calls)
{
    std::erase_if(calls, [method = commonestId(calls)](const Call& call) { return call.id != method; });
    return calls;
}

nlohmann::json headerOf(const std::string& text)
{
    if (text.size() > limits::kSmallFileBytes || !nlohmann::json::accept(text))
        return nlohmann::json::object(); // The battle can be read without it.
    auto header = at("the replay's header", [&] { return parseJson<nlohmann::json>(text); });
    return header.is_object() ? header : nlohmann::json::object();
}

std::string headerText(const nlohmann::json& object, const char* name)
{
    const auto field = object.find(name);
    if (field == object.end() || !(field->is_string() || field->is_number()))
        return {};
    return field->is_string() ? field->get<std::string>() : field->dump();
}

std::optional<Call> callOf(const Battle& battle, const Packet& packet)
{
    ByteReader reader(packet.payload);
    if (reader.remaining() < 3 * sizeof(std::uint32_t))
        return std::nullopt;
    const auto [entity, id, size] = reader.read<std::array<std::uint32_t, 3>>();
    if (size != reader.remaining())
        return std::nullopt;
    return Call{battle.tickOf(packet), entity, id, reader.rest()};
}

std::optional<std::uint32_t> commonestId(const std::vector<Call>& calls)
{
    std::map<std::uint32_t, std::size_t> counts;
    for (const Call& call : calls)
        ++counts[call.id];
    if (counts.empty())
        return std::nullopt;
    return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
}

Vec3 vectorOf(const std::array<float, 3>& raw)
{
    return {raw[0], raw[2], raw[1]};
}

bool isPlausible(const Vec3& vector)
{
    constexpr double kFarOutsideAnyMap = 1e4;
    return length(vector) < kFarOutsideAnyMap;
}

} // namespace sightline::wot
