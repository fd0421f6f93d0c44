#include "core/data/import/mesh/level.h"

#include "core/data/import/mesh/plants.h"
#include "core/data/replay/fields.h"

#include <map>
#include <set>

namespace sightline {
namespace {

/// What the options make of some triangles.
struct PartRole {
    bool leftOut = false;
    bool foliage = false;
    Tags tags;

    friend auto operator<=>(const PartRole&, const PartRole&) = default;
};

/// Its triangles all keep to the outside of its bounds, as those of a box, a dome or a sphere do.
bool isHollow(const Mesh& mesh, const Bounds& bounds)
{
    const auto isInner = [&](const Vec3& point) {
        const Vec3 off = point - bounds.center();
        const Vec3 core = bounds.size() / 4;
        return std::abs(off.x) < core.x && std::abs(off.y) < core.y && std::abs(off.z) < core.z;
    };
    return std::ranges::none_of(mesh.triangles, [&](const auto& corners) {
        return isInner((mesh.vertices[corners[0]] + mesh.vertices[corners[1]] + mesh.vertices[corners[2]]) / 3);
    });
}

class LevelBuilder {
public:
    explicit LevelBuilder(const MapOptions& options)
        : m_options(options)
        , m_exporter(basisOf({options.axes == MapAxes::Unreal ? -90.0
                  : options.axes == MapAxes::Unity            ? 180
                                                              : 0,
              0, 0}))
        , m_turn(basisOf(options.turn))
        , m_unmatched(options.leftOutWords.begin(), options.leftOutWords.end())
    {
        if (!(options.scale.value_or(1) > 0))
            refuse("the scale must be above 0");
        for (const auto& entry : options.tagWords)
            m_unmatched.insert(entry.second);
    }

    MapFile build(std::vector<LevelPart> parts)
    {
        for (LevelPart& part : parts)
            add(std::move(part));
        if (m_file.empty())
            refuse("holds no triangles{}", m_options.leftOutWords.empty() ? "" : " but those that are left out");
        leaveOutSkyPanels();
        while (leaveOutSky()) { }
        if (!m_options.foliageWords.empty() && m_file.foliage.empty())
            m_file.doubts.push_back(storedDoubt("input",
                fmt::format("no part is named {}, so it has no foliage", listed(m_options.foliageWords, "or")),
                "check --foliage"));
        for (const std::string& word : m_unmatched)
            m_file.doubts.push_back(
                storedDoubt("input", fmt::format("no part is named \"{}\"", word), "check --leave-out and --tag"));
        return std::move(m_file);
    }

private:
    Vec3 placed(const Vec3& vertex) const
    {
        Vec3 upright = m_exporter(m_options.up == UpAxis::Y ? Vec3{vertex.x, -vertex.z, vertex.y} : vertex);
        upright.x = m_options.mirror ? -upright.x : upright.x;
        const Vec3 point = m_options.origin + m_turn(upright * m_options.scale.value_or(1));
        checkPoint("a vertex", point);
        return point;
    }

    PartRole roleOf(const LevelPart& part, const std::string& material)
    {
        const auto isNamed = [&](const std::string& word) {
            const auto holds = [&](const std::string& name) { return holdsWord(name, {word}); };
            const bool named = holds(part.name) || holds(material) || std::ranges::any_of(part.within, holds);
            if (named)
                m_unmatched.erase(word);
            return named;
        };
        PartRole role{std::ranges::count_if(m_options.leftOutWords, isNamed) > 0,
            std::ranges::any_of(m_options.foliageWords, isNamed), {}};
        for (const auto& [tag, word] : m_options.tagWords) {
            if (isNamed(word) && !hasTag(role.tags, tag))
                role.tags.push_back(tag);
        }
        return role;
    }

    std::string nextId(const std::string& written)
    {
        const std::string name = printable(written);
        const int use = ++m_uses[name];
        return use == 1 && !name.empty() ? name : fmt::format("{}#{}", name.empty() ? "mesh" : name, use);
    }

    /// A part's triangles stay together unless their materials give them different roles.
    void add(LevelPart part)
    {
        constexpr auto kUnused = std::numeric_limits<std::uint32_t>::max();
        std::map<PartRole, std::pair<Mesh, std::vector<std::uint32_t>>> pieces;
        part.materials.insert(part.materials.begin(), {0, ""});
        part.materials.emplace_back(part.mesh.triangles.size(), "");
        for (auto material = part.materials.begin(); material + 1 != part.materials.end(); ++material) {
            if (material->first == (material + 1)->first)
                continue;
            auto& [mesh, renumbered] = pieces[roleOf(part, material->second)];
            renumbered.resize(part.mesh.vertices.size(), kUnused);
            for (std::size_t index = material->first; index < (material + 1)->first; ++index) {
                auto& corners = mesh.triangles.emplace_back(part.mesh.triangles[index]);
                for (std::uint32_t& corner : corners) {
                    if (renumbered[corner] == kUnused) {
                        renumbered[corner] = static_cast<std::uint32_t>(mesh.vertices.size());
                        mesh.vertices.push_back(placed(part.mesh.vertices[corner]));
                    }
                    corner = renumbered[corner];
                }
                if (m_options.mirror)
                    std::swap(corners[1], corners[2]);
            }
        }
        for (auto& [role, piece] : pieces) {
            if (!role.leftOut)
                addPiece(part.name, role, std::move(piece.first));
        }
    }

