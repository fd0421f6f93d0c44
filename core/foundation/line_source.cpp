#include "core/foundation/line_source.h"

#include "core/foundation/error.h"
#include "core/foundation/text.h"

#include <cstring>

namespace sightline {

LineSource::LineSource(Read read, std::size_t longest)
    : m_read(std::move(read))
    , m_longest(longest)
{
}

LineSource::LineSource(std::istream& stream, std::size_t longest)
    : LineSource(
          [&stream](char* bytes, std::size_t room) {
              return static_cast<std::size_t>(stream.read(bytes, static_cast<std::streamsize>(room)).gcount());
          },
          longest)
{
    stream.clear();
    m_size = static_cast<double>(stream.seekg(0, std::ios::end).tellg());
    stream.seekg(0);
}

std::optional<std::string_view> LineSource::next()
{
    constexpr std::size_t kBlock = 1 << 17;
    const auto lineEndFrom
        = [&](std::size_t from) { return std::string_view(m_buffer.data(), m_filled).find('\n', from); };
    ++m_number;
    std::size_t end = lineEndFrom(m_start);
    while (end == std::string::npos && !m_unterminated) {
        const std::size_t kept = m_filled - m_start;
        if (kept > m_longest)
            refuse("the line is longer than {} MB", m_longest >> 20);
        if (m_start > 0)
            std::memmove(m_buffer.data(), m_buffer.data() + m_start, kept);
        if (kept > 8 * kBlock)
            m_buffer.reserve(
                m_longest + kBlock + kSlack); // Doubling would hold a long line twice; spare pages cost nothing.
        m_buffer.resize(std::max(m_buffer.size(), kept + kBlock + kSlack));
        m_start = 0;
        m_filled = kept + m_read(m_buffer.data() + kept, kBlock);
        m_unterminated = m_filled == kept;
        end = lineEndFrom(kept);
    }
    if (m_start >= m_filled)
        return std::nullopt;
    const std::string_view line(m_buffer.data() + m_start, std::min(end, m_filled) - m_start);
    m_start += line.size() + 1;
    m_done += static_cast<double>(line.size() + 1);
    return withoutByteOrderMark(line);
}

} // namespace sightline
