#pragma once

#include "core/tools/notes/note_file.h"
#include "core/tools/notes/pace.h"

#include <QUndoStack>

namespace sightline {

/// The open recording's notes. Every edit is on disk before it shows, so there is nothing to save or to lose.
class Notebook : public QObject {
    Q_OBJECT

public:
    explicit Notebook(QUndoStack& history)
        : m_history(history)
    {
    }

    void open(const Path& recording);
    const Path& path() const { return m_path; }
    /// Why the file cannot be read, if it cannot. It is then never written.
    const std::string& trouble() const { return m_trouble; }
    /// With the draft in place of the note that it changes.
    const Notes& notes() const { return m_shown; }

    /// The draft, while there is one.
    const std::optional<Note>& selected() const { return m_draft ? m_draft : m_selected; }
    void select(const std::optional<Note>& note);

    /// Each can be undone. A failure is reported through rejected(), and changes nothing.
    void add(const Note& note) { edit(std::nullopt, note); }
    void changeSelected(const Note& note) { edit(m_selected, note); }
    void removeSelected() { edit(m_selected, std::nullopt); }

    /// Shows a change to the selected note, or with none a new one, while it is being dragged.
    void draft(const Note& note);
    void commitDraft();

    /// The drawing that the next click in a view makes.
    std::optional<NoteKind> tool() const { return m_tool; }
    void setTool(std::optional<NoteKind> tool);

    /// Whether playing keeps to the notes' pace and camera.
    bool followed() const { return m_followed; }
    void setFollowed(bool followed) { m_followed = followed; }

    /// Where the main view last looked from.
    const Viewpoint& viewpoint() const { return m_viewpoint; }
    void setViewpoint(const Viewpoint& viewpoint) { m_viewpoint = viewpoint; }

Q_SIGNALS:
    void changed();
    void added();
    void toolChanged();
    void rejected(const QString& message);

private:
    class Step;

    void edit(std::optional<Note> before, std::optional<Note> after);
    bool write(const std::optional<Note>& before, const std::optional<Note>& after);
    void show();

    QUndoStack& m_history;
    Path m_path;
    std::string m_trouble;
    Notes m_saved;
    Notes m_shown;
    std::optional<Note> m_selected;
    std::optional<Note> m_draft;
    std::optional<NoteKind> m_tool;
    bool m_followed = true;
    Viewpoint m_viewpoint;
};

} // namespace sightline
