#include "core/data/replay/journal.h"

#include "core/foundation/json.h"

namespace sightline {

void Journal::add(std::string_view type, const std::string& line)
{
    if (m_path.empty()) {
        // A server that starts again must not write over what its crash left.
        m_path = unusedPath(m_replay.string() + ".unfinished", ".jsonl");
        m_stream.open(m_path, std::ios::binary);
        Json match = type == "match" ? Json::parse(line) : Json{{"type", "match"}};
        match["complete"] = false;
        m_stream << textOf(match) << '\n';
    }
    if (type != "match")
        m_stream << line << '\n';
    m_stream.flush();
}

void Journal::discard()
{
    m_stream.close();
    std::error_code ignored;
    std::filesystem::remove(std::exchange(m_path, {}), ignored);
}

} // namespace sightline
