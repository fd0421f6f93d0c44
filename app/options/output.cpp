#include "app/options/output.h"

namespace sightline {

void printText(std::string_view text)
{
    Heartbeat::silence();
    fmt::print("{}", text);
}

void printJson(const Json& json)
{
    printText(textOf(json, 2) + '\n');
}

void say(std::string_view line)
{
    printText(printable(line) + '\n');
}

void complain(std::string_view line)
{
    Heartbeat::postpone();
    fmt::print(stderr, "{}\n", printable(line));
}

void complainOf(const Doubts& doubts)
{
    for (const Doubt& doubt : doubts)
        complain("warning: " + doubt.message());
}

void saySaved(const Path& path, const Match& match, bool json)
{
    const std::uintmax_t bytes = std::filesystem::file_size(path);
    if (json)
        return printJson({{"output", path.string()}, {"bytes", bytes}, {"duration", match.clock().seconds(match.end)},
            {"complete", match.info.complete}});
    say(fmt::format("Wrote {}: {}, {}, {} kB.", path.string(), counted(match.units.size(), "unit"),
        match.clock().format(match.end), (bytes + 999) / 1000));
}

void sayTable(const Rows& rows, std::string_view indent, void (*print)(std::string_view))
{
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], displayWidth(printable(row[column])));
    }
    for (const auto& row : rows) {
        std::string line(indent);
        for (std::size_t column = 0; column < row.size(); ++column)
            line += row[column] + std::string(widths[column] - displayWidth(printable(row[column])) + 2, ' ');
        print(line.substr(0, line.find_last_not_of(' ') + 1));
    }
}

void complainKey(const Rows& key)
{
    complain("Which is which, for you alone:");
    sayTable(key, "  ", complain);
}

} // namespace sightline
