#pragma once

#include "core/data/match/match.h"

#include <map>

namespace sightline {

/// Gathers one doubt for each misspelt name, however often it is used.
class Misspellings {
public:
    /// `owner` is the type of the record that has the field, or empty where the type itself is misspelt.
    void add(
        std::string_view owner, std::string_view written, std::string_view meant, const std::vector<Touch>& touches);
    void add(const Doubt& blank, const std::vector<Touch>& touches);
    void moveTo(Doubts& doubts);

private:
    struct Entry {
        Doubt doubt;
        std::map<std::pair<Doubted, UnitIndex>, std::size_t> latest = {}; ///< Of its touches.
    };

    std::map<std::string, Entry, std::less<>> m_entries;
};

/// Round an object, for as long as it could be there.
Touch touchRound(Doubted value, const Bounds& bounds, Tick from = 0);

/// What `vars`, given as JSON, would have settled.
std::vector<Touch> touchesOfVars(std::string_view vars, UnitIndex unit, Tick from);

/// What those of the match's other records that have this very type would have settled.
std::vector<Touch> touchesOfUnread(const Match& match, std::string_view type);

/// The records of unknown types.
void findMisspeltRecords(const Match& match, Misspellings& found);

} // namespace sightline
