#pragma once

#include "core/data/match/match.h"

#include <map>

namespace sightline {

/// Records and fields of a log that have one of our later names but not its shape. They are kept as they are, and
/// each kind is one doubt. It is stored, since a replay of format 1 holds such names with no meaning at all.
class Misfits {
public:
    /// The record itself is among the match's other records.
    void addRecord(const std::string& type, const std::string& why) { m_records.try_emplace(type, why); }

    /// `touches` are what the field would have settled; that of a `look` names the tick of its pose.
    void addField(std::string_view type, std::string_view field, const std::string& why, std::vector<Touch> touches);

    /// For a settled match.
    void moveTo(Match& match);

private:
    struct OfField {
        std::string why;
        std::vector<Touch> touches = {};
    };

    std::map<std::string, std::string> m_records;
    std::map<std::string, OfField> m_fields;
};

} // namespace sightline
