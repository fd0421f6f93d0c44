#pragma once

#include "core/systems/system.h"

namespace sightline {

/// The systems that run on a match: first the one that gives teams their sight, then those that run beside it.
Systems systemsFor(const MatchContext& context);

/// Of all systems.
const std::vector<std::string_view>& allFigureNames();

/// The last that runs for this observer, whose answer matters most.
const SightSystem& leadingSystem(const Systems& systems, const UnitStats& observer);

/// Those that the rules' sight system reads, as no formula does.
std::vector<std::string_view> variablesReadBy(const Rules& rules);

} // namespace sightline
