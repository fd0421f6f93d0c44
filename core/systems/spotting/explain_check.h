#pragma once

#include "core/systems/spotting/spotting.h"

namespace sightline {

/// The names of a check's figures, in their order.
std::vector<std::string_view> checkFigureNames();

Examination examinationOf(const CheckReport& check, const Pairing& pair);

void explainCheck(const Pairing& pair, const History& history, Explanation& explanation);

} // namespace sightline
