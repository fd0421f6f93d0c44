#include "app/scene/guides.h"

#include "app/scene/theme.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

/// A tile holds thousands of cells and edges, and a match may hold dozens of tiles.
constexpr double kDenseReach = 720;

class OverlayComposer {
public:
    OverlayComposer(DrawList& list, const ViewModel& viewModel, const Vec3& focus)
        : m_list(list)
        , m_viewModel(viewModel)
        , m_focus(focus)
    {
    }

    void addTiles()
    {
        for (const TerrainTile& tile : m_viewModel.context().match->map.terrain) {
            if (!m_viewModel.context().world->exists(tile, m_viewModel.snapshot.tick))
                continue;
            const Vec3 half = Vec3{tile.heights->columns - 1.0, tile.heights->rows - 1.0, 0} * (tile.cell / 2);
            outline(tile.origin + half, half, 16, {{}, theme().text, 1.6});
            const std::string since
                = tile.appears == 0 ? "" : ", from " + m_viewModel.context().clock().format(tile.appears);
            m_list.marks.push_back({draped(tile.origin + half), Glyph::Square, theme().text, 2.5, qs(tile.id + since)});
        }
    }

    void addWakeRadius()
    {
        constexpr int kPieces = 90;
        const double radius = m_viewModel.context().rules->world.wakeRadius;
        for (UnitIndex unit = 0; unit < m_viewModel.context().unitCount() && radius > 0; ++unit) {
            const UnitState& state = m_viewModel.snapshot.unitStates[unit];
            if (m_viewModel.statsOf(unit).ai || !state.canCheck())
                continue;
            const auto at = [&](int piece) {
                return draped(state.pose.position + directionOf(360.0 * piece / kPieces) * radius);
            };
            for (int piece = 0; piece < kPieces; ++piece)
                m_list.strokes.push_back({{at(piece), at(piece + 1)}, theme().covered, 2});
            m_list.marks.push_back({at(0), Glyph::Dot, theme().covered, 2, qs("tanks wake within " + metres(radius))});
        }
    }

    /// Those that agree are faint, and drawn only while they are few enough to tell apart.
    void addProbes(std::span<const JudgedProbe> results)
    {
        constexpr std::size_t kMostDrawn = 400;
        const std::vector<Probe>& probes = m_viewModel.context().match->map.probes;
        const std::array looks{Mark{{}, Glyph::Dot, withAlpha(theme().dimText, 0.35), 2.5, "probe agrees"},
            Mark{{}, Glyph::Ring, theme().covered, 4.5, "blocked only in the game"},
            Mark{{}, Glyph::Cross, theme().blocked, 4.5, "blocked only here"}};
        std::array<std::size_t, 3> drawn{};
        for (std::size_t index = 0; index < results.size(); ++index) {
            const Probe& probe = probes[index];
            const auto& [verdict, blocker] = results[index];
            const auto kind = static_cast<std::size_t>(verdict);
            if (++drawn[kind] > kMostDrawn)
                continue;
            const Segment ray{probe.from, probe.to};
            const bool agrees = verdict == ProbeVerdict::Agrees;
            m_list.strokes.push_back({ray, looks[kind].colour, agrees ? 0.7 : 1.8,
                verdict == ProbeVerdict::MissingHere ? Qt::DashLine : Qt::SolidLine});
            if (!agrees)
                m_list.marks.push_back({ray.at(blocker ? blocker->share : 0.5), looks[kind].glyph, looks[kind].colour,
                    looks[kind].radius});
        }
        for (std::size_t kind = 0; kind < looks.size(); ++kind) {
            if (drawn[kind] > 0)
                m_list.key.push_back(looks[kind]);
        }
    }

    /// The latest step is captioned, so that stepping tells the order.
    void addSpawn(const Guide& guide, int step)
    {
        if (!guide.position || !guide.side || guide.order.value_or(0) > step
            || groundDistance(*guide.position, m_focus) > kDenseReach)
            return;
        const Mark look = keyFor(guide.label);
        const bool latest = guide.order == step;
        outline(*guide.position, Vec3{0.5, 0.5, 0} * *guide.side, 1,
            {{}, withAlpha(look.colour, latest ? 1 : 0.75), latest ? 3.0 : 1.0});
        constexpr double kSmallestMarked = 10;
        if (latest || *guide.side > kSmallestMarked)
            m_list.marks.push_back({*guide.position, look.glyph, look.colour, look.radius,
                latest ? qs(fmt::format("{}: {}", step, guide.label)) : QString()});
    }

