#pragma once

#include "core/foundation/error.h"

#include <array>
#include <bit>
#include <cstring>
#include <string>

namespace sightline {

static_assert(std::endian::native == std::endian::little, "Binary formats are read and written in place.");

/// Reads little-endian values from a buffer, and refuses to pass its end.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes)
        : m_rest(bytes)
    {
    }

    std::size_t remaining() const { return m_rest.size(); }
    std::string_view rest() const { return m_rest; }

    std::string_view take(std::size_t count)
    {
        if (count > m_rest.size())
            refuse("the data ends too early");
        const std::string_view taken = m_rest.substr(0, count);
        m_rest.remove_prefix(count);
        return taken;
    }

    template <class Value>
    Value read()
    {
        Value value;
        const std::string_view bytes = take(sizeof value);
        std::memcpy(&value, bytes.data(), bytes.size());
        return value;
    }

private:
    std::string_view m_rest;
};

/// Sixteen hex digits, the same on every machine.
std::string hashOf(std::string_view bytes);

template <class Value>
void appendBytes(std::string& bytes, Value value)
{
    const auto raw = std::bit_cast<std::array<char, sizeof value>>(value);
    bytes.append(raw.data(), raw.size());
}

} // namespace sightline