    void addPiece(const std::string& name, const PartRole& role, Mesh mesh)
    {
        for (Foliage& plant : role.foliage ? plantsIn(mesh) : std::vector<Foliage>{}) {
            plant.id = nextId(name);
            plant.tags = role.tags;
            m_file.foliage.push_back(std::move(plant));
        }
        if (role.foliage)
            return;
        Solid& solid = m_file.solids.emplace_back();
        solid.id = nextId(name);
        solid.tags = role.tags;
        solid.mesh = std::make_shared<Mesh>(std::move(mesh));
        checkRecord(solid);
    }

    static bool isNamedSky(const Solid& solid)
    {
        return holdsWord(solid.id, {"sky", "skybox", "skydome", "skysphere"});
    }

    /// A sky box may be saved as its separate sides.
    void leaveOutSkyPanels()
    {
        const std::size_t count = std::erase_if(m_file.solids, [](const Solid& solid) {
            std::array sides{solid.bounds().size().x, solid.bounds().size().y, solid.bounds().size().z};
            std::ranges::sort(sides);
            return isNamedSky(solid) && sides[0] < 0.01 && sides[1] >= kNarrowestSky;
        });
        if (count > 0)
            m_file.doubts.push_back(storedDoubt("input",
                fmt::format(
                    "{} named as the sky, and left out", counted(count, "large flat part is", "large flat parts are")),
                "name them in --leave-out"));
    }

    /// A hollow shell, round and far above all else, or one that says what it is. A hall is too small for that.
    bool leaveOutSky()
    {
        constexpr double kLowestSky = 20;
        constexpr std::size_t kMostSkies = 4;
        std::vector<Solid>& solids = m_file.solids;
        const auto sky = std::ranges::max_element(solids, {}, [](const Solid& solid) { return solid.bounds().high.z; });
        if (sky == solids.end() || m_file.doubts.size() >= kMostSkies)
            return false;
        const Bounds shell = sky->bounds();
        Bounds rest;
        for (const Solid& solid : solids)
            rest.add(&solid != &*sky ? solid.bounds() : Bounds{});
        for (const Foliage& foliage : m_file.foliage)
            rest.add(foliage.box.bounds());
        const Bounds wide = shell.padded(length(shell.size()) / 100);
        const bool encloses = !rest.empty() && std::min(shell.size().x, shell.size().y) >= kNarrowestSky
            && shell.size().z >= kNarrowestSky / 3 && wide.contains({rest.low.x, rest.low.y, shell.high.z})
            && wide.contains({rest.high.x, rest.high.y, shell.high.z}) && shell.high.z - rest.high.z > kLowestSky / 2
            && shell.low.z <= rest.high.z;
        const bool named = isNamedSky(*sky) && shell.size().x > shell.size().z / 2;
        if (!(encloses || named) || shell.size().z < kLowestSky || !isHollow(*sky->mesh, shell))
            return false;
        m_file.doubts.push_back(storedDoubt("input",
            fmt::format("\"{}\" encloses the level, so it is taken as its sky and left out", sky->id),
            "name it in --leave-out; if it is a building, give it as a map of its own"));
        solids.erase(sky);
        return true;
    }

    static constexpr double kNarrowestSky = 150;

    const MapOptions& m_options;
    Basis m_exporter;
    Basis m_turn;
    std::set<std::string> m_unmatched;
    std::map<std::string, int> m_uses;
    MapFile m_file;
};

} // namespace

bool holdsWord(std::string_view name, const std::vector<std::string>& words)
{
    const auto isLower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    std::string spaced;
    for (const char letter : name) {
        if (lowerAscii(letter) != letter && !spaced.empty() && isLower(spaced.back()))
            spaced += ' ';
        spaced += letter;
    }
    std::vector<std::string> pieces = split(spaced, " _-.:/|()#0123456789");
    pieces.emplace_back(name);
    return std::ranges::find_first_of(pieces, words, [](const std::string& piece, const std::string& word) {
        return equalsIgnoringCase(piece, word) || equalsIgnoringCase(piece, word + "s")
            || equalsIgnoringCase(piece, word + "es");
    }) != pieces.end();
}

MapFile mapFromLevel(std::vector<LevelPart> parts, const MapOptions& options)
{
    return LevelBuilder(options).build(std::move(parts));
}

} // namespace sightline
