#pragma once

#include "core/tools/explain/what_if.h"

namespace sightline {

/// Other values that the variables of a check could have had.
struct VariableChange {
    std::string words; ///< "Viper with stance still prone, as before 0:05.00".
    std::string setting; ///< "target.stance=prone".
    std::function<void(Trial&)> apply;
};

/// For the target, the observer and the world: the latest `set` undone as a whole, and then each variable that the
/// rules read at each other value that they or the log give it.
std::vector<VariableChange> variableChangesOf(const Trial& trial);

} // namespace sightline
