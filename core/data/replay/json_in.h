#pragma once

#include "core/data/match/map_options.h"
#include "core/data/replay/axes.h"
#include "core/data/replay/fields.h"

#include <simdjson.h>

#include <unordered_map>

namespace sightline {

struct TextHash {
    using is_transparent = void; // NOLINT(readability-identifier-naming): the standard library's name.
    std::size_t operator()(std::string_view text) const { return std::hash<std::string_view>{}(text); }
};

/// What the records of one log share.
struct LogContext {
    Clock clock;
    Axes axes = Axes::Sightline;
    std::unordered_map<std::string, UnitIndex, TextHash, std::equal_to<>> units;
    NamedMapReader readMapFile;
};

/// The codec that reads one JSON object. Names match in any letter case, and `null` is the same as leaving a field out.
class JsonIn {
public:
    using Element = simdjson::dom::element;

    explicit JsonIn(const LogContext& context)
        : m_context(context)
    {
    }

    /// Turns to another object.
    void open(simdjson::dom::object object);

    bool has(std::string_view name) const;

    /// The field, which then no longer counts as extra.
    std::optional<Element> take(std::string_view name)
    {
        const std::size_t slot = slotOf(name);
        if (m_inSlot[slot] == 0)
            return std::nullopt;
        if (m_inSlot[slot] == kCrowded || m_entries[m_inSlot[slot] - 1].name != name)
            return search(name);
        Entry& entry = m_entries[m_inSlot[slot] - 1];
        entry.taken = true;
        return entry.element.is_null() ? std::nullopt : std::optional(entry.element);
    }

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
        } catch (const InputError& error) {
            m_misfits.emplace_back(name, error.what());
            for (Entry& entry : m_entries)
                entry.taken = entry.taken && !equalsIgnoringCase(entry.name, name);
        }
    }

    void addedFlag(std::string_view name, bool& value) { added(name, value); }
    void addedList(std::string_view name, auto& records) { added(name, records); }

    /// The fields of this object that `added` left unread, each with the reason.
    const std::vector<std::pair<std::string_view, std::string>>& misfits() const { return m_misfits; }

    template <class Record>
    void nested(std::string_view name, Record& record)
    {
        if (const auto element = take(name)) {
            JsonIn inner(m_context);
            inner.open(objectOf({name, *element}));
            describe(inner, record);
        }
    }

    template <class Record>
    void list(std::string_view name, std::vector<Record>& records)
    {
        if (const auto element = take(name)) {
            for (const Element item : arrayOf({name, *element})) {
                JsonIn inner(m_context);
                inner.open(objectOf({name, item}));
                describe(inner, records.emplace_back());
            }
        }
    }

    void alternative(InputEvent::What& what)
    {
        std::visit([this](auto& kind) { describe(*this, kind); }, what);
    }

    void extra(JsonText& extra) const;

    void geometry(Box& box);
    void geometry(TerrainTile& tile);
    void geometry(Solid& solid);

    /// From `rot`, or from `yaw`, `pitch` and `roll`.
    Attitude attitude();

    /// What a record's file held beside the record's own geometry: foliage, seams and doubts.
    const MapFile& restOfFile() const { return m_restOfFile; }

private:
    static constexpr std::size_t kSlots = 64;
    static constexpr std::uint8_t kCrowded = 255;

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

    /// The same in any letter case, and different for each field of a pose.
    static constexpr std::size_t slotOf(std::string_view name)
    {
        return name.empty() ? 0
                            : (name.size() * 4 + (name.front() & 31) + (name.back() & 31) * std::size_t{5}) % kSlots;
    }

    std::optional<Element> search(std::string_view name);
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
    void read(const Field& field, JsonText& json) const;
    static void read(const Field& field, std::array<std::uint32_t, 3>& triangle);
    void read(const Field& field, double& number) const;
    void read(const Field& field, Tick& tick) const;
    void read(const Field& field, UnitIndex& unit) const;
    void read(const Field& field, Vec3& vector) const;
    void read(const Field& field, Channels& channels) const;
    static void read(const Field& field, Look& look);
    void read(const Field& field, ClaimedRay& ray) const;
    void read(const Field& field, Vars& vars) const;
    VarValue valueOf(const Field& field) const;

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
    MapFile mapFile(const std::string& file, MapOptions options);
    void meshFromFile(const std::string& file, Solid& solid);

    const LogContext& m_context;
    std::vector<Entry> m_entries;
    std::array<std::uint8_t, kSlots> m_inSlot{}; ///< One more than the index of a slot's only entry, 0, or kCrowded.
    MapFile m_restOfFile;
    std::vector<std::pair<std::string_view, std::string>> m_misfits;
};

} // namespace sightline
