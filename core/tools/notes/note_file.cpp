#include "core/tools/notes/note_file.h"

#include "core/foundation/json.h"
#include "core/foundation/output_file.h"

namespace sightline {
namespace {

constexpr int kNotesVersion = 1;

/// Takes the fields of one object, in any letter case. What is left over is kept as it is.
class NoteFields {
public:
    explicit NoteFields(Json object)
        : m_rest(std::move(object))
    {
        if (!m_rest.is_object())
            refuse("must be an object, from {{ to }}");
    }

    Json take(std::string_view name)
    {
        for (auto field = m_rest.begin(); field != m_rest.end(); ++field) {
            if (equalsIgnoringCase(field.key(), name)) {
                Json value = std::move(*field);
                m_rest.erase(field);
                return value;
            }
        }
        return {};
    }

    std::string text(std::string_view name)
    {
        const Json value = take(name);
        return value.is_string() ? value.get<std::string>() : value.is_null() ? "" : value.dump();
    }

    double number(std::string_view name, double usual, double least, double most)
    {
        const std::string spelt = text(name);
        const auto value = spelt.empty() ? usual : parseNumber(spelt);
        if (!value || *value < least || *value > most)
            refuse("\"{}\" is {}, but must be a number from {} to {}", name, spelt, least, most);
        return *value;
    }

    double time(std::string_view name)
    {
        const std::string spelt = text(name);
        if (spelt.empty() || spelt.starts_with('#'))
            refuse("needs \"{}\", in seconds (61.4) or minutes and seconds (\"1:01.4\")", name);
        const Clock milliseconds{1000};
        return milliseconds.seconds(milliseconds.parse(spelt));
    }

    Anchor anchor(std::string_view name, bool mayFollow = true)
    {
        const Json value = take(name);
        if (mayFollow && (value.is_string() || value.is_number_integer()))
            return {value.is_string() ? value.get<std::string>() : value.dump()};
        const auto fits
            = [](const Json& part) { return part.is_number() && std::abs(part.get<double>()) <= limits::kCoordinate; };
        if (!value.is_array() || value.size() != 3 || !std::ranges::all_of(value, fits))
            refuse("needs \"{}\": {}a point such as [120, 45, 3]", name, mayFollow ? "a unit's id, or " : "");
        return {"", {value[0].get<double>(), value[1].get<double>(), value[2].get<double>()}};
    }

    bool has(std::string_view name) const { return !NoteFields(*this).take(name).is_null(); }

    /// For a name that users' own fields could have had first: what does not read as ours is kept as theirs.
    template <class Read>
    auto ifOurs(const Read& read) -> std::optional<decltype(read(*this))>
    {
        try {
            NoteFields tried = *this;
            auto value = read(tried);
            *this = tried;
            return value;
        } catch (const InputError&) {
            return std::nullopt;
        }
    }

