#include "app/workbench/notes/note_commands.h"

#include <QMenu>

namespace sightline {
namespace {

void beginNote(NoteKind kind, Session& session, const Playback& playback)
{
    Notebook& notebook = session.notebook();
    if (isDrawing(kind))
        return notebook.setTool(notebook.tool() == kind ? std::nullopt : std::optional(kind));
    Note note = session.noteAtPlayhead(kind);
    if (const auto& loop = playback.loop(); loop && lasts(kind)) {
        note.from = session.match().clock().seconds(loop->first);
        note.to = session.match().clock().seconds(loop->last);
    }
    note.eye = notebook.viewpoint().eye;
    note.at.point = notebook.viewpoint().focus;
    const auto same = std::ranges::find_if(notebook.notes(),
        [&](const Note& other) { return other.kind == NoteKind::Camera && other.overlaps(note.from, note.to); });
    if (kind != NoteKind::Camera || same == notebook.notes().end())
        return notebook.add(note);
    notebook.select(*same); // One moment has one camera.
    notebook.changeSelected(note);
}

} // namespace

QList<QAction*> addNoteCommands(Session& session, const Playback& playback, QMenu& menu)
{
    struct Offer {
        const char* name;
        Qt::Key key;
        const char* help;
    };
    const TableBy<NoteKind, Offer> offers{{{{"Bookmark", Qt::Key_B, "Mark this moment"},
        {"Range", Qt::Key_G, "Name the loop, or the next 10 s, so that it can become a clip"},
        {"Caption", Qt::Key_T, "Text along the bottom of the view"},
        {"Arrow", Qt::Key_A, "Then drag in a view, from tail to tip"},
        {"Circle", Qt::Key_O, "Then drag in a view, from middle to rim"},
        {"Label", Qt::Key_L, "Then click a unit or a place in a view"},
        {"Camera", Qt::Key_K, "Keep this camera; a clip moves smoothly from one to the next"},
        {"Slow", Qt::Key_S, "Slow motion for the loop, or the next second"},
        {"Hold", Qt::Key_D, "Stand still at this moment"}}}};
    Notebook& notebook = session.notebook();
    QList<QAction*> adding;
    for (const NoteKind kind : allOf<NoteKind>()) {
        QAction* action = menu.addAction(offers[kind].name, Qt::SHIFT | offers[kind].key, &menu,
            [kind, &session, &playback] { beginNote(kind, session, playback); });
        action->setToolTip(QString("%1 (%2)").arg(offers[kind].help, action->shortcut().toString()));
        action->setCheckable(isDrawing(kind));
        QObject::connect(&notebook, &Notebook::toolChanged, action,
            [kind, action, &notebook] { action->setChecked(notebook.tool() == kind); });
        adding << action;
    }
    menu.addSeparator();
    QAction* remove = menu.addAction("&Delete the note", Qt::Key_Delete, &notebook, &Notebook::removeSelected);
    QAction* follow = menu.addAction("&Play with the notes' pace and camera", &notebook, &Notebook::setFollowed);
    follow->setCheckable(true);
    follow->setChecked(notebook.followed());

    const auto refresh = [=, &session, &notebook] {
        for (QAction* action : adding)
            action->setEnabled(session.isOpen());
        remove->setEnabled(notebook.selected().has_value());
    };
    QObject::connect(&notebook, &Notebook::changed, &menu, refresh);
    refresh();
    return adding;
}

} // namespace sightline
