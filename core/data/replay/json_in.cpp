#include "core/data/replay/json_in.h"

#include "core/foundation/limits.h"

#include <nlohmann/json.hpp>

namespace sightline {
namespace {

std::string excerptOf(JsonIn::Element element)
{
    constexpr std::size_t kLongest = 40;
    const std::string text = simdjson::minify(element);
    return text.size() <= kLongest ? text : "something else";
}

void convertTerms(nlohmann::ordered_json& terms, Axes axes)
{
    for (auto term = terms.begin(); terms.is_object() && term != terms.end(); ++term) {
        const auto isNamed = [&](std::string_view name) { return equalsIgnoringCase(name, term.key()); };
        if (term->is_number() && std::ranges::any_of(kLengthTerms, isNamed))
            *term = lengthFromEngine(axes, term->get<double>());
        convertTerms(*term, axes);
    }
}

} // namespace

void JsonIn::open(simdjson::dom::object object)
{
    m_entries.clear();
    if (!m_restOfFile.empty() || !m_restOfFile.doubts.empty())
        m_restOfFile = {};
    m_misfits.clear();
    m_inSlot = {};
    for (const auto [name, element] : object) {
        m_entries.push_back({name, element});
        std::uint8_t& slot = m_inSlot[slotOf(name)];
        slot = slot != 0 || m_entries.size() >= kCrowded ? kCrowded : static_cast<std::uint8_t>(m_entries.size());
    }
}

bool JsonIn::has(std::string_view name) const
{
    return m_inSlot[slotOf(name)] != 0 && std::ranges::any_of(m_entries, [&](const Entry& entry) {
        return equalsIgnoringCase(entry.name, name) && !entry.element.is_null();
    });
}

std::optional<JsonIn::Element> JsonIn::search(std::string_view name)
{
    std::optional<Element> found;
    for (Entry& entry : m_entries) {
        if (entry.name.size() != name.size() || !equalsIgnoringCase(entry.name, name))
            continue;
        if (found)
            refuse("\"{}\" is given twice", name);
        entry.taken = true;
        if (!entry.element.is_null())
            found = entry.element;
    }
    return found;
}

void JsonIn::refuseMissing(std::string_view name) const
{
    std::vector<std::string> unused;
    for (const Entry& entry : m_entries) {
        if (!entry.taken)
            unused.emplace_back(entry.name);
    }
    const auto slip = nearest(name, unused);
    refuse("\"{}\" is missing{}", name, slip ? fmt::format("; is \"{}\" a slip for it?", *slip) : "");
}

void JsonIn::extra(JsonText& extra) const
{
    for (const Entry& entry : m_entries) {
        if (!entry.taken)
            extra.text += (extra.text.empty() ? "{" : ",") + nlohmann::json(entry.name).dump() + ":"
                + simdjson::minify(entry.element);
    }
    if (!extra.text.empty())
        extra.text += '}';
}

simdjson::dom::object JsonIn::objectOf(const Field& field)
{
    if (!field.element.is_object())
        refuse("\"{}\" must be an object in braces, not {}", field.name, excerptOf(field.element));
    return field.element.get_object().value_unsafe();
}

simdjson::dom::array JsonIn::arrayOf(const Field& field)
{
    if (!field.element.is_array())
        refuse("\"{}\" must be a list in square brackets, not {}", field.name, excerptOf(field.element));
    return field.element.get_array().value_unsafe();
}

double JsonIn::numberOf(const Field& field)
{
    if (!field.element.is_number())
        refuse("\"{}\" must hold a number, not {}", field.name, excerptOf(field.element));
    return field.element.get_double().value_unsafe();
}

void JsonIn::read(const Field& field, std::string& text)
{
    // Servers often number their units and teams.
    if (field.element.is_int64())
        text = fmt::to_string(field.element.get_int64().value_unsafe());
    else if (field.element.is_uint64())
        text = simdjson::minify(field.element);
    else if (field.element.is_string())
        text = field.element.get_string().value_unsafe();
    else
        refuse("\"{}\" must be text in quotes, not {}", field.name, excerptOf(field.element));
}

void JsonIn::read(const Field& field, bool& flag)
{
    if (field.element.get(flag) != simdjson::SUCCESS)
        refuse("\"{}\" must be true or false, not {}", field.name, excerptOf(field.element));
}

void JsonIn::read(const Field& field, std::uint16_t& count)
{
    const double number = numberOf(field);
    if (number < 0 || number > UINT16_MAX || number != std::floor(number))
        refuse("\"{}\" must be a whole number up to {}, not {}", field.name, UINT16_MAX, number);
    count = static_cast<std::uint16_t>(number);
}

void JsonIn::read(const Field& field, std::uint64_t& seed)
{
    if (field.element.is_int64())
        seed = static_cast<std::uint64_t>(field.element.get_int64().value_unsafe());
    else if (field.element.get(seed) != simdjson::SUCCESS)
        refuse("\"{}\" must be a whole number, not {}", field.name, excerptOf(field.element));
}

void JsonIn::read(const Field& field, JsonText& json) const
{
    json.text = simdjson::minify(field.element);
    if (field.quantity == Quantity::Terms && lengthFromEngine(m_context.axes, 1) != 1) {
        auto terms = nlohmann::ordered_json::parse(json.text);
        convertTerms(terms, m_context.axes);
        json.text = terms.dump();
    }
}

void JsonIn::read(const Field& field, std::array<std::uint32_t, 3>& triangle)
{
    const auto corners = numbersOf<3>(field);
    for (std::size_t corner = 0; corner < 3; ++corner) {
        if (corners[corner] < 0 || corners[corner] > UINT32_MAX || corners[corner] != std::floor(corners[corner]))
            refuse("\"{}\" must count vertices from 0, but holds {}", field.name, corners[corner]);
        triangle[corner] = static_cast<std::uint32_t>(corners[corner]);
    }
}

void JsonIn::read(const Field& field, double& number) const
{
    number = numberOf(field);
    if (isInUnitsOfLength(field.quantity))
        number = lengthFromEngine(m_context.axes, number);
    checkQuantity(field.name, number, field.quantity);
}

void JsonIn::read(const Field& field, Tick& tick) const
{
    const double seconds = numberOf(field);
    if (seconds < -m_context.clock.seconds(1) / 2 || seconds > limits::kSeconds)
        refuse("\"{}\" is {} but must be seconds since the match began, from 0 to {}", field.name, seconds,
            limits::kSeconds);
    tick = m_context.clock.ticks(seconds);
}

void JsonIn::read(const Field& field, UnitIndex& unit) const
{
    std::string spelt;
    std::string_view id;
    if (field.element.get(id) != simdjson::SUCCESS) {
        read(field, spelt);
        id = spelt;
    }
    if (const auto found = m_context.units.find(id); found != m_context.units.end()) {
        unit = found->second;
        return;
    }
    std::vector<std::string> ids;
    ids.reserve(m_context.units.size());
    for (const auto& [known, index] : m_context.units)
        ids.push_back(known);
    std::ranges::sort(ids);
    refuse("unknown unit \"{}\": no \"unit\" record has that id{}", id, didYouMean(id, ids));
}

void JsonIn::read(const Field& field, Vec3& vector) const
{
    const auto [x, y, z] = numbersOf<3>(field);
    vector = fromEngine(m_context.axes, {x, y, z});
    checkPoint(field.name, vector);
}

void JsonIn::read(const Field& field, Channels& channels) const
{
    std::vector<Channel> list;
    read(field, list);
    channels.bits = 0;
    for (const Channel channel : list)
        channels.bits |= 1 << static_cast<int>(channel);
}

void JsonIn::read(const Field& field, Look& look)
{
    const auto [bearing, elevation] = numbersOf<2>(field);
    look = {bearing, elevation};
    checkRecord(look);
}

void JsonIn::read(const Field& field, ClaimedRay& ray) const
{
    JsonIn inner(m_context);
    inner.open(objectOf(field));
    describe(inner, ray);
}

Attitude JsonIn::attitude()
{
    if (has("rot"))
        return attitudeOf(orientation());
    Attitude attitude;
    may("yaw", attitude.yaw);
    may("pitch", attitude.pitch);
    may("roll", attitude.roll);
    return attitude;
}

Basis JsonIn::orientation()
{
    const auto rot = take("rot");
    if (!rot)
        return basisOf(attitude());
    for (const std::string_view superseded : {"yaw", "pitch", "roll"})
        take(superseded);
    return basisFromEngine(m_context.axes, numbersOf<4>({"rot", *rot}));
}

} // namespace sightline
