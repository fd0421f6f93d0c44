#pragma once

#include "core/data/match/match.h"

#include <map>
#include <set>

namespace sightline {

/// The names, ids and teams of a match, to be found in any text, whatever their letter case and accents.
class Secrets {
public:
    /// One of under four letters counts only as a whole word. A single letter or a small number identifies nobody.
    void add(std::string_view secret, const std::string& standIn);

    /// The text with each secret's stand-in in its place.
    std::string hiddenIn(std::string_view text) const;
    bool occurIn(std::string_view text) const { return hiddenIn(text) != text; }

private:
    std::map<std::string, std::string, std::less<>> m_standIns;
    std::set<std::size_t, std::greater<>> m_lengths;
};

} // namespace sightline
