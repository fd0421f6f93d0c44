#include "core/tools/map_survey/footprints.h"

#include "core/tools/explain/episodes.h"
#include "core/tools/validate/validate.h"

namespace sightline {
namespace {

/// Bushes and walls may have been edited since; the ground tells one map from another.
bool isSameLand(const Map& one, const Map& other)
{
    if (one.terrain.empty() || other.terrain.empty())
        return one.terrain.empty() == other.terrain.empty()
            && distance(one.bounds().center(), other.bounds().center()) < 0.1 * length(one.bounds().size());
    const TerrainTile& tile = one.terrain.front();
    const TerrainTile& twin = other.terrain.front();
    const std::vector<double>& heights = tile.heights->values;
    if (tile.origin != twin.origin || tile.cell != twin.cell || heights.size() != twin.heights->values.size())
        return false;
    std::size_t differing = 0;
    for (std::size_t index = 0; index < heights.size(); ++index)
        differing += std::abs(heights[index] - twin.heights->values[index]) > 0.1 ? 1 : 0;
    return differing * 10 < heights.size();
}

MatchContext playedOn(const Path& file, Source source, const Map& map)
{
    source.file = file;
    source.maps.clear();
    Loaded loaded = load(source);
    if (loaded.match->units.empty())
        refuse("holds no units, so it is not a match");
    if (loaded.match->map.empty()) {
        const auto match = std::make_shared<Match>(*loaded.match);
        match->map = map;
        loaded.match = match;
    } else if (!isSameLand(map, loaded.match->map)) {
        refuse("is on another map");
    }
    MatchContext context = inspected(loaded);
    for (const Doubt& doubt : context.doubts().all()) {
        if (doubt.severity == Severity::Error)
            refuse("{}", doubt.cause);
    }
    return context;
}

void addFootprints(Footprints& footprints, const Execution& execution, const Squares& squares)
{
    constexpr double kStanding = 0.5; // Metres in a second.
    const Match& match = execution.match();
    const Tick second = std::max(1, match.clock().ticks(1));
    const Bounds area{
        squares.origin, squares.origin + Vec3{1.0 * squares.columns, 1.0 * squares.rows, 0} * squares.side};
    for (UnitIndex unit = 0; unit < match.units.size(); ++unit) {
        const auto placeAt = [&](Tick tick) -> std::optional<Vec3> {
            const auto pose = match.tracks[unit].poseAt(tick);
            const bool counts = pose && isCheckable(execution.timeline().presenceAt(unit, tick))
                && !area.isBeside({pose->position, pose->position});
            return counts ? std::optional(pose->position) : std::nullopt;
        };
        for (Tick tick = match.info.opensAt; tick + second <= match.end; tick += second) {
            const auto here = placeAt(tick);
            if (const auto next = placeAt(tick + second); here && next && distance(*here, *next) < kStanding)
                footprints.squares[squares.at(*here)].milliseconds
                    += std::llround(1000 * match.clock().seconds(second));
        }
        const std::vector<Episode> episodes = episodesOf(execution, unit);
        if (const auto place = episodes.empty() ? std::nullopt : placeAt(episodes.front().from))
            ++footprints.squares[squares.at(*place)].firstSpots;
    }
}

} // namespace

Footprints footprintsOf(std::span<const Path> files, const Source& source, const Map& map, const Squares& squares,
    const RunOptions& options)
{
    Footprints footprints;
    for (const Path& file : files) {
        const auto share = [&](std::size_t more) {
            return static_cast<double>(&file - files.data() + more) / static_cast<double>(files.size());
        };
        try {
            addFootprints(footprints,
                Execution(playedOn(file, source, map),
                    {options.threads, stageOf(options.progress, share(0), share(1)), Purpose::Listing}),
                squares);
            ++footprints.matches;
        } catch (const InputError& error) {
            footprints.leftOut.emplace_back(file, error.what());
        }
    }
    return footprints;
}

} // namespace sightline
