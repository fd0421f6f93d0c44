#pragma once

#include <cstddef>
#include <functional>
#include <istream>
#include <optional>
#include <string>
#include <string_view>

namespace sightline {

/// Hands out a stream's lines, holding only a block of it at a time.
class LineSource {
public:
    /// So many bytes may be read past the end of a line, as simdjson does.
    static constexpr std::size_t kSlack = 64;

    /// Fills as much of a buffer as it can, and returns how much: 0 at the end.
    using Read = std::function<std::size_t(char*, std::size_t)>;

    LineSource(Read read, std::size_t longest);
    /// From the stream's start.
    LineSource(std::istream& stream, std::size_t longest);

    /// Without its line feed or a byte-order mark. It is valid until the next call.
    std::optional<std::string_view> next();
    std::size_t number() const { return m_number; }
    /// How much of a stream is done, from 0 to 1.
    double share() const { return m_done / m_size; }
    bool unterminated() const { return m_unterminated; }

private:
    Read m_read;
    std::size_t m_longest;
    std::string m_buffer;
    std::size_t m_start = 0;
    std::size_t m_filled = 0;
    std::size_t m_number = 0;
    double m_done = 0;
    double m_size = 1;
    bool m_unterminated = false;
};

} // namespace sightline
