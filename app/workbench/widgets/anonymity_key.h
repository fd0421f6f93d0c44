#pragma once

#include "core/data/match/match.h"

#include <QWidget>

namespace sightline {

/// Tells the sender who is who in a file that has just been anonymised.
void showAnonymityKey(const Match& named, QWidget* parent);

} // namespace sightline
