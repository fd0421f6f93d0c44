#pragma once

#include "core/data/match/unit.h"

/// The parts of a line, and what an object's tags make it.
namespace sightline::acmi {

using ObjectId = std::uint64_t;

/// One line: properties of an object, or with id 0 of the recording; or an object's removal.
struct Record {
    ObjectId id = 0;
    bool removes = false;
    std::vector<std::pair<std::string, std::string>> properties;
};

/// The file's own heading counts as properties of the recording.
Record recordOf(std::string_view line);

/// 0 for text that is no id.
ObjectId idIn(std::string_view text);

enum class Role { Other, Unit, Weapon, Debris };

struct Kind {
    Role role = Role::Unit; ///< Tacview's own examples leave aircraft without a type.
    UnitClass unitClass = UnitClass::Aircraft;
};

Kind kindOf(const std::string& type);

} // namespace sightline::acmi
