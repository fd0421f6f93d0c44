#pragma once

#include "core/data/import/source.h"
#include "core/data/replay/spool.h"
#include "core/tools/evidence/anonymise.h"

#include <optional>

namespace sightline {

/// Saves a copy of a recording, or of a part of it, and gives it the original's notes.
class Copier {
public:
    Copier(Source source, Path output, Privacy privacy);

    /// Takes the timed records of a match that is too long to hold, ahead of save().
    void spill(Match& part);

    /// Broken notes are refused before anything is written. Notes that already lie under the output's name stay, unless
    /// the copy is anonymous: then those that the original lacks are set aside, and the result says where.
    std::optional<Path> save(Match copy, const Match& original);

private:
    Source m_source;
    Path m_output;
    Privacy m_privacy;
    Anonymiser m_anonymiser;
    std::optional<Spool> m_spool;
};

} // namespace sightline
