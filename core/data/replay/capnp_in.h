#pragma once

#include "core/data/replay/capnp_compat.h"
#include "core/data/replay/fields.h"
#include "core/data/replay/frames.h"
#include "core/foundation/limits.h"

#include "replay.capnp.h"

#include <capnp/dynamic.h>

namespace sightline {

/// The codec that reads one Cap'n Proto struct. A checksum shows only that a file is as it was written,
/// so values get the same checks as a log's.
class CapnpIn {
public:
    CapnpIn(capnp::DynamicStruct::Reader reader, const Match& match)
        : m_reader(reader)
        , m_match(match)
    {
    }

    template <class Value>
    void may(const char* name, Value& value, Quantity quantity = Quantity::Any)
    {
        if constexpr (Named<Value>) {
            value = enumOf<Value>(name, ordinalOf(name));
        } else if constexpr (std::is_same_v<Value, double>) {
            value = get(name).as<double>();
            checkQuantity(name, value, quantity);
        } else if constexpr (std::is_same_v<Value, std::optional<double>>) {
            if (!std::isnan(get(name).as<double>()))
                may(name, value.emplace(), quantity);
        } else {
            read(name, value);
        }
    }

    template <class Value>
    void need(const char* name, Value& value, Quantity quantity = Quantity::Any)
    {
        may(name, value, quantity);
        if constexpr (std::is_same_v<Value, UnitIndex>)
            checkUnit(value);
    }

    void added(const char* name, auto& value) { may(name, value); }
    void addedFlag(const char* name, bool& value) { may(name, value); }

    void nested(const char* name, auto& record)
    {
        CapnpIn inner(get(name).as<capnp::DynamicStruct>(), m_match);
        describe(inner, record);
    }

    template <class Record>
    void list(const char* name, std::vector<Record>& records)
    {
        const auto items = get(name).as<capnp::DynamicList>();
        checkListLength(name, items.size(), limits::kRecordsInList);
        for (const auto item : items) {
            CapnpIn inner(item.template as<capnp::DynamicStruct>(), m_match);
            describe(inner, records.emplace_back());
            checkRecord(records.back());
        }
    }

    void addedList(const char* name, auto& records) { list(name, records); }
    void alternative(InputEvent::What& what);
    void extra(JsonText& extra);
    void geometry(Box& box);
    void geometry(Solid& solid);
    void geometry(TerrainTile& tile);

    void checkUnit(UnitIndex unit) const;
    void checkTick(Tick tick) const;

    /// Refuses text that is not JSON, or, if `object` is set, not a JSON object. Empty text passes.
    static JsonText jsonFrom(std::string text, bool object);

private:
    /// `name` must be a literal, or the schema's own text.
    capnp::StructSchema::Field fieldOf(const char* name) const;
    capnp::DynamicValue::Reader get(const char* name) const { return m_reader.get(fieldOf(name)); }
    std::size_t ordinalOf(const char* name) const { return get(name).as<capnp::DynamicEnum>().getRaw(); }

    template <Named Enum>
    static Enum enumOf(const char* name, std::size_t ordinal)
    {
        if (ordinal >= kCountOf<Enum>)
            refuse("\"{}\" has a value that is too new for this Sightline", name);
        return static_cast<Enum>(ordinal);
    }

    void read(const char* name, bool& flag) const { flag = get(name).as<bool>(); }
    void read(const char* name, std::uint16_t& count) const { count = get(name).as<std::uint16_t>(); }
    void read(const char* name, std::uint64_t& seed) const { seed = get(name).as<std::uint64_t>(); }
    void read(const char* name, Channels& channels) const { channels.bits = get(name).as<std::uint8_t>(); }
    void read(const char* name, Tick& tick) const;
    void read(const char* name, UnitIndex& unit) const;
    void read(const char* name, std::string& text) const;
    void read(const char* name, JsonText& json) const;
    void read(const char* name, Vars& vars) const;
    void read(const char* name, Vec3& vector) const;
    void read(const char* name, std::optional<Vec3>& vector) const;
    void read(const char* name, std::optional<Difficulty>& difficulty) const;
    void read(const char* name, std::vector<Vec3>& points) const;
    void read(const char* name, std::vector<std::string>& texts) const;

    capnp::DynamicStruct::Reader m_reader;
    const Match& m_match;
};

} // namespace sightline
