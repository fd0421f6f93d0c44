#include "core/data/import/source.h"
#include "core/tools/evidence/anonymise.h"
#include "core/tools/evidence/slice.h"
#include "core/tools/notes/note_file.h"
#include "core/tools/notes/pace.h"
#include "tests/support/files.h"

#include <csignal>
#ifndef _WIN32
#include <sys/resource.h>
#endif

namespace sightline {
namespace {

Path sampleNotes()
{
    return projectFile("tests/samples/format-1/every-kind.notes.json");
}

#ifndef _WIN32
TEST(NotesDeathTest, ASaveThatIsKilledAtAnyPointLeavesTheEarlierNotes)
{
    const Scratch scratch;
    const std::string earlier = contentOf(sampleNotes());
    const Path path = scratch.write("m.slr.notes.json", earlier);
    const Notes many(400, {NoteKind::Bookmark, 1, 1, "a note that is long enough to fill several buffers"});
    const auto saveWithRoomFor = [&](rlim_t bytes) {
        const rlimit none{0, 0};
        const rlimit room{bytes, bytes};
        setrlimit(RLIMIT_CORE, &none);
        setrlimit(RLIMIT_FSIZE, &room);
        saveNoteFile({many}, path);
    };
    for (const rlim_t bytes : {0, 1, 500, 8192, 30'000}) {
        EXPECT_EXIT(saveWithRoomFor(bytes), testing::KilledBySignal(SIGXFSZ), "");
        EXPECT_EQ(contentOf(path), earlier);
    }
}
#endif

TEST(Notes, FormatOneOpensWholeAndIsWrittenAgainByteForByte)
{
    const Notes notes = readNotes(sampleNotes());
    ASSERT_EQ(notes.size(), kCountOf<NoteKind>);
    EXPECT_EQ(notes[3], (Note{NoteKind::Arrow, 9, 11, "", {"b"}, {"", {30, 170, 0}}}));
    EXPECT_EQ(notes[4].radius, 12.5);
    const Scratch scratch;
    saveNoteFile({notes}, scratch / "n.json");
    EXPECT_EQ(contentOf(scratch / "n.json"), contentOf(sampleNotes()));
}

TEST(Notes, ReadAsPeopleTypeThemAndNameWhatIsWrong)
{
    const Scratch scratch;
    const auto read = [&](const std::string& note) {
        return readNotes(scratch.write("n.json", "\xEF\xBB\xBF{\"Notes\": [\r\n// mine\r\n" + note + "]}"));
    };
    EXPECT_THAT(read(R"({"Kind": "Slow", "from": "1:01.5", "TO": 62, "speed": "0.5"})"),
        ElementsAre(Note{.kind = NoteKind::Slow, .from = 61.5, .to = 62, .speed = 0.5}));
    EXPECT_THAT(refusalOf([&] { read(R"({"kind": "arow", "from": 1})"); }),
        AllOf(HasSubstr("note 1"), HasSubstr("\"arrow\"?")));
    EXPECT_THAT(refusalOf([&] { read(R"({"kind": "range", "from": 2, "to": 1})"); }), HasSubstr("before it begins"));
    EXPECT_THAT(refusalOf([&] { read("{"); }), HasSubstr("is not JSON"));
    EXPECT_THAT(refusalOf([&] { readNotes(scratch.write("n.json", R"({"format": 2})")); }), HasSubstr("too new"));
}

TEST(Notes, KeepFieldsAndCommentsThatAreNotOurs)
{
    const Scratch scratch;
    const Path path = scratch.write(
        "n.json", "// ticket 12\n{\"author\": {\"url\": \"a//b\\\"/*\"}, /* two\nlines */ \"notes\": []}");
    NoteFile file = readNoteFile(path);
    addNote(file.notes, {NoteKind::Bookmark, 1, 1, "here"});
    saveNoteFile(file, path);
    EXPECT_EQ(readNoteFile(path), file);
    EXPECT_THAT(file.comments, ElementsAre("// ticket 12", "/* two\nlines */"));
    EXPECT_THAT(contentOf(path), HasSubstr(R"("author":{"url":"a//b\"/*"})"));
}

TEST(Notes, FitASliceThatLacksAUnitAndItsName)
{
    const Match match = readRecording(projectFile("tests/samples/dispute.jsonl"));
    Match slice = sliceOf(match, 270, 330, {1, 2});
    Notes notes = notesFor(readNotes(sampleNotes()), match, slice);
    Anonymiser(Privacy::AnonymousWithText).anonymise(slice, notes, match);
    ASSERT_EQ(notes.size(), 7); // The camera at 8 s and the bookmark at 25 s are outside.
    EXPECT_EQ(notes[2].at.unit, "unit-1");
    EXPECT_EQ(notes[4].at, (Anchor{"", {0, 0, 0}}));
    EXPECT_EQ(notes[4].text, "another player waits here");
}

TEST(Pace, SlowsAndHoldsByTheHandFigures)
{
    // 1.5 s as it was, 0.5 s at a quarter speed, 1.5 s held, and 2 s as it was.
    const Pace pace(8, 12, readNotes(sampleNotes()));
    EXPECT_DOUBLE_EQ(pace.length(), 7);
    for (const auto& [clip, match] : {std::pair(1.0, 9.0), {2.5, 9.75}, {3.5, 10.0}, {4.9, 10.0}, {6.0, 11.0}})
        EXPECT_DOUBLE_EQ(pace.at(clip).seconds, match);
    EXPECT_EQ(pace.at(4).speed, 0);
    EXPECT_DOUBLE_EQ(pace.clipTimeOf(10), 3.5);
    EXPECT_DOUBLE_EQ(pace.clipTimeOf(11), 6);
}

TEST(Pace, TheCameraPassesThroughEachKeyWithoutAJoltOrAnOvershoot)
{
    const auto key
        = [](double time, double x) { return Note{.kind = NoteKind::Camera, .from = time, .eye = {x, 0, 0}}; };
    const Notes keys{key(0, 0), key(1, 10), key(4, 100), key(5, 100)};
    const auto x = [&](double time) { return viewpointAt(keys, time)->eye.x; };
    EXPECT_EQ(x(1), 10);
    EXPECT_EQ(x(4.5), 100);
    EXPECT_EQ(x(9), 100);
    // The harmonic mean of 10 and 30 metres a second, from both sides.
    EXPECT_NEAR((x(1) - x(0.999)) / 0.001, 15, 0.1);
    EXPECT_NEAR((x(1.001) - x(1)) / 0.001, 15, 0.1);
}

TEST(Notes, AUsersOwnViewAndSideFieldsStayTheirs)
{
    const Scratch scratch;
    const Path path = scratch.write("n.json", R"({"notes":[{"kind":"bookmark","from":1,"view":"from the hill"},
        {"kind":"caption","from":1,"to":2,"side":"north"},{"kind":"caption","from":2,"to":3,"side":"B"}]})");
    saveNoteFile(readNoteFile(path), path);
    EXPECT_THAT(contentOf(path), AllOf(HasSubstr("from the hill"), HasSubstr("north")));
    EXPECT_EQ(readNotes(path).at(2).side, NoteSide::B);

    Note edited = readNotes(path).at(1);
    edited.side = NoteSide::A;
    EXPECT_EQ(asSaved(edited).side, NoteSide::A);
    EXPECT_THAT(asSaved(edited).extra.text, HasSubstr("north"));
}

} // namespace
} // namespace sightline
