#include "core/foundation/csv.h"
#include "core/foundation/output_file.h"
#include "tests/support/files.h"

namespace sightline {
namespace {

std::vector<std::pair<std::string, double>> camoTable(std::string_view text)
{
    const Scratch scratch;
    const CsvTable::Column id{"id"};
    const CsvTable::Column camo{"camo"};
    const CsvTable table(scratch.write("t.csv", text), {id, camo});
    std::vector<std::pair<std::string, double>> rows;
    for (const CsvTable::Row& row : table.rows()) {
        table.checkWidth(row);
        rows.emplace_back(table.text(row, id), table.number(row, camo).value_or(-1));
    }
    return rows;
}

TEST(Csv, ReadsTheSameTableHoweverItWasSaved)
{
    for (const char* text :
        {"id,camo\na,0.25\n\"b,\"\"x\",\n", "\xEF\xBB\xBFID;Camo\r\na;0,25\r\n;\r\n\"b,\"\"x\";\r\n",
            "Season 4, draft\n\nCamo (fraction)\t id\n25 %\ta\n\t\"b,\"\"x\"",
            "id,camo,\ra,\"0,25\",\r\"b,\"\"x\",,\r"})
        EXPECT_THAT(camoTable(text), ElementsAre(std::pair("a", 0.25), std::pair("b,\"x", -1.0))) << text;
}

TEST(Csv, NamesTheCauseWhenItCannotBeSure)
{
    EXPECT_THAT(refusalOf([] { camoTable("id,camo\na,0,25\n"); }), HasSubstr("3 cells but the header 2"));
    EXPECT_THAT(refusalOf([] { camoTable("a,0.25\n"); }), HasSubstr("no header row"));
    EXPECT_THAT(refusalOf([] { camoTable("id,camo\n\"a,1\n"); }), HasSubstr(":2: a quotation mark is never closed"));
    EXPECT_THAT(refusalOf([] { camoTable("id,camo\n\xE9,1\n"); }), HasSubstr("not UTF-8"));
}

TEST(Csv, WritesNoCellThatASpreadsheetWouldRun)
{
    EXPECT_EQ(csvLine({"=1+1", "-2.5", "a\"b", "@x"}), "\"'=1+1\",\"-2.5\",\"a\"\"b\",\"'@x\"\r\n");
}

TEST(Files, AFailedWriteLeavesTheOldFileAndNoOther)
{
    const Scratch scratch;
    const Path path = scratch.write("kept.txt", "old");
    const auto failHalfWay = [](std::ostream& stream) {
        stream << "half";
        refuse("no room");
    };
    EXPECT_EQ(refusalOf([&] { writeAtomically(path, failHalfWay); }), "no room");
    EXPECT_EQ(contentOf(path), "old");
    EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(path.parent_path())), 1);
}

} // namespace
} // namespace sightline