    void addGuide(const Guide& guide, Overlay overlay)
    {
        const bool selected = guide.unit != kNoUnit
            && (guide.unit == m_viewModel.selection.target || guide.unit == m_viewModel.observer());
        const bool dense = overlay == Overlay::NavMesh;
        const QColor colour = guide.unit != kNoUnit ? theme().team(m_viewModel.teams().ofUnit[guide.unit])
            : dense                                 ? withAlpha(theme().claim, 0.5)
                                                    : theme().covered;
        for (std::size_t point = 0; point + 1 < guide.lines.size(); point += 2) {
            if (!dense || groundDistance(guide.lines[point], m_focus) < kDenseReach)
                m_list.strokes.push_back({{guide.lines[point], guide.lines[point + 1]}, colour,
                    selected    ? 2.4
                        : dense ? 1
                                : 1.4,
                    dense ? Qt::SolidLine : Qt::DashLine});
        }
        if (guide.position && guide.side)
            outline(*guide.position, Vec3{0.5, 0.5, 0} * *guide.side, 1, {{}, colour});
        if (guide.position) {
            const std::string owner = guide.unit != kNoUnit ? m_viewModel.context().label(guide.unit) + ": " : "";
            m_list.marks.push_back({*guide.position, overlay == Overlay::Paths ? Glyph::Ring : Glyph::Triangle, colour,
                4, qs(owner + guide.label)});
        }
    }

private:
    Vec3 draped(const Vec3& place) const
    {
        const double ground
            = m_viewModel.context().world->groundAt(place.x, place.y, m_viewModel.snapshot.tick).value_or(std::nan(""));
        return {place.x, place.y, std::isnan(ground) ? place.z : ground};
    }

    void outline(const Vec3& center, const Vec3& half, int pieces, Stroke look)
    {
        const std::array<Vec3, 4> corners{
            center - half, center + Vec3{half.x, -half.y, 0}, center + half, center + Vec3{-half.x, half.y, 0}};
        for (std::size_t side = 0; side < corners.size(); ++side) {
            const auto at = [&](int piece) {
                return draped(mix(corners[side], corners[(side + 1) % 4], static_cast<double>(piece) / pieces));
            };
            for (int piece = 0; piece < pieces; ++piece) {
                look.line = {at(piece), at(piece + 1)};
                m_list.strokes.push_back(look);
            }
        }
    }

    /// Kinds get their look in the order in which they come, which is also the order of spawning.
    Mark keyFor(const std::string& label)
    {
        constexpr std::array kGlyphs{
            Glyph::Square, Glyph::Diamond, Glyph::Triangle, Glyph::Dot, Glyph::Ring, Glyph::Cross};
        constexpr std::array<QRgb, 10> kColours{
            0xff7a7a, 0xffb066, 0xffe066, 0xe59cff, 0x66c2ff, 0xf0f0f0, 0xb9b9a0, 0x3fd07a, 0xb5f06a, 0xff9ed0};
        const QString caption = qs(label);
        auto entry = std::ranges::find(m_list.key, caption, &Mark::caption);
        if (entry == m_list.key.end()) {
            const std::size_t index = m_list.key.size();
            const QColor colour(kColours[index % kColours.size()]);
            entry = m_list.key.insert(entry,
                {{}, kGlyphs[index % kGlyphs.size()], theme().dark ? colour : colour.darker(190),
                    index < kGlyphs.size() ? 5.0 : 2.6, caption}); // A shape that comes round again is small.
        }
        return *entry;
    }

    DrawList& m_list;
    const ViewModel& m_viewModel;
    Vec3 m_focus;
};

} // namespace

Overlay overlayOf(const Guide& guide)
{
    if (guide.layer == "spawn")
        return Overlay::Spawns;
    if (guide.layer == "navmesh")
        return Overlay::NavMesh;
    if (guide.layer == "interest")
        return Overlay::Interests;
    return guide.layer == "path" || guide.layer == "meeting" ? Overlay::Paths : Overlay::Other;
}

bool isAvailable(Overlay overlay, const MatchContext& context)
{
    if (overlay == Overlay::Tiles)
        return !context.match->map.terrain.empty();
    if (overlay == Overlay::FireControl)
        return true;
    if (overlay == Overlay::Probes)
        return !context.match->map.probes.empty();
    if (overlay == Overlay::Wake)
        return context.rules->world.wakeRadius > 0;
    return std::ranges::count(context.match->map.guides, overlay, overlayOf) > 0;
}

void addOverlays(DrawList& list, const ViewModel& viewModel, const ViewOptions& options)
{
    const Overlays& overlays = options.overlays;
    const TeamIndex knownTo = options.knownTo;
    if (overlays.shown.none())
        return;
    OverlayComposer composer(list, viewModel, options.focus);
    if (overlays.has(Overlay::Tiles))
        composer.addTiles();
    if (overlays.has(Overlay::Probes) && options.scenery != nullptr)
        composer.addProbes(options.scenery->probeResults());
    if (overlays.has(Overlay::Wake))
        composer.addWakeRadius();
    for (const Guide& guide : viewModel.context().match->map.guides) {
        const Overlay overlay = overlayOf(guide);
        const bool secret
            = knownTo != kNoTeam && guide.unit != kNoUnit && viewModel.teams().ofUnit[guide.unit] != knownTo;
        if (!overlays.has(overlay) || !guide.showsAt(viewModel.snapshot.tick) || secret)
            continue;
        if (overlay == Overlay::Spawns)
            composer.addSpawn(guide, overlays.spawnStep);
        else
            composer.addGuide(guide, overlay);
    }
}

} // namespace sightline
