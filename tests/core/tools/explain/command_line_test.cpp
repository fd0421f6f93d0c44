#include "core/tools/explain/command_line.h"
#include "tests/support/files.h"

namespace sightline {
namespace {

TEST(ShellWord, IsOneWordForAPosixShell)
{
    EXPECT_EQ(shellWord("maps/a-1.slr", CommandShell::Posix), "maps/a-1.slr");
    EXPECT_EQ(shellWord("", CommandShell::Posix), "''");
    EXPECT_EQ(shellWord(R"(a\b)", CommandShell::Posix), R"('a\b')");
    EXPECT_EQ(shellWord("it's $HOME", CommandShell::Posix), R"('it'\''s $HOME')");
}

// By PowerShell's about_Quoting_Rules, and Microsoft's "Parsing C command-line arguments".
TEST(ShellWord, RunsNothingInPowerShellOrCmd)
{
    for (const auto& [word, quoted] : std::vector<std::pair<std::string, std::string>>{
             {R"(C:\replays\a.slr)", R"(C:\replays\a.slr)"},
             {"", R"("")"},
             {"#359", R"("#359")"},
             {"1,2", R"("1,2")"},
             {"it's 50% off!", R"("it's 50% off!")"},
             {R"(D:\my maps\)", R"("D:\my maps\\")"},
             {"$(calc)`n", R"x("`$(calc)``n")x"},
             {R"(a" & calc & ")", R"("a"" & calc & """)"},
             {"”; calc", R"("`”; calc")"},
             {"%PATH%", R"x("%$()PATH%")x"},
             {"a\ncalc", R"("a calc")"},
         })
        EXPECT_EQ(shellWord(word, CommandShell::Windows), quoted);
}

} // namespace
} // namespace sightline
