#pragma once

#include "core/data/import/wot/battle.h"

namespace sightline::wot {

/// The battle's name and its vehicles. In some modes the header lists only allies, and the results list all.
void readRoster(Battle& battle, const Container& container);

/// With no results either, enemies are known only as they enter the client.
void addUnlistedVehicles(Battle& battle);

/// One of the results' three parts: 0 has what each vehicle did, and 1 lists them as the header does. Empty if it
/// lacks.
nlohmann::json resultsPart(const Container& container, std::size_t part);

} // namespace sightline::wot