    JsonText rest() const { return {m_rest.empty() ? "" : m_rest.dump()}; }

private:
    Json m_rest;
};

std::array<double, 2> offsetFrom(NoteFields& fields)
{
    const Json value = fields.take("offset");
    const auto fits = [](const Json& part) { return part.is_number() && std::abs(part.get<double>()) <= 10; };
    if (!value.is_array() || value.size() != 2 || !std::ranges::all_of(value, fits))
        refuse("needs \"offset\": how far right and up its tail lies, in heights of the view, such as [-0.2, 0.1]");
    return {value[0].get<double>(), value[1].get<double>()};
}

KeptView viewFrom(NoteFields& note)
{
    NoteFields fields(note.take("view"));
    KeptView view{fields.text("target"), fields.text("observer"),
        fields.has("shot") ? std::optional(fields.time("shot")) : std::nullopt, fields.anchor("eye", false).point,
        fields.anchor("at", false).point};
    if (!fields.rest().text.empty())
        refuse("has other fields");
    return view;
}

Note noteFrom(NoteFields fields)
{
    Note note{parseName<NoteKind>(fields.text("kind"), "\"kind\"")};
    note.from = fields.time("from");
    note.to = lasts(note.kind) ? fields.time("to") : note.from;
    if (note.to < note.from)
        refuse("ends, at {} s, before it begins, at {} s", note.to, note.from);
    note.text = fields.text("text");
    if (isDrawing(note.kind) || note.kind == NoteKind::Camera)
        note.at = fields.anchor("at", note.kind != NoteKind::Camera);
    if (note.kind == NoteKind::Arrow && fields.has("offset") && !fields.has("tail"))
        note.offset = offsetFrom(fields);
    else if (note.kind == NoteKind::Arrow)
        note.tail = fields.anchor("tail");
    if (note.kind == NoteKind::Bookmark)
        note.view = fields.ifOurs(viewFrom);
    if (isDrawing(note.kind) || note.kind == NoteKind::Caption)
        note.side = fields.ifOurs([](NoteFields& own) { return parseName<NoteSide>(own.text("side"), "\"side\""); })
                        .value_or(NoteSide::Both);
    if (note.kind == NoteKind::Camera)
        note.eye = fields.anchor("eye", false).point;
    if (note.kind == NoteKind::Circle)
        note.radius = fields.number("radius", note.radius, 0.1, 100'000);
    if (note.kind == NoteKind::Slow)
        note.speed = fields.number("speed", note.speed, Note::kSlowest, 1);
    if (note.kind == NoteKind::Hold)
        note.seconds = fields.number("seconds", note.seconds, 0, Note::kLongestHold);
    note.extra = fields.rest();
    return note;
}

Json noteJson(const Note& note)
{
    const auto placeOf = [](const Anchor& anchor) {
        return anchor.unit.empty() ? Json{anchor.point.x, anchor.point.y, anchor.point.z} : Json(anchor.unit);
    };
    Json json{{"kind", nameOf(note.kind)}, {"from", note.from}};
    const auto add = [&](bool applies, const char* name, const Json& value) {
        if (applies)
            json[name] = value;
    };
    add(lasts(note.kind), "to", note.to);
    add(!note.text.empty(), "text", note.text);
    add(isDrawing(note.kind) || note.kind == NoteKind::Camera, "at", placeOf(note.at));
    add(note.kind == NoteKind::Arrow && !note.offset, "tail", placeOf(note.tail));
    add(note.side != NoteSide::Both, "side", nameOf(note.side));
    if (note.offset)
        json["offset"] = *note.offset;
    if (const auto& view = note.view) {
        json["view"] = {{"target", view->target}, {"observer", view->observer}, {"eye", placeOf({"", view->eye})},
            {"at", placeOf({"", view->focus})}};
        if (view->shot)
            json["view"]["shot"] = *view->shot;
    }
    add(note.kind == NoteKind::Camera, "eye", placeOf({"", note.eye}));
    add(note.kind == NoteKind::Circle, "radius", note.radius);
    add(note.kind == NoteKind::Slow, "speed", note.speed);
    add(note.kind == NoteKind::Hold, "seconds", note.seconds);
    const Json extra = note.extra.text.empty() ? Json::object() : Json::parse(note.extra.text);
    for (const auto& field : extra.items()) {
        // A user's own field gives way to ours of that name, and stays under another.
        const bool isTaken = json.contains(lowerAscii(field.key()));
        json[isTaken ? "own " + field.key() : field.key()] = field.value();
    }
    return json;
}

/// Of text that parses as JSON, in which a slash outside a string can only begin one.
std::vector<std::string> commentsIn(std::string_view text)
{
    std::vector<std::string> comments;
    bool quoted = false;
    for (std::size_t index = 0; index < text.size(); ++index) {
        if (text[index] == '\\') {
            ++index;
        } else if (text[index] == '"') {
            quoted = !quoted;
        } else if (text[index] == '/' && !quoted) {
            const std::size_t end = text[index + 1] == '*' ? text.find("*/", index + 2) + 2
                                                           : std::min(text.size(), text.find_first_of("\r\n", index));
            comments.emplace_back(text.substr(index, end - index));
            index = end - 1;
        }
    }
    return comments;
}

} // namespace

Path notesPathOf(const Path& recording)
{
    return recording.string() + ".notes.json";
}

NoteFile readNoteFile(const Path& path)
{
    if (std::error_code ignored; !std::filesystem::exists(path, ignored))
        return {};
    const std::string text = readFile(path, limits::kSmallFileBytes);
    return at(path.string(), [&] {
        NoteFields file(parseJson(text));
        if (const double version = file.number("format", kNotesVersion, 1, 1e9); version > kNotesVersion)
            refuse("has format {}, which is too new for this Sightline", version);
        const Json list = file.take("notes");
        if (!list.is_array())
            refuse("has no list called \"notes\"");
        Notes notes;
        for (const Json& item : list)
            notes.push_back(at(fmt::format("note {}", notes.size() + 1), [&] { return noteFrom(NoteFields(item)); }));
        std::ranges::stable_sort(notes, {}, &Note::from);
        return NoteFile{notes, file.rest(), commentsIn(text)};
    });
}

void saveNoteFile(const NoteFile& file, const Path& path)
{
    std::string text;
    for (const std::string& comment : file.comments)
        text += comment + "\n";
    text += fmt::format("{{\"format\": {}, ", kNotesVersion);
    if (const std::string& extra = file.extra.text; !extra.empty())
        text += extra.substr(1, extra.size() - 2) + ", ";
    text += "\"notes\": [";
    for (const Note& note : file.notes)
        text += (&note == file.notes.data() ? "\n  " : ",\n  ") + textOf(noteJson(note));
    writeText(path, text + "\n]}\n", Output::Edited, limits::kSmallFileBytes);
}

Note asSaved(const Note& note)
{
    return noteFrom(NoteFields(noteJson(note)));
}

} // namespace sightline
