#pragma once

#include "core/data/rules/key_list.h"

namespace sightline {

void addStealthKeys(KeyList& keys, Rules& rules);

} // namespace sightline
