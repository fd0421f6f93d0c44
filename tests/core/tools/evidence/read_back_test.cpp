#include "core/data/rules/diff.h"
#include "core/data/rules/rule_file.h"
#include "core/tools/evidence/copy.h"
#include "core/tools/evidence/slice.h"
#include "core/tools/notes/note_file.h"
#include "tests/support/files.h"
#include "tests/support/random_match.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

TEST(ReadBack, EveryCopyThatWeWriteOpensAndIsWrittenAgainAlike)
{
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        const Scratch scratch;
        Match match = randomMatch(seed);
        match.units[0].name = "\"\\\n\x1b Ёжик";
        embedRules(match, withValue(loadRules(presetNames()[seed]), "foliage.bush", "0.123456789012345"));
        Source original;
        original.file = scratch / "original.slr";
        const Note circle = asSaved({NoteKind::Circle, 21, 22, match.units[0].name, {match.units[1].id}});
        saveNoteFile({{circle}}, notesPathOf(original.file));

        int count = 0;
        for (const Match& copy : {match, sliceOf(match, 600, 700), sliceOf(match, 600, 700, {1, 2})}) {
            for (const Privacy privacy : {Privacy::Named, Privacy::AnonymousWithText, Privacy::Anonymous}) {
                Source saved;
                saved.file = scratch / fmt::format("{}.{}", ++count, seed % 2 == 0 ? "slr" : "jsonl");
                Copier(original, saved.file, privacy).save(copy, match);
                const Match read = *load(saved).match;
                const Path again = scratch / ("again" + extensionOf(saved.file));
                save(read, again);
                EXPECT_TRUE(contentOf(again) == contentOf(saved.file)) << saved.file;
                EXPECT_EQ(read.poseCount(), copy.poseCount());
                EXPECT_NE(unitOf(readNotes(notesPathOf(saved.file)).at(0).at, read), kNoUnit);
            }
        }
    }
}

TEST(ReadBack, ARuleFileThatIsSavedOverKeepsItsNameAndComments)
{
    const Scratch scratch;
    const Path file = scratch.write("mine.toml",
        "# Agreed on Monday\nname = \"Patch 7\"\nextends = \"wot\"\n\n[foliage]\nbush = 0.4 # too strong?\n");
    const Rules edited = withValue(withValue(loadRules(file.string()), "foliage.bush", "0.2"), "spotting.linger", "3");
    saveOverlay(edited, file);
    EXPECT_THAT(contentOf(file),
        AllOf(HasSubstr("# Agreed on Monday\nname = \"Patch 7\""), HasSubstr("bush = 0.2 # too strong?")));
    EXPECT_THAT(changesBetween(loadRules(file.string()), edited), IsEmpty());
}

} // namespace

} // namespace sightline
