#pragma once

#include "core/data/import/source.h"

namespace sightline {

/// A unit type's own shape, in the unit's frame.
struct Model {
    std::shared_ptr<const Mesh> hull;
    std::shared_ptr<const Mesh> turret; ///< The parts that are named for the turret or the gun.
};

/// By vehicle type.
using Models = std::map<std::string, Model>;

/// For each vehicle type of the match, the glTF of that name in a folder "models", beside the recording or in the
/// folder of maps. One that cannot be used is only warned of, since no verdict needs it.
Models modelsFor(const Match& match, const Source& source, const std::function<void(const std::string&)>& warn);

} // namespace sightline
