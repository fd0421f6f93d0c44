#include "core/tools/notes/note.h"

namespace sightline {

std::string Note::title() const
{
    if (!text.empty())
        return text;
    if (kind == NoteKind::Slow)
        return fmt::format("{}× speed", speed);
    return kind == NoteKind::Hold ? fmt::format("hold {} s", seconds) : std::string(nameOf(kind));
}

void addNote(Notes& notes, const Note& note)
{
    notes.insert(std::ranges::upper_bound(notes, note.from, {}, &Note::from), note);
}

UnitIndex unitOf(const Anchor& anchor, const Match& match)
{
    const auto found = std::ranges::find(match.units, anchor.unit, &Unit::id);
    return anchor.unit.empty() || found == match.units.end() ? kNoUnit
                                                             : static_cast<UnitIndex>(found - match.units.begin());
}

Notes notesFor(const Notes& notes, const Match& original, const Match& copy)
{
    Notes fitted;
    for (Note note : notes) {
        if (!note.overlaps(copy.clock().seconds(copy.info.opensAt), copy.clock().seconds(copy.end)))
            continue;
        for (Anchor* anchor : {&note.at, &note.tail}) {
            const UnitIndex unit = unitOf(*anchor, original);
            if (unit == kNoUnit || unitOf(*anchor, copy) != kNoUnit)
                continue;
            if (const auto pose = original.tracks[unit].poseAt(original.clock().ticks(note.from)))
                *anchor = {"", pose->position};
        }
        fitted.push_back(std::move(note));
    }
    return fitted;
}

} // namespace sightline
