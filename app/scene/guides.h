#pragma once

#include "app/scene/draw_list.h"
#include "app/scene/scenery.h"
#include "core/tools/view/view_model.h"

#include <bitset>

namespace sightline {

enum class Overlay { Tiles, Spawns, NavMesh, Interests, Paths, Wake, FireControl, Other, Probes };
constexpr auto namesOf(Overlay)
{
    return std::array{"Tiles", "Quadtree cells", "Navigation mesh", "Points of interest", "Goals and paths",
        "Wake radius", "Sight, bore and laser lines", "Other guides", "Probes"};
}

struct Overlays {
    std::bitset<kCountOf<Overlay>> shown;
    int spawnStep = std::numeric_limits<int>::max(); ///< Each tile shows its cells up to this one.

    bool closeUp = true;
    Labels labels = Labels::All;

    bool has(Overlay overlay) const { return shown[static_cast<std::size_t>(overlay)]; }
};

Overlay overlayOf(const Guide& guide);

/// Whether the match has anything for the overlay to show.
bool isAvailable(Overlay overlay, const MatchContext& context);

struct ViewOptions {
    TeamIndex knownTo = kNoTeam; ///< Show only what this team knew.
    bool throughObserver = false; ///< The camera sits at the observer's spotter point, so its own hull is left out.
    bool throughSight = false; ///< The same for the gunner's sight.
    Overlays overlays = {};
    std::shared_ptr<const Survey> survey = {};
    Vec3 focus = {}; ///< Where the view looks. The densest overlays are drawn only round it.
    std::optional<Vec3> eye = {}; ///< Of a 3D camera.
    const Scenery* scenery = nullptr; ///< Without it there are no models, no lamplight and no probes.
    bool editing = false; ///< Lamps then show by day too.
    std::optional<Thing> chosen = {};
};

void addOverlays(DrawList& list, const ViewModel& viewModel, const ViewOptions& options);

} // namespace sightline
