#include "app/cli/command.h"

#include "app/cli/output.h"

namespace sightline {

Loaded loadAloud(const CommonOptions& options)
{
    Loaded loaded = load(options.source);
    for (const std::string& warning : loaded.match->warnings)
        complain("warning: " + warning);
    return loaded;
}

Execution execute(const CommonOptions& options)
{
    const auto [match, rules] = loadAloud(options);
    return Execution(Stage(match, rules), {options.threads});
}

} // namespace sightline
