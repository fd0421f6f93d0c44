#pragma once

#include "core/systems/evaluation.h"
#include "core/systems/explanation.h"

/// A studio's formulas in words, with the values that they had.
namespace sightline {

VarValue valueOf(const FormulaNode& node, Evaluation& values);

/// A row of the working: the value, then the formula as written and with its names' values put in.
Term rowOf(const Expression& formula, Evaluation& values);

/// The parts of a condition that make it true, or false: "distance 12 m ≤ carries 18 m". `anyRay` stands for
/// `open_rays >= 1`.
std::vector<std::string> clausesOf(const Expression& formula, Evaluation& values, const std::string& anyRay = {});

/// Adds to what the explanation misses each unknown name that leaves the formula unknown, with its doubt if it has
/// one; or the part that is not a number.
void noteUnknowns(const Expression& formula, Evaluation& values, Explanation& explanation);

} // namespace sightline
