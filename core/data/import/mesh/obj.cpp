#include "core/data/import/mesh/obj.h"

#include "core/data/import/mesh/polygon.h"
#include "core/foundation/limits.h"
#include "core/foundation/line_source.h"

#include <span>
#include <unordered_map>

namespace sightline {
namespace {

class ObjReader {
public:
    void read(std::string_view line)
    {
        const std::vector<std::string> words = split(line, " \t");
        if (words.empty())
            return;
        if (words[0] == "v")
            addVertex(words);
        else if (words[0] == "f")
            addFace(words);
        else if (words[0] == "usemtl")
            m_parts.back().materials.emplace_back(
                m_parts.back().mesh.triangles.size(), m_material = trimmed(trimmed(line).substr(words[0].size())));
        else if (words[0] == "o" || words[0] == "g")
            beginPart(words[0] == "o", std::string(trimmed(trimmed(line).substr(1))));
    }

    std::vector<LevelPart> finish() { return std::move(m_parts); }

private:
    void beginPart(bool isObject, const std::string& name)
    {
        if (!m_parts.back().mesh.triangles.empty())
            m_parts.emplace_back();
        m_object = isObject ? name : m_object;
        m_parts.back().name = name;
        m_parts.back().within = {m_object};
        m_parts.back().materials = {{0, m_material}};
        m_renumbered = {};
    }

    void addVertex(const std::vector<std::string>& words)
    {
        const auto number = [&](std::size_t place) {
            const auto value = place < words.size() ? parseDecimal(words[place]) : std::nullopt;
            if (!value)
                refuse("a vertex needs three numbers");
            return *value;
        };
        m_vertices.push_back({number(1), number(2), number(3)});
    }

    void addFace(const std::vector<std::string>& words)
    {
        constexpr std::size_t kMostCorners = 255;
        if (words.size() < 4 || words.size() > kMostCorners + 1)
            refuse("a face needs from 3 to {} corners; triangulate it when you export", kMostCorners);
        Mesh& mesh = m_parts.back().mesh;
        std::vector<std::uint32_t> corners;
        for (const std::string& word : std::span(words).subspan(1)) {
            const double given = parseNumber(word.substr(0, word.find('/'))).value_or(0);
            const auto count = static_cast<double>(m_vertices.size());
            const double vertex = given < 0 ? count + given : given - 1;
            if (vertex < 0 || vertex >= count || vertex != std::floor(vertex))
                refuse("a face names vertex {}, which no earlier line gives", word.substr(0, word.find('/')));
            const auto [entry, fresh] = m_renumbered.emplace(static_cast<std::size_t>(vertex), mesh.vertices.size());
            if (fresh)
                mesh.vertices.push_back(m_vertices[entry->first]);
            corners.push_back(entry->second);
        }
        addPolygon(mesh, std::move(corners));
    }

    std::vector<Vec3> m_vertices;
    std::vector<LevelPart> m_parts{1};
    std::unordered_map<std::size_t, std::uint32_t> m_renumbered;
    std::string m_object;
    std::string m_material;
};

} // namespace

std::vector<LevelPart> readObj(const Path& path)
{
    constexpr std::size_t kLongestLine = 1 << 20;
    std::ifstream stream = openFile(path);
    checkSize(path, limits::kInflatedBytes);
    LineSource source(stream, kLongestLine);
    ObjReader reader;
    try {
        for (std::string joined; const auto line = source.next();) {
            for (const std::string& piece : split(*line, "\r")) {
                joined += piece.starts_with("o ") || piece.starts_with("g ")
                    ? piece
                    : trimmed(std::string_view(piece).substr(0, piece.find('#')));
                if (joined.ends_with('\\') && joined.size() < kLongestLine)
                    joined.back() = ' ';
                else
                    reader.read(std::exchange(joined, {}));
            }
        }
    } catch (const InputError& error) {
        refuse("{}:{}: {}", path.string(), source.number(), error.what());
    }
    return reader.finish();
}

} // namespace sightline
