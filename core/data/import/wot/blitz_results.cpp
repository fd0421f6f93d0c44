#include "core/data/import/wot/blitz_results.h"

#include "core/foundation/bytes.h"
#include "core/foundation/limits.h"
#include "core/foundation/text.h"

#include <map>
#include <protozero/pbf_reader.hpp>

namespace sightline::wot {
namespace {

std::string_view unpickledResults(std::string_view pickle)
{
    ByteReader reader(pickle);
    reader.take(2); // The protocol.
    const char integer = reader.read<char>();
    reader.take(integer == '\x8a' ? reader.read<std::uint8_t>() : 4);
    const char text = reader.read<char>();
    return reader.take(text == 'U' ? reader.read<std::uint8_t>() : reader.read<std::uint32_t>());
}

std::uint64_t integerField(std::string_view message, protozero::pbf_tag_type tag)
{
    protozero::pbf_reader reader(message.data(), message.size());
    return reader.next(tag, protozero::pbf_wire_type::varint) ? reader.get_uint64() : 0;
}

std::vector<std::string_view> bytesFields(std::string_view message, protozero::pbf_tag_type tag)
{
    std::vector<std::string_view> fields;
    protozero::pbf_reader reader(message.data(), message.size());
    while (fields.size() <= limits::kUnits && reader.next(tag, protozero::pbf_wire_type::length_delimited)) {
        const protozero::data_view view = reader.get_view();
        fields.emplace_back(view.data(), view.size());
    }
    return fields;
}

std::string_view bytesField(std::string_view message, protozero::pbf_tag_type tag)
{
    const std::vector<std::string_view> fields = bytesFields(message, tag);
    return fields.empty() ? "" : fields.front();
}

} // namespace

std::vector<BlitzPlayer> blitzPlayersIn(std::string_view results)
{
    try {
        const std::string_view message = unpickledResults(results);
        std::map<std::uint64_t, std::string> names;
        for (const std::string_view account : bytesFields(message, 201)) {
            const std::string_view name = bytesField(bytesField(account, 2), 1);
            if (isText(name))
                names[integerField(account, 1)] = name;
        }
        std::vector<BlitzPlayer> players;
        for (const std::string_view vehicle : bytesFields(message, 301)) {
            const std::string_view facts = bytesField(vehicle, 2);
            const auto fact
                = [&](protozero::pbf_tag_type tag) { return static_cast<std::uint32_t>(integerField(facts, tag)); };
            const std::uint64_t account = integerField(facts, 101);
            players.push_back({static_cast<std::uint32_t>(integerField(vehicle, 1)), account, fact(102), fact(103),
                fact(24), fact(25), names[account]});
        }
        return players;
    } catch (const protozero::exception&) {
        refuse("the replay is damaged: its results cannot be read");
    }
}

} // namespace sightline::wot
