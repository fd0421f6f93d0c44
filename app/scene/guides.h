#pragma once

#include "app/scene/draw_list.h"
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

    bool has(Overlay overlay) const { return shown[static_cast<std::size_t>(overlay)]; }
};

Overlay overlayOf(const Guide& guide);

/// Whether the match has anything for the overlay to show.
bool isAvailable(Overlay overlay, const MatchContext& context);

void addOverlays(
    DrawList& list, const ViewModel& viewModel, const Overlays& overlays, const Vec3& focus, TeamIndex knownTo);

} // namespace sightline
