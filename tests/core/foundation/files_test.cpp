#include "core/foundation/json.h"
#include "core/foundation/output_file.h"
#include "tests/support/files.h"

#include <csignal>
#ifndef _WIN32
#include <unistd.h>
#endif

namespace sightline {
namespace {

#ifndef _WIN32
TEST(OutputDeathTest, AnInterruptLeavesTheOldFileAndNoOther)
{
    const Scratch scratch;
    const Path path = scratch.write("out.txt", "old");
    const auto interrupted = [&] {
        std::signal(SIGINT, SIG_DFL);
        guardFiles();
        writeAtomically(path, [](std::ostream&) { std::raise(SIGINT); });
    };
    EXPECT_EXIT(interrupted(), testing::KilledBySignal(SIGINT), "");
    EXPECT_EQ(contentOf(path), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch / ""), {}), 1);
}

TEST(Walker, FollowsLinksOnceAndListsAFolderThatItCannotRead)
{
    const Scratch scratch;
    for (const char* folder : {"top/shut", "elsewhere"})
        std::filesystem::create_directories(scratch / folder);
    for (const char* file : {"top/a.SLR", "top/shut/b.slr", "elsewhere/c.slr"})
        scratch.write(file, "");
    std::filesystem::create_directory_symlink(scratch / "elsewhere", scratch / "top/linked");
    std::filesystem::create_directory_symlink(scratch / "top", scratch / "elsewhere/loop");
    std::filesystem::permissions(scratch / "", std::filesystem::perms::all);
    std::filesystem::permissions(scratch / "top/shut", std::filesystem::perms::none);

    constexpr uid_t kNobody = 65534;
    const bool wasRoot = geteuid() == 0 && seteuid(kNobody) == 0; // Root can read any folder.
    const std::vector<Path> found = filesIn(scratch / "top", ".slr");
    const std::string refusal = refusalOf([&] { openFile(scratch / "top/shut"); });
    ASSERT_TRUE(!wasRoot || seteuid(0) == 0);
    std::filesystem::permissions(scratch / "top/shut", std::filesystem::perms::owner_all);

    EXPECT_THAT(found, ElementsAre(scratch / "top/a.SLR", scratch / "top/linked/c.slr", scratch / "top/shut"));
    EXPECT_THAT(refusal, HasSubstr("permission denied"));
}
#endif

TEST(ParseJson, TakesNestingUpToTheLimitAndNoMore)
{
    const auto nested = [](std::size_t depth) {
        return "{\"a\": /* [ */ " + std::string(depth - 1, '[') + "\"[\"" + std::string(depth - 1, ']') + "}";
    };
    EXPECT_EQ(parseJson(nested(limits::kNesting)).flatten().front(), "[");
    EXPECT_THROW(parseJson(nested(limits::kNesting + 1)), InputError);
    EXPECT_THROW(parseJson("[{}, {]"), InputError);
}

} // namespace

} // namespace sightline
