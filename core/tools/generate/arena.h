#pragma once

#include "core/tools/generate/director.h"
#include "core/tools/generate/generator.h"

namespace sightline {

/// The ground on which two teams fight: whole tiles, more for more units, or the middle square kilometre of a map.
Bounds arenaOf(const GenerateOptions& options);

/// Lays out the ground and places both teams.
std::unique_ptr<Director> setUpArena(Field& field, const GenerateOptions& options);

} // namespace sightline
