#include "tests/bench/measure.h"

namespace sightline {

void benchWaiting()
{
    const std::string fiveKeys = "--set-b foliage.bush=0.2 --set-b spotting.linger=3 --set-b movement.penalty=0.2 "
                                 "--set-b firing.window=8 --set-b spotting.max_distance=300";
    costOf("sightline generate --duration 900 -o whole.slr");
    costOf("sightline generate --duration 60 --all-checks -o claimed.slr");
    const auto secondsOf = [](const std::string& command, const char* match) {
        // Status 1 says that something differs.
        return costOf(fmt::format("sh -c 'sightline {} {} 2>/dev/null; test $? -le 1'", command, match)).seconds;
    };
    const double whole = secondsOf("events", "whole.slr");
    const double claimed = secondsOf("events", "claimed.slr");
    fmt::print("| command | 15 minutes | 1 minute, with a claim for every check |\n|---|---|---|\n");
    fmt::print("| `events` | {:.0f} ms | {:.0f} ms |\n", 1000 * whole, 1000 * claimed);
    const auto row = [&](const char* name, const std::string& command) {
        fmt::print("| {} | {:.1f}× | {:.1f}× |\n", name, secondsOf(command, "whole.slr") / whole,
            secondsOf(command, "claimed.slr") / claimed);
    };
    row("`report`", "report -o page.html");
    row("`compare`, five keys", "compare " + fiveKeys + " --");
    row("`audit`", "audit");
    row("`audit` under a wrong rule", "audit --set spotting.max_distance=300 --");
    fmt::print("\n");
}

} // namespace sightline
