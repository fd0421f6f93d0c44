#include "core/foundation/error.h"
#include "tests/bench/measure.h"

#include <fmt/format.h>

#include <fstream>

namespace sightline {
namespace {

constexpr const char* kTwoUnits = R"({"type":"unit","id":"a","team":"x","viewRange":400,"camo":0.2}
{"type":"unit","id":"b","team":"y","viewRange":400,"camo":0.2}
{"type":"pose","t":0,"id":"a","pos":[0,0,0],"turret":0}
{"type":"pose","t":0,"id":"b","pos":[0,300,0],"turret":0}
)";

double secondsToSlice(int bushes)
{
    std::ofstream log("bushes.jsonl");
    log << kTwoUnits;
    for (int bush = 0; bush < bushes; ++bush) {
        log << fmt::format(R"({{"type":"foliage","id":"f{}","kind":"bush","center":[{},{},1],"size":[2,2,2]}})", bush,
            bush % 500 * 3, bush / 500 * 3)
            << '\n'
            << fmt::format(R"({{"type":"remove","t":{},"id":"f{}"}})", 1 + bush % 100, bush) << '\n';
    }
    log << R"({"type":"end","t":120})" << '\n' << std::flush;
    return costOf("sightline slice bushes.jsonl --from 90 --to 110 -o sliced.slr 2>/dev/null").seconds;
}

double secondsToImport(int notes)
{
    std::ofstream("noted.jsonl") << kTwoUnits << R"({"type":"end","t":3600})" << '\n';
    std::ofstream file("noted.jsonl.notes.json");
    file << R"({"format":1,"notes":[)";
    for (int note = 0; note < notes; ++note)
        file << fmt::format(R"({}{{"kind":"bookmark","from":{},"text":"{}"}})", note > 0 ? "," : "", note % 3600, note);
    file << "]}" << std::flush;
    return costOf("sightline import noted.jsonl -o noted.slr 2>/dev/null").seconds;
}

} // namespace

void benchGrowth()
{
    fmt::print("| command | time |\n|---|---|\n");
    fmt::print("| `slice`, 100,000 bushes and removals against 10,000 | {:.1f}× |\n",
        secondsToSlice(100'000) / secondsToSlice(10'000));
    const double fewNotes = secondsToImport(10'000);
    fmt::print("| `import`, 100,000 notes against 10,000 | {:.1f}× |\n", secondsToImport(100'000) / fewNotes);
    std::ofstream("parked.jsonl") << R"({"type":"match","tickRate":1000})" << '\n'
                                  << kTwoUnits << R"({"type":"solid","id":"shed","center":[50,0,1],"size":[2,2,2]})"
                                  << '\n'
                                  << R"({"type":"end","t":86400})" << '\n';
    fmt::print("| `events`, two parked units for 24 hours at 1,000 ticks a second | {:.2f} s |\n\n",
        costOf("sightline events parked.jsonl 2>/dev/null").seconds);
}

} // namespace sightline
