#include "core/notes/note.h"

namespace sightline {
namespace {

/// In one pass and longest first, so that neither a name within another nor a new name is replaced again.
std::string renamedIn(std::string_view text, const std::vector<std::pair<std::string, std::string>>& names)
{
    std::string renamed;
    while (!text.empty()) {
        const auto found = std::ranges::find_if(
            names, [&](const auto& name) { return equalsIgnoringCase(text.substr(0, name.first.size()), name.first); });
        renamed += found == names.end() ? text.substr(0, 1) : std::string_view(found->second);
        text.remove_prefix(found == names.end() ? 1 : found->first.size());
    }
    return renamed;
}

} // namespace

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

Notes renamedFor(Notes notes, const Match& original, const Match& copy)
{
    std::vector<std::pair<std::string, std::string>> names;
    const bool nameless = copy.info.name != original.info.name;
    for (const Unit& unit : original.units) {
        const UnitIndex kept = unitOf({unit.id}, copy);
        if (!unit.name.empty() && (kept == kNoUnit ? nameless : copy.units[kept].name != unit.name))
            names.emplace_back(unit.name, kept == kNoUnit ? "another player" : copy.units[kept].name);
    }
    std::ranges::stable_sort(names, std::greater{}, [](const auto& name) { return name.first.size(); });

    for (Note& note : notes) {
        note.text = renamedIn(note.text, names);
        note.extra = nameless ? JsonText{} : note.extra;
    }
    return notes;
}

Notes notesFor(const Notes& notes, const Match& original, const Match& copy)
{
    Notes fitted;
    for (Note note : renamedFor(notes, original, copy)) {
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
