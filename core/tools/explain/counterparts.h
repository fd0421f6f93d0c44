#pragma once

#include "core/systems/explanation.h"

/// The game's own rays and numbers, set beside ours.
namespace sightline {

/// The numbers among a claim's terms, nested or flat, in the order written.
std::vector<std::pair<std::string, double>> numbersIn(const JsonText& terms);
/// Whatever the letter case and the underscores.
bool isSameTerm(std::string_view one, std::string_view other);

/// First those that we have too, in the order of our sum, and then the others.
std::vector<Counterpart> counterpartsOfTerms(const Claim& claim, const Examination& examination);

/// Gives the explanation its counterparts, a section that marks the first to differ, and the game's rays as markers.
void addCounterparts(const Claim& claim, const Pairing& pair, Explanation& explanation);

} // namespace sightline
