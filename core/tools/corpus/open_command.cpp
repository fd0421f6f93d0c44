#include "core/tools/corpus/open_command.h"
#include "core/tools/explain/command_line.h"

namespace sightline {

QuestionOptions namesIn(const Json& difference)
{
    const auto nameOf
        = [&](const char* role) { return difference.at(role).is_null() ? "" : difference.at(role).get<std::string>(); };
    const std::string at = fmt::format("#{}", difference.at("tick").get<Tick>());
    return nameOf("shooter").empty() ? QuestionOptions{at, nameOf("observer"), nameOf("target")}
                                     : QuestionOptions{at, {}, {}, nameOf("shooter")};
}

std::string openCommandFor(const Study& study, const Path& file, const Json& difference)
{
    Source source = study.source;
    source.file = file;
    return commandLineFor("open", source, namesIn(difference), study.against.flags());
}

} // namespace sightline
