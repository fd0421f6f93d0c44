#include "app/workbench/session/notebook.h"

#include "app/scene/theme.h"
#include "core/foundation/error.h"

namespace sightline {
namespace {

void exchangeNote(Notes& notes, const std::optional<Note>& before, const std::optional<Note>& after)
{
    if (const auto found = before ? std::ranges::find(notes, *before) : notes.end(); found != notes.end())
        notes.erase(found);
    if (after)
        addNote(notes, *after);
}

} // namespace

class Notebook::Step : public QUndoCommand {
public:
    Step(Notebook& notebook, std::optional<Note> before, std::optional<Note> after)
        : m_notebook(notebook)
        , m_path(notebook.m_path)
        , m_before(std::move(before))
        , m_after(std::move(after))
    {
    }

    void undo() override { go(m_after, m_before); }
    void redo() override { go(m_before, m_after); }

private:
    /// A step of a recording that is no longer open would change notes that nobody can see.
    void go(const std::optional<Note>& from, const std::optional<Note>& to)
    {
        setObsolete(m_notebook.m_path != m_path || !m_notebook.write(from, to));
    }

    Notebook& m_notebook;
    Path m_path;
    std::optional<Note> m_before;
    std::optional<Note> m_after;
};

void Notebook::open(const Path& recording)
{
    m_path = notesPathOf(recording);
    m_saved.clear();
    m_trouble.clear();
    try {
        m_saved = readNotes(m_path);
    } catch (const InputError& error) {
        m_trouble = error.what();
        Q_EMIT rejected(qs(error.what()));
    }
    if (m_selected && std::ranges::count(m_saved, *m_selected) == 0)
        m_selected.reset();
    m_draft.reset();
    show();
}

void Notebook::select(const std::optional<Note>& note)
{
    m_selected = note;
    m_draft.reset();
    show();
}

void Notebook::draft(const Note& note)
{
    m_draft = note;
    show();
}

void Notebook::commitDraft()
{
    if (m_draft)
        edit(m_selected, m_draft);
}

void Notebook::setTool(std::optional<NoteKind> tool)
{
    if (std::exchange(m_tool, tool) != tool)
        Q_EMIT toolChanged();
}

void Notebook::edit(std::optional<Note> before, std::optional<Note> after)
{
    const bool isNew = !before;
    m_draft.reset();
    try {
        after = after ? std::optional(at("the note", [&] { return asSaved(*after); })) : std::nullopt;
        if (before != after)
            m_history.push(new Step(*this, std::move(before), after));
    } catch (const InputError& error) {
        Q_EMIT rejected(qs(error.what()));
    }
    show();
    if (isNew && after && m_selected == after)
        Q_EMIT added();
}

/// The file is read again first, so that what another window or an editor has put there stays.
bool Notebook::write(const std::optional<Note>& before, const std::optional<Note>& after)
{
    try {
        NoteFile file = readNoteFile(m_path);
        exchangeNote(file.notes, before, after);
        saveNoteFile(file, m_path);
        m_saved = std::move(file.notes);
    } catch (const InputError& error) {
        Q_EMIT rejected("The notes are not changed. " + qs(error.what()));
        return false;
    }
    m_trouble.clear();
    select(after);
    return true;
}

void Notebook::show()
{
    m_shown = m_saved;
    if (m_draft)
        exchangeNote(m_shown, m_selected, m_draft);
    Q_EMIT changed();
}

} // namespace sightline
