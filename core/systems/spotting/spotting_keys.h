#pragma once

#include "core/data/rules/key_list.h"

namespace sightline {

void addSpottingKeys(KeyList& keys, Rules& rules);

} // namespace sightline
