#pragma once

#include "core/foundation/files.h"
#include "core/tools/notes/note.h"

namespace sightline {

/// "battle.slr.notes.json" for "battle.slr". See docs/clips.md.
Path notesPathOf(const Path& recording);

/// Notes, and all else that their file holds.
struct NoteFile {
    Notes notes;
    JsonText extra = {}; ///< Fields beside the list that we do not know.
    std::vector<std::string> comments = {};

    friend bool operator==(const NoteFile&, const NoteFile&) = default;
};

/// Empty where there is no such file.
NoteFile readNoteFile(const Path& path);
void saveNoteFile(const NoteFile& file, const Path& path);

inline Notes readNotes(const Path& path)
{
    return readNoteFile(path).notes;
}

/// The note as it would be read back: its times in whole milliseconds, and only the fields of its kind.
Note asSaved(const Note& note);

} // namespace sightline
