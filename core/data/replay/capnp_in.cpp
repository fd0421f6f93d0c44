#include "core/data/replay/capnp_in.h"

#include "core/foundation/limits.h"

#include <simdjson.h>

namespace sightline {
namespace {

Vec3 checkedVector(const char* name, stored::Vec3::Reader reader)
{
    const Vec3 vector{reader.getX(), reader.getY(), reader.getZ()};
    checkPoint(name, vector);
    return vector;
}

/// Cap'n Proto leaves it to its user to check that text is UTF-8.
std::string textFrom(const char* name, capnp::Text::Reader text)
{
    if (!simdjson::validate_utf8(text.begin(), text.size()))
        refuse("\"{}\" is not UTF-8 text", name);
    return {text.begin(), text.size()};
}

} // namespace

/// A search by name costs more than reading the field.
capnp::StructSchema::Field CapnpIn::fieldOf(const char* name) const
{
    struct Found {
        const char* name = nullptr;
        capnp::StructSchema::Field field;
    };
    thread_local std::array<Found, 509> cache;
    const capnp::StructSchema schema = m_reader.getSchema();
    Found& found = cache[(reinterpret_cast<std::uintptr_t>(name) + schema.hashCode()) % cache.size()];
    if (found.name != name || found.field.getContainingStruct() != schema)
        found = {name, schema.getFieldByName(name)};
    return found.field;
}

void CapnpIn::checkUnit(UnitIndex unit) const
{
    if (unit >= m_match.units.size())
        refuse("a record names unit {} of {}", unit, m_match.units.size());
}

void CapnpIn::checkTick(Tick tick) const
{
    if (tick < 0 || tick > m_match.clock().ticks(limits::kSeconds))
        refuse("tick {} is outside any match", tick);
}

JsonText CapnpIn::jsonFrom(std::string text, bool object)
{
    if (text.empty())
        return {};
    thread_local simdjson::dom::parser parser;
    const bool shaped
        = text.find('\n') == std::string::npos && (!object || (text.starts_with('{') && text.ends_with('}')));
    if (!shaped || parser.parse(text).error() != simdjson::SUCCESS)
        refuse("a field that must hold JSON does not");
    return {std::move(text)};
}

void CapnpIn::read(const char* name, Tick& tick) const
{
    tick = get(name).as<Tick>();
    checkTick(tick);
}

void CapnpIn::read(const char* name, UnitIndex& unit) const
{
    unit = get(name).as<UnitIndex>();
    if (unit != kNoUnit)
        checkUnit(unit);
}

void CapnpIn::read(const char* name, std::string& text) const
{
    text = textFrom(name, get(name).as<capnp::Text>());
}

void CapnpIn::read(const char* name, JsonText& json) const
{
    read(name, json.text);
    json = jsonFrom(std::move(json.text), false);
}

void CapnpIn::read(const char* name, Vars& vars) const
{
    std::string text;
    read(name, text);
    if (!text.empty())
        vars = varsFromText(text);
}

void CapnpIn::extra(JsonText& extra)
{
    read("extra", extra.text);
    extra = jsonFrom(std::move(extra.text), true);
}

void CapnpIn::read(const char* name, Vec3& vector) const
{
    vector = checkedVector(name, get(name).as<stored::Vec3>());
}

void CapnpIn::read(const char* name, std::optional<Vec3>& vector) const
{
    if (m_reader.has(fieldOf(name)))
        read(name, vector.emplace());
}

void CapnpIn::read(const char* name, std::optional<Difficulty>& difficulty) const
{
    if (const std::size_t ordinal = ordinalOf(name);
        ordinal != static_cast<std::size_t>(stored::MatchInfo::Difficulty::NOT_STATED))
        difficulty = enumOf<Difficulty>(name, ordinal);
}

void CapnpIn::read(const char* name, std::vector<Vec3>& points) const
{
    const auto items = get(name).as<capnp::List<stored::Vec3>>();
    checkListLength(name, items.size(), limits::kMeshValues);
    for (const auto point : items)
        points.push_back(checkedVector(name, point));
}

void CapnpIn::read(const char* name, std::vector<std::string>& texts) const
{
    const auto items = get(name).as<capnp::List<capnp::Text>>();
    checkListLength(name, items.size(), limits::kRecordsInList);
    for (const auto text : items)
        texts.push_back(textFrom(name, text));
}

void CapnpIn::alternative(InputEvent::What& what)
{
    KJ_IF_MAYBE (field, m_reader.which()) {
        const char* type = field->getProto().getName().cStr();
        what = inputEventOfType(type).value();
        std::visit([&](auto& kind) { nested(type, kind); }, what);
    } else {
        refuse("a record is of a kind that is too new for this Sightline");
    }
}

void CapnpIn::geometry(Box& box)
{
    std::vector<Vec3> axes;
    read("center", box.center);
    read("axes", axes);
    if (axes.size() != box.axes.size())
        refuse("a box has {} axes", axes.size());
    std::ranges::copy(axes, box.axes.begin());
}

void CapnpIn::geometry(Solid& solid)
{
    if (!m_reader.has("vertices"))
        return geometry(solid.box);
    Mesh mesh;
    read("vertices", mesh.vertices);
    const auto corners = m_reader.as<stored::Solid>().getTriangles();
    if (corners.size() % 3 != 0)
        refuse("a solid's last triangle lacks a corner");
    for (unsigned index = 0; index + 2 < corners.size(); index += 3)
        mesh.triangles.push_back({corners[index], corners[index + 1], corners[index + 2]});
    solid.mesh = std::make_shared<Mesh>(std::move(mesh));
}

void CapnpIn::geometry(TerrainTile& tile)
{
    read("origin", tile.origin);
    may("cell", tile.cell);
    const auto terrain = m_reader.as<stored::Terrain>();
    const auto heights = terrain.getHeights();
    HeightGrid grid;
    grid.columns = terrain.getColumns();
    if (grid.columns == 0 || heights.size() % grid.columns != 0)
        refuse("a terrain tile's heights do not fill whole rows");
    grid.rows = heights.size() / grid.columns;
    grid.values.reserve(heights.size());
    for (const double height : heights)
        grid.values.push_back(height);
    tile.heights = std::make_shared<HeightGrid>(std::move(grid));
}

} // namespace sightline
