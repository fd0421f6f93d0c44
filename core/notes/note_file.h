#pragma once

#include "core/base/files.h"
#include "core/notes/note.h"

namespace sightline {

/// "battle.slr.notes.json" for "battle.slr". See docs/clips.md.
Path notesPathOf(const Path& recording);

/// None where there is no such file.
Notes readNotes(const Path& path);
void saveNotes(const Notes& notes, const Path& path);

/// The note as it would be read back: its times in whole milliseconds, and only the fields of its kind.
Note asSaved(const Note& note);

/// Has `save` write a copy, and gives it the notes of its original beside any that it has already.
/// Broken notes are refused before anything is written.
void saveWithNotes(
    const Path& from, const Match& original, const Path& to, const Match& copy, const std::function<void()>& save);

} // namespace sightline
