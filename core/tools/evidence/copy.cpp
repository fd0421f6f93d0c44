#include "core/tools/evidence/copy.h"

#include "core/foundation/json.h"
#include "core/foundation/output_file.h"
#include "core/tools/notes/note_file.h"

namespace sightline {
namespace {

NoteFile merged(NoteFile file, const NoteFile& more)
{

    std::multimap<std::pair<double, std::string_view>, const Note*> known;
    const Notes own = file.notes;
    for (const Note& note : own)
        known.emplace(std::pair<double, std::string_view>(note.from, note.text), &note);
    for (const Note& note : more.notes) {
        const std::pair<double, std::string_view> key(note.from, note.text);
        const auto [first, last] = known.equal_range(key);
        if (std::none_of(first, last, [&](const auto& entry) { return *entry.second == note; })) {
            known.emplace(key, &note);
            file.notes.push_back(note);
        }
    }
    std::ranges::stable_sort(file.notes, {}, &Note::from);
    std::set comments(file.comments.begin(), file.comments.end());
    for (const std::string& comment : more.comments) {
        if (comments.insert(comment).second)
            file.comments.push_back(comment);
    }
    if (!more.extra.text.empty()) {
        Json fields = file.extra.text.empty() ? Json::object() : Json::parse(file.extra.text);
        const Json others = Json::parse(more.extra.text);
        for (const auto& [name, value] : others.items())
            fields[name] = fields.value(name, value);
        file.extra = {fields.dump()};
    }
    return file;
}

} // namespace

Copier::Copier(Source source, Path output, Privacy privacy)
    : m_source(std::move(source))
    , m_output(std::move(output))
    , m_privacy(privacy)
    , m_anonymiser(privacy)
{
    checkOutput(m_output, m_source);
}

void Copier::spill(Match& part)
{
    if (m_privacy != Privacy::Named && !m_spool)
        m_anonymiser.serve(rulesOf(m_source, part.info));
    if (m_privacy != Privacy::Named)
        m_anonymiser.anonymiseTimedRecords(part);
    (m_spool ? *m_spool : m_spool.emplace()).take(part);
}

std::optional<Path> Copier::save(Match copy, const Match& original)
{
    const Path notesPath = notesPathOf(m_output);
    if (isSameFile(notesPath, notesPathOf(m_source.file)))
        refuse("{}: is a link to the original's notes; choose another name", notesPath.string());
    const NoteFile own = readNoteFile(notesPathOf(m_source.file));
    const NoteFile earlier = readNoteFile(notesPath);

    NoteFile notes = own;
    notes.notes = notesFor(own.notes, original, copy);
    const NoteFile known = merged(own, notes);
    if (m_privacy == Privacy::Named) {
        notes = merged(earlier, notes);
    } else {
        m_anonymiser.anonymise(copy, notes.notes, original);
        notes = {notes.notes};
    }

    if (m_spool)
        writeAtomically(m_output, [&](std::ostream& stream) { m_spool->write(stream, std::move(copy)); });
    else
        sightline::save(copy, m_output);
    if (notes == earlier)
        return std::nullopt;

    std::optional<Path> aside;
    if (const NoteFile safe = merged(known, notes); merged(safe, earlier) != safe) {
        // Under a name that no pattern for the copy and its notes takes along.
        aside
            = unusedPath((m_output.parent_path() / ("private-notes-of-" + m_output.stem().string())).string(), ".json");
        std::filesystem::rename(notesPath, *aside);
    } else if (m_privacy != Privacy::Named) {
        std::filesystem::remove(notesPath);
    }
    if (notes != NoteFile{})
        saveNoteFile(notes, notesPath);
    return aside;
}

} // namespace sightline
