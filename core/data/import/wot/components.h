#pragma once

#include "core/data/import/wot/battle.h"

/// From 1.14 the server speaks to parts of the player's vehicle. A packet holds its length and then messages, each with
/// a 16-bit id. A property's then has a kind and a length; a method's has only its arguments, so an unknown one ends
/// what can be read of its packet.
namespace sightline::wot {

struct ComponentNews {
    std::vector<Call> properties; ///< Those that are set whole.
    std::vector<Tick> warnings; ///< Of Sixth Sense.
};

ComponentNews readComponents(const Battle& battle);

} // namespace sightline::wot
