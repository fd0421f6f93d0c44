#pragma once

#include "core/match/map_options.h"
#include "core/replay/axes.h"
#include "core/replay/fields.h"

#include <simdjson.h>

#include <map>

namespace sightline {

/// What the records of one log share.
struct LogContext {
    Clock clock;
    Axes axes = Axes::Sightline;
    std::map<std::string, UnitIndex, std::less<>> units;
    Path folder; ///< `file` fields start here.
    MapFileReader readMapFile = nullptr;
};

/// The codec that reads one JSON object. Names match in any letter case, and `null` is the same as leaving a field out.
class JsonIn {
public:
    using Element = simdjson::dom::element;

    JsonIn(simdjson::dom::object object, const LogContext& context);

    bool has(std::string_view name) const;

    /// The field, which then no longer counts as extra.
    std::optional<Element> take(std::string_view name);

    template <class Value>
    bool may(std::string_view name, Value& value, Quantity quantity = Quantity::Any)
    {
        const auto element = take(name);
        if (element)
            read({name, *element, quantity}, value);
        return element.has_value();
    }

    template <class Value>
    void need(std::string_view name, Value& value, Quantity quantity = Quantity::Any)
    {
        if (!may(name, value, quantity))
            refuseMissing(name);
    }

    template <class Value>
    void added(std::string_view name, Value& value)
    {
        try {
            Value ours = value;
            may(name, ours);
            value = std::move(ours);
        } catch (const InputError&) {
            for (Entry& entry : m_entries)
                entry.taken = entry.taken && !equalsIgnoringCase(entry.name, name);
        }
    }

    template <class Record>
    void nested(std::string_view name, Record& record)
    {
        if (const auto element = take(name)) {
            JsonIn inner(objectOf({name, *element}), m_context);
            describe(inner, record);
        }
    }

    void alternative(Happening::What& what)
    {
        std::visit([this](auto& kind) { describe(*this, kind); }, what);
    }

    void extra(JsonText& extra) const;

    void geometry(Box& box);
    void geometry(TerrainTile& tile);
    void geometry(Solid& solid);

    /// From `rot`, or from `yaw`, `pitch` and `roll`.
    Attitude attitude();

    /// The parts of a solid's mesh file that its `foliage` words picked out.
    const std::vector<Foliage>& foliageFromFile() const { return m_foliageFromFile; }

private:
    struct Field {
        std::string_view name;
        Element element;
        Quantity quantity = Quantity::Any;
    };

    struct Entry {
        std::string_view name;
        Element element;
        bool taken = false;
    };

    [[noreturn]] void refuseMissing(std::string_view name) const;
    static simdjson::dom::object objectOf(const Field& field);
    static simdjson::dom::array arrayOf(const Field& field);
    static double numberOf(const Field& field);

    template <std::size_t Count>
    static std::array<double, Count> numbersOf(const Field& field)
    {
        std::array<double, Count> numbers{};
        if (!field.element.is_array() || arrayOf(field).size() != Count)
            refuse("\"{}\" must be a list of {} numbers", field.name, Count);
        std::size_t index = 0;
        for (const Element element : arrayOf(field))
            numbers[index++] = numberOf({field.name, element});
        return numbers;
    }

    static void read(const Field& field, std::string& text);
    static void read(const Field& field, bool& flag);
    static void read(const Field& field, std::uint16_t& count);
    static void read(const Field& field, std::uint64_t& seed);
    static void read(const Field& field, JsonText& json);
    static void read(const Field& field, std::array<std::uint32_t, 3>& triangle);
    void read(const Field& field, double& number) const;
    void read(const Field& field, Tick& tick) const;
    void read(const Field& field, UnitIndex& unit) const;
    void read(const Field& field, Vec3& vector) const;
    void read(const Field& field, Channels& channels) const;

    template <Named Enum>
    static void read(const Field& field, Enum& value)
    {
        std::string text;
        read(field, text);
        value = parseName<Enum>(text, fmt::format("\"{}\"", field.name));
    }

    template <class Value>
    void read(const Field& field, std::optional<Value>& value) const
    {
        read(field, value.emplace());
    }

    template <class Value>
    void read(const Field& field, std::vector<Value>& list) const
    {
        for (const Element element : arrayOf(field))
            read({field.name, element, field.quantity}, list.emplace_back());
    }

    Basis orientation();
    HeightGrid heightsOf(const Field& field) const;
    Map mapFile(const std::string& file, const MapOptions& options) const;
    void meshFromFile(const std::string& file, Solid& solid);

    const LogContext& m_context;
    std::vector<Entry> m_entries;
    std::vector<Foliage> m_foliageFromFile;
};

} // namespace sightline
